//! A database whose files are moved or deleted while it is served.

use std::fs;

use serde_json::json;

use crate::harness::Server;

/// Plays two moves, has a file taken away, and sees the third refused. Then kills the server, and returns the room.
fn lose_a_file(server: &mut Server, take_away: impl FnOnce(), advice: &str) -> String {
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    let room = ada.expect("welcome")["room"].as_str().unwrap().to_owned();
    (0..2).for_each(|step| ada.play(&json!(step), [step, step]));
    ada.until("/state/moves", json!(2));
    assert_eq!(server.get("/readyz").status, 200);
    take_away();
    ada.play(&json!(2), [5, 5]);
    let refusal = ada.expect("error");
    assert_eq!(refusal["code"], "unavailable");
    assert!(refusal["message"].as_str().unwrap().contains("moved or deleted"), "{refusal}");
    assert_eq!(["/readyz", "/healthz"].map(|path| server.get(path).status), [503, 200]);
    server.expect_log(advice);
    server.kill();
    room
}

#[test]
fn a_moved_database_takes_no_move_and_is_whole_when_it_is_put_back() {
    let mut server = Server::start();
    let (file, moved) = (server.file(), server.file() + ".moved");
    let room = lose_a_file(&mut server, || fs::rename(&file, &moved).unwrap(), "Put it back");
    fs::rename(&moved, &file).unwrap();
    server.restart();
    assert_eq!(server.state(&room)["moves"], 2);
}

#[test]
fn a_deleted_database_takes_no_move() {
    let mut server = Server::start();
    let file = server.file();
    lose_a_file(&mut server, || fs::remove_file(file).unwrap(), "restore a backup");
}

#[test]
fn the_moves_in_a_deleted_write_ahead_log_are_saved_and_no_more_are_taken() {
    let mut server = Server::start();
    let log = server.file() + "-wal";
    let room = lose_a_file(&mut server, || fs::remove_file(log).unwrap(), "Its moves have been saved");
    server.restart();
    assert_eq!(server.state(&room)["moves"], 2);
}
