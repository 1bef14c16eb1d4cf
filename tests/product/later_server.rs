//! The client against a server of the first release, of a later version, or a hostile one.

use serde_json::{Value, json};

use crate::harness::{Home, Mock, Process, Socket};

/// A position in a game that this version has never heard of, with some fields changed.
fn state(changes: Value) -> Value {
    let mut state = json!({
        "game": "tiny-go", "status": "playing", "seq": 1, "step": 0, "to_move": 0, "score": [0, 0], "result": null,
        "players": [{"name": "Ada", "kind": "human"}, {"name": "Bo", "kind": "oracle", "level": "divine"}],
        "moves": 0, "turns": null, "last_move": null, "offers": [], "weather": "fine",
        "board": ["...", "..."], "options": ["+++", "+++"]
    });
    changes.as_object().unwrap().iter().for_each(|(field, value)| state[field] = value.clone());
    state
}

/// An `update` with these events and changes.
fn update(events: Value, changes: Value) -> Value {
    json!({"type": "update", "events": events, "state": state(changes)})
}

/// A client that has been welcomed to seat 0 of that game, and the server's end of its socket.
fn seated(home: &Home, mock: &Mock, title: &str, changes: Value) -> (Process, Socket) {
    (home.spawn(&format!("join {}/r/K7QM-2XPD", mock.url())), welcome(mock, title, changes))
}

/// Answers a `join` or a `resume` with seat 0 of that game, and names no feature.
fn welcome(mock: &Mock, title: &str, changes: Value) -> Socket {
    let mut socket = mock.accept();
    let entry = socket.receive().unwrap();
    assert!(entry["type"] == "join" || entry["type"] == "resume", "{entry}");
    let token = &entry["token"];
    socket.send(json!({"type": "message_of_the_day", "text": "Hello"}));
    socket.send(json!({
        "type": "welcome", "room": "K7QM-2XPD", "token": token, "seats": [0], "state": state(changes), "rating": 1500,
        "description": {
            "game": "tiny-go", "title": title, "layout": "hexagons", "rows": ["1", "2"], "columns": ["a", "b", "c"],
            "pieces": [{"colour": "mauve", "rgb": [1, 2, 3]}, {"colour": title, "rgb": [4, 5, 6]}], "rules": [title]
        }
    }));
    socket
}

#[test]
fn an_unknown_game_is_drawn_and_played_from_its_description() {
    let (home, mock) = (Home::new(), Mock::start());
    let (mut client, mut socket) = seated(&home, &mock, "Tiny Go", json!({}));
    client.type_line("c2");
    assert_eq!(socket.expect("move"), json!({"type": "move", "step": 0, "square": [1, 2]}));
    socket.send(json!({"type": "applause", "seats": [true, false]}));
    socket.send(update(
        json!([{"type": "comet", "tail": 3}, {"type": "placed", "seat": 0, "square": [1, 2], "flair": true}]),
        json!({"seq": 2, "step": 1, "score": [1, 0], "last_move": [1, 2], "board": ["...", "..x"]}),
    ));
    let output = client.finish().success();
    output.shows(&["Tiny Go, room K7QM-2XPD", "Ada plays c2.\n    a  b  c\n 1  .  .  .\n 2  .  . [X]\n"]).lacks("lost");
}

#[test]
fn unknown_statuses_offers_and_reasons_do_not_stop_the_game() {
    let (home, mock) = (Home::new(), Mock::start());
    let (client, mut socket) = seated(&home, &mock, "Tiny Go", json!({"status": "adjourned", "to_move": null}));
    socket.send(update(
        json!([{"type": "offered", "seat": 1, "what": "tea"}]),
        json!({"seq": 2, "to_move": 1, "offers": [{"seat": 1, "what": "tea"}]}),
    ));
    let result = json!({"winner": 1, "reason": "eclipse"});
    socket.send(update(json!([]), json!({"seq": 3, "status": "over", "to_move": null, "result": result})));
    client.finish().success().shows(&["The game is over.", "Congratulations to Bo"]).lacks("accept or decline");
}

