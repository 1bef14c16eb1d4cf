//! What the server offers a browser: the page and its files, the games, uploads, pings and a public address.

use serde_json::json;

use crate::harness::{Home, Server, Socket};

/// The path of the assets, as the home page gives it.
fn assets(server: &Server) -> String {
    let page = server.get("/").body;
    format!("assets/{}", page.split("\"assets/").nth(1).unwrap().split('/').next().unwrap())
}

#[test]
fn every_address_of_the_page_finds_its_files_by_a_relative_path() {
    let server = Server::start();
    for (path, up) in [("/", ""), ("/r/K7QM-2XPD", "../"), ("/r/%ff!", "../"), ("/r/K7QM-2XPD/", "../../")] {
        let page = server.get(path);
        assert_eq!((page.status, page.header("cache-control")), (200, Some("no-cache")), "{path}");
        page.body.shows(&[&format!("src=\"{up}{}/main.js\"", assets(&server))]);
        assert_eq!(page.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(page.header("referrer-policy"), Some("same-origin"));
        let policy = page.header("content-security-policy").unwrap();
        for rule in ["default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "require-trusted-types-for"]
        {
            assert!(policy.contains(rule) && !policy.contains("unsafe"), "{policy}");
        }
    }
}

#[test]
fn previewing_an_invitation_takes_and_learns_nothing() {
    let server = Server::start();
    let (_ada, room) = server.open_room();
    let before = server.state(&room);
    assert_eq!(*server.get(&format!("/r/{room}")).body, *server.get("/r/0000-0000").body);
    assert_eq!(server.state(&room), before);
}

#[test]
fn a_file_is_immutable_compressed_where_accepted_and_of_one_version() {
    let server = Server::start();
    let path = format!("/{}/net/connection.js", assets(&server));
    let plain = server.get(&path);
    assert_eq!(plain.header("content-type"), Some("text/javascript; charset=utf-8"));
    assert!(plain.header("cache-control").unwrap().contains("immutable"));
    for (accepted, coding) in [("br, GZIP;q=0.5", Some("gzip")), ("gzip; q=0", None), ("identity", None)] {
        let head = server.ask("HEAD", &path, &[("Accept-Encoding", accepted)], b"");
        assert_eq!((head.header("content-encoding"), head.header("vary")), (coding, Some("Accept-Encoding")));
        assert_eq!(head.header("content-length") == plain.header("content-length"), coding.is_none());
        assert!(head.body.is_empty());
    }
    for path in ["/assets/000000000000/main.js", &path.replace("connection", "none"), &path.replace("net/", "../")] {
        let answer = server.get(path);
        assert_eq!((answer.status, answer.header("cache-control")), (404, Some("no-store")), "{path}");
    }
}

#[test]
fn every_game_is_listed_with_diagrams() {
    let answer = Server::start().get("/api/v1/games").json();
    let games = answer["games"].as_array().unwrap();
    assert_eq!(games.iter().map(|game| &game["game"]).collect::<Vec<_>>(), ["odd-clusters", "othello-15", "othello-8"]);
    assert!(games.iter().all(|game| game["diagrams"][0]["caption"].is_string()));
}

#[test]
fn an_upload_gives_each_game_or_its_fault() {
    let server = Server::start();
    let file = "[Game \"odd-clusters\"]\n[Player1 \"Ada\"]\n\n1. d4 e5\n\n[Game \"odd-clusters\"]\n\n1. d4 d4\n";
    let mut answer = server.post("/api/v1/records", file).json();
    server.welcome(json!({"type": "create", "record": answer["games"][0]["record"].take(), "opponent": "local"}));
    let read = json!({"record": null, "game": "odd-clusters", "players": ["Ada", "Player 2"], "moves": 2,
        "score": [1, 1], "result": null});
    assert_eq!(answer, json!({"games": [read, {"error": "move 2: d4 is taken."}]}));
    assert_eq!(server.post("/api/v1/records", "f5d6").json()["games"][0]["game"], "othello-8");
    assert_eq!(server.post("/api/v1/records?game=odd-clusters", "f5 d6").json()["games"][0]["game"], "odd-clusters");
    assert_eq!(server.post("/api/v1/records?game=chess", "f5 d6").json()["code"], "bad_message");
}

#[test]
fn an_upload_with_nothing_readable_is_a_bad_record() {
    let server = Server::start();
    for file in ["", "Dear Ada, how are you?", "\0\u{1}\u{2}", "[Game \"odd-clusters\"]\n\n1. d4 d4"] {
        let answer = server.post("/api/v1/records", file);
        assert_eq!((answer.status, &answer.json()["code"]), (400, &json!("bad_record")), "{file}");
    }
}

#[test]
fn an_upload_is_bounded_in_bytes_and_in_games() {
    let server = Server::start();
    let unsent = server.ask("POST", "/api/v1/records", &[("Content-Length", "2097153")], b"");
    assert_eq!(unsent.status, 413);
    unsent.body.shows(&["bad_record", "2 MiB"]);
    let answer = server.post("/api/v1/records", &"[Game \"odd-clusters\"]\n\nd4\n\n".repeat(10_005)).json();
    assert_eq!(answer["games"].as_array().unwrap().len(), 10_001);
    assert!(answer["games"][10_000]["error"].as_str().unwrap().contains("first 10000 games"));
}

#[test]
fn a_short_text_gets_a_qr_code_with_no_margin() {
    let server = Server::start();
    let path = format!("/{}/qr", assets(&server));
    let rows: Vec<String> = serde_json::from_value(server.post(&path, &server.link("K7QM-2XPD")).json()).unwrap();
    assert!(rows.iter().all(|row| row.len() == rows.len()));
    assert!(rows[0].starts_with("#######.") && rows[0].ends_with(".#######"));
    assert_eq!(server.ask("POST", &path, &[("Content-Length", "257")], b"").status, 413);
}

#[test]
fn a_ping_is_answered_in_and_out_of_a_room() {
    let server = Server::start();
    for mut socket in [server.connect(), server.open_room().0] {
        socket.send(r#"{"type":"ping"}"#);
        assert_eq!(socket.receive(), Ok(json!({"type": "pong"})));
    }
}

#[test]
fn a_public_url_lets_its_origin_in_and_starts_every_link() {
    let server = Server::start_with("--public-url https://games.example/play/");
    let refusal = |origin: &str| Socket::connect(server.address(), Some(origin)).err();
    assert_eq!(["https://games.example", &server.url(), "http://games.example"].map(refusal), [None, None, Some(403)]);
    let (_ada, room) = server.open_room();
    let welcome = server.welcome(json!({"type": "watch", "room": room}));
    assert_eq!(welcome["link"], format!("https://games.example/play/r/{room}"));
    let home = Home::new();
    let mut host = home.terminal(&format!("play --vs human --plain --name Ada --server {}", server.url()));
    host.expect("The other player types:");
    host.expect("oddclusters join https://games.example/play/r/");
}

#[test]
fn a_refused_origin_is_told_of_the_public_url_whatever_its_method() {
    let server = Server::start();
    for method in ["GET", "POST"] {
        let answer = server.ask(method, "/api/v1/ws", &[("Origin", "https://games.example")], b"");
        assert_eq!((answer.status, &answer.json()["type"]), (403, &json!("error")));
        answer.body.shows(&["--public-url"]);
    }
    assert_eq!(server.ask("POST", "/api/v1/ws", &[("Origin", &server.url())], b"").status, 405);
}
