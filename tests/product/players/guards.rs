//! What protects accounts: the cookie, the limits on guessing, and who is admitted.

use serde_json::{Value, json};

use super::*;

fn credentials(name: &str, password: &str) -> Value {
    json!({"name": name, "password": password})
}

/// Signs up as a browser does, and returns the session's and the device's `Set-Cookie`.
fn cookies(server: &Server, body: &Value) -> [String; 2] {
    let response = server.post("/api/v1/players", &body.to_string());
    ["session", "device"].map(|word| response.cookie(word).unwrap().to_owned())
}

#[test]
fn the_cookie_is_hidden_from_scripts_and_useless_to_another_site() {
    let server = Server::start_with("--public-url https://games.example/club");
    let [line, _] = cookies(&server, &credentials("Ada", Player::PASSWORD));
    let (cookie, attributes) = line.split_once("; ").unwrap();
    assert_eq!(attributes, "HttpOnly; SameSite=Strict; Secure; Path=/club/; Max-Age=34560000");
    let from = |origin| [("Cookie", cookie), ("Origin", origin)];
    let (own, other) = (from("https://games.example"), from("https://evil.games.example"));
    assert_eq!(request(&server, "DELETE /sessions/current", &other, Value::Null).0, 403);
    assert_eq!(request(&server, "POST /sessions", &other, credentials("Ada", Player::PASSWORD)).0, 403);
    assert_eq!(Socket::connect_with(server.address(), &other).err(), Some(403));
    let player = |headers: [_; 2]| request(&server, "GET /games", &headers, Value::Null).1["accounts"]["player"].take();
    assert_eq!([own, other].map(player), [json!("Ada"), Value::Null]);
    assert_eq!(request(&server, "DELETE /sessions/current", &own, Value::Null).0, 204);
    let mut guest = Socket::connect_with(server.address(), &own).unwrap();
    guest.send(create(json!({"name": "Ada"})));
    assert_eq!(guest.expect("welcome")["state"]["players"][0], json!({"name": "Ada", "kind": "human"}));

    let at_root = Server::start_with("--public-url https://games.example");
    assert!(cookies(&at_root, &credentials("Ada", Player::PASSWORD))[0].starts_with("__Host-oddclusters-session="));
    let [shared, _] = cookies(&server, &json!({"name": "Bo", "password": Player::PASSWORD, "shared": true}));
    assert!(!shared.contains("Max-Age"), "{shared}");
}

#[test]
fn a_token_that_is_meant_for_a_proxy_leaves_a_guest_a_guest() {
    let server = Server::start();
    for authorization in ["Basic YTpi", "Bearer eyJhbGciOi"] {
        let mut guest = Socket::connect_with(server.address(), &[("Authorization", authorization)]).unwrap();
        guest.send(create(json!({})));
        assert_eq!(guest.expect("welcome")["seats"], json!([0]));
    }
}

#[test]
fn guessing_is_stopped_and_the_players_own_browser_still_gets_in() {
    let server = Server::start_limited("");
    let [_, device] = cookies(&server, &credentials("Ada", Player::PASSWORD));
    let body = credentials("Bo", Player::PASSWORD).to_string();
    let headers = [("Cookie", device.split_once(';').unwrap().0), ("Content-Length", &body.len().to_string())];
    let next_pupil = server.ask("POST", "/api/v1/players", &headers, body.as_bytes());
    let device = next_pupil.cookie("device").unwrap().split_once(';').unwrap().0;
    let attempt = |cookie: &str, password| {
        request(&server, "POST /sessions", &[("Cookie", cookie)], credentials("ada", password)).0
    };
    assert_eq!([(); 10].map(|()| attempt("", "a wrong one")), [401; 10]);
    let forged = format!("{device}0");
    assert_eq!(["", &forged, device].map(|cookie| attempt(cookie, Player::PASSWORD)), [429, 429, 201]);
}

#[test]
fn a_class_of_sixty_signs_up_at_once_from_one_address() {
    let server = Server::start_limited("");
    let address = server.address();
    let sign_up = move |number| {
        let body = credentials(&format!("Pupil {number}"), Player::PASSWORD).to_string();
        crate::harness::http::ask(
            address,
            "POST",
            "/api/v1/players",
            &[("Content-Length", &body.len().to_string())],
            body.as_bytes(),
        )
        .status
    };
    let pupils: Vec<_> = (0..60).map(|number| std::thread::spawn(move || sign_up(number))).collect();
    assert_eq!(pupils.into_iter().map(|pupil| pupil.join().unwrap()).collect::<Vec<_>>(), [201; 60]);
}

#[test]
fn sign_up_follows_the_clubs_key_unless_the_operator_says_otherwise() {
    for (options, expected) in [
        ("", [201, 201, 201]),
        ("--key sesame", [403, 403, 201]),
        ("--key sesame --sign-up open", [201, 201, 201]),
        ("--key sesame --sign-up closed", [403, 403, 403]),
    ] {
        let server = Server::start_with(options);
        let statuses = [("Ada", None), ("Bo", Some("wrong")), ("Cy", Some("sesame"))].map(|(name, key)| {
            request(&server, "POST /players", &[], json!({"name": name, "password": Player::PASSWORD, "key": key})).0
        });
        assert_eq!(statuses, expected, "{options}");
    }
}

#[test]
fn a_server_with_no_guests_lets_them_only_watch() {
    let server = Server::start_with("--no-guests");
    let (_host, room) = Player::sign_up(&server, "Ada").create(&server, json!({"public": true}));
    let mut guest = server.connect();
    for message in
        [create(json!({})), json!({"type": "quick", "game": "othello-8"}), json!({"type": "join", "room": room})]
    {
        guest.send(message);
        assert_eq!(guest.expect("error")["code"], "not_signed_in");
    }
    guest.send(json!({"type": "watch", "room": room}));
    assert_eq!(guest.expect("welcome")["seats"], json!([]));
}