#[test]
fn an_unknown_error_code_still_shows_its_sentence() {
    let (home, mock) = (Home::new(), Mock::start());
    let (mut client, mut socket) = seated(&home, &mock, "Tiny Go", json!({}));
    client.type_line("a1");
    socket.expect("move");
    socket.send(json!({"type": "error", "code": "ko", "message": "That repeats a position."}));
    client.finish().success().shows(&["That repeats a position.", "Ada, what is your move?"]);
}

#[test]
fn no_control_character_from_a_server_is_printed() {
    let (home, mock) = (Home::new(), Mock::start());
    let hostile = "Eve\x1b[2J\x07\r\u{9b}\u{202e}!";
    let players = json!([{"name": hostile, "kind": "human"}, {"name": hostile, "kind": "human"}]);
    let (mut client, mut socket) = seated(&home, &mock, hostile, json!({"players": players}));
    client.type_line("help");
    client.type_line("a1");
    socket.expect("move");
    socket.send(json!({"type": "error", "code": "occupied", "message": hostile}));
    let result = json!({"winner": 1, "reason": "resigned"});
    socket.send(update(json!([]), json!({"status": "over", "to_move": null, "result": result, "players": players})));
    for output in [client.finish().success(), home.run("rooms", &[]).success()] {
        output.shows(&["Eve"]).lacks("\u{202e}");
        assert!(!output.contains(|c: char| c.is_control() && c != '\n'), "{:?}", &*output);
    }
}

#[test]
fn a_claim_is_announced_when_the_servers_own_waiting_time_runs_out() {
    let (home, mock) = (Home::new(), Mock::start());
    let mut terminal = home.terminal(&format!("join {}/r/K7QM-2XPD --plain", mock.url()));
    let mut socket = welcome(&mock, "Tiny Go", json!({}));
    socket.send(json!({"type": "presence", "connected": [true, false], "watchers": 0, "claim_in_ms": 50}));
    terminal.answer("Type claim to take the win", "claim").shows(&["Bo is away."]);
    socket.expect("claim");
    let result = json!({"winner": 0, "reason": "abandoned"});
    socket.send(update(json!([{"type": "ended"}]), json!({"status": "over", "to_move": null, "result": result})));
    terminal.expect("Congratulations to Ada").shows(&["Bo left the game."]);
}

#[test]
fn without_delivery_only_a_move_is_sent_again_and_anything_else_is_said_to_be_in_doubt() {
    let (home, mock) = (Home::new(), Mock::start());
    let (mut client, mut socket) = seated(&home, &mock, "Tiny Go", json!({}));
    for line in ["say Hello", "resign", "a1"] {
        client.type_line(line);
    }
    assert_eq!(socket.expect("chat"), json!({"type": "chat", "text": "Hello"}));
    socket.send(update(json!([{"type": "chat", "seat": 0, "text": "Hello"}]), json!({"seq": 2})));
    socket.expect("resign");
    for _ in 0..2 {
        drop(socket);
        socket = welcome(&mock, "Tiny Go", json!({"seq": 3}));
        socket.expect("move");
    }
    client.expect("Perhaps not sent: your resignation.");
}

#[test]
fn paused_clocks_can_be_started_when_the_servers_own_waiting_time_runs_out() {
    let (home, mock) = (Home::new(), Mock::start());
    let mut terminal = home.terminal(&format!("join {}/r/K7QM-2XPD --plain", mock.url()));
    let clock = json!({"initial_ms": 9000, "increment_ms": 0, "left_ms": [9000, 9000], "running": null, "hold_ms": 0, "paused": true});
    let mut socket = welcome(&mock, "Tiny Go", json!({"clock": clock}));
    socket.send(json!({"type": "presence", "connected": [true, false], "watchers": 0, "start_clocks_in_ms": 50}));
    terminal.answer("Type start to start the clocks", "start").shows(&["(paused)", "Bo is away."]);
    socket.expect("start_clocks");
}
