//! A club's controls: a key for creating rooms, chat switched off, and a highest level.

use serde_json::json;

use crate::harness::{Home, Server};

#[test]
fn only_the_key_creates_a_room_and_an_invitation_needs_none() {
    let server = Server::start_with("--key 'open sesame'");
    let (mut ada, create) = (server.connect(), json!({"type": "create", "game": "odd-clusters", "opponent": "human"}));
    for request in [&create, &json!({"type": "quick", "game": "odd-clusters"})] {
        ada.send(request);
        assert_eq!(ada.expect("error")["code"], "bad_key");
    }
    ada.send(json!({"type": "key", "key": "open barley"}));
    ada.send(&create);
    assert_eq!(ada.expect("error")["code"], "bad_key");
    ada.send(json!({"type": "key", "key": " open sesame\n"}));
    ada.send(&create);
    let room = ada.expect("welcome")["room"].take();
    assert_eq!(server.welcome(json!({"type": "join", "room": room}))["seats"], json!([1]));
}

#[test]
fn the_terminal_says_how_to_give_the_key_and_keeps_it_from_other_servers() {
    let (server, home) = (Server::start_with("--key sesame"), Home::new());
    let play = |options: &str| home.run(&format!("play --server {} {options}", server.url()), &["quit"]);
    play("").failure(1).shows(&["needs its key", "--key"]);
    play("--key barley").failure(1).shows(&["not this server's key"]);
    assert_eq!(home.seat_files().len(), 0);
    play("--key sesame").success();
    home.write("ours.toml", format!("server = '{}'\nkey = 'sesame'", server.url()));
    play("--config ours.toml").success();
    home.write("theirs.toml", "server = 'games.example'\nkey = 'sesame'");
    play("--config theirs.toml").failure(1).shows(&["needs its key"]);
}

#[test]
fn chat_that_is_switched_off_is_refused_and_never_stored() {
    let server = Server::start_with("--no-chat");
    let (_ada, room) = server.open_room();
    let mut bo = server.connect();
    bo.send(json!({"type": "join", "room": room}));
    let welcome = bo.expect("welcome");
    assert_eq!(welcome["no_chat"], true);
    bo.send(json!({"type": "chat", "text": "Hello"}));
    assert_eq!(bo.expect("error")["code"], "not_allowed");
    assert_eq!(server.state(&room), welcome["state"]);
    let played = Home::new().run(&format!("play --server {}", server.url()), &["say Hello", "quit"]);
    played.success().shows(&["Chat is switched off on this server."]);
}

#[test]
fn a_level_above_the_highest_is_refused_even_from_a_saved_game() {
    let (server, home) = (Server::start_with("--max-level medium"), Home::new());
    home.write("game.pgn", "[Game \"odd-clusters\"]\n[Kind2 \"computer\"]\n[Level \"expert\"]\n\n1. d4 e5");
    for command in ["play --level hard", "load game.pgn"] {
        home.run(&format!("{command} --server {}", server.url()), &[]).failure(1).shows(&["highest level is medium"]);
    }
    assert!(server.get("/api/v1/games").body.contains(r#""levels":["random","easy","medium"]"#));
    home.run(&format!("play --level medium --server {}", server.url()), &["hint", "quit"]).success();
}
