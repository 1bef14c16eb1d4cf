//! `serve`, as a bot or a browser meets it.

use serde_json::json;

use crate::harness::{Home, Server, Socket};

#[test]
fn serve_says_where_it_listens_and_that_it_is_on_loopback() {
    let home = Home::new();
    let greeting = home.spawn("serve --listen :0").expect("--listen 0.0.0.0");
    greeting.shows(&["listening on http://127.0.0.1:", "Only this machine can connect."]).lacks(":0\n");
}

#[test]
fn a_bot_plays_in_literal_json() {
    let server = Server::start();
    let mut bot = server.connect();
    bot.send(
        r#"{"type":"create","game":"odd-clusters","opponent":"computer","name":"Ada","seed":7,
            "token":"6f1c2a9e-3b7d-4c58-9a10-2e4f6b8d0c13"}"#,
    );
    let welcome = bot.expect("welcome");
    assert_eq!(welcome["token"], "6f1c2a9e-3b7d-4c58-9a10-2e4f6b8d0c13");
    assert_eq!((&welcome["seats"], &welcome["state"]["step"]), (&json!([0]), &json!(0)));

    bot.send(r#"{"type":"move","step":0,"square":[0,0]}"#);
    assert_eq!(bot.expect("update")["events"], json!([{"type": "placed", "seat": 0, "square": [0, 0]}]));
    let reply = json!({
        "type": "update",
        "events": [{"type": "placed", "seat": 1, "square": [0, 6]}],
        "state": {
            "game": "odd-clusters", "status": "playing", "seq": 3, "step": 2, "to_move": 0, "score": [1, 1],
            "players": [{"name": "Ada", "kind": "human"}, {"name": "Computer", "kind": "computer", "level": "random"}],
            "result": null, "moves": 2, "turns": null, "last_move": [0, 6], "offers": [],
            "board":   ["x.....o.", "........", "........", "........", "........", "........", "........", "........"],
            "options": [".!++++.+", "!+++++++", "++++++++", "++++++++", "++++++++", "++++++++", "++++++++", "++++++++"]
        }
    });
    assert_eq!(bot.expect("update"), reply);

    bot.send(r#"{"type":"move","step":0,"square":[0,0]}"#);
    assert_eq!(bot.expect("error")["code"], "stale");
    bot.send(r#"{"type":"resign"}"#);
    assert_eq!(bot.next_state()["result"], json!({"winner": 1, "reason": "resigned"}));
}

#[test]
fn http_gives_health_a_state_and_a_record() {
    let server = Server::start();
    let (mut ada, room) = server.open_room();
    server.connect().send(json!({"type": "join", "room": room}));
    let step = &ada.next_state()["step"];
    ada.play(step, [3, 3]);
    assert_eq!(ada.next_state(), server.state(&room.to_lowercase()));
    assert_eq!(server.get("/healthz").status, 200);
    server.get(&format!("/api/v1/rooms/{room}/record")).body.shows(&[r#"[Player1 "Ada"]"#, "1. d4"]);
    for path in ["/api/v1/rooms/0000-0000", "/api/v1/rooms/0000-0000/record", "/api/v1/rooms/nonsense!"] {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn a_foreign_origin_is_forbidden() {
    let server = Server::start();
    let refusal = |origin: &str| Socket::connect(server.address(), Some(origin)).err();
    assert_eq!(refusal(&server.url()), None);
    for origin in ["https://example.com", "null", "http://127.0.0.1:1", &format!("{}.example.com", server.url())] {
        assert_eq!(refusal(origin), Some(403), "{origin}");
    }
}

#[test]
fn an_oversized_message_ends_its_socket_and_changes_nothing() {
    let server = Server::start();
    let (mut ada, room) = server.open_room();
    let before = server.state(&room);
    let mut guest = server.connect();
    guest.send(json!({"type": "join", "room": room, "padding": "x".repeat(2 << 20)}));
    // The reset that follows unread data may overtake the close frame.
    assert!(matches!(guest.receive(), Err(Some(1009) | None)));
    assert_eq!(server.state(&room), before);
    server.connect().send(json!({"type": "join", "room": room}));
    assert_eq!(ada.next_state()["status"], "playing");
}

#[test]
fn sigterm_closes_sockets_with_1012_and_keeps_the_rooms() {
    let mut server = Server::start();
    let (mut ada, room) = server.open_room();
    let before = server.state(&room);
    server.terminate().success();
    assert_eq!(ada.receive(), Err(Some(1012)));
    server.restart();
    assert_eq!(server.state(&room), before);
}
