//! Each bad input gets a sentence with its cause and what to do next, and changes nothing.
//!
//! The harness fails any command that panics.

use std::fs;
use std::io::{self, Write};

use serde_json::{Value, json};

use crate::harness::{Home, Port, Process, Server};

#[test]
fn an_illegal_move_is_explained_and_asked_for_again() {
    let home = Home::new();
    let output = home.run("play --vs local", &["d4", "d4", "d9", "pass", "\x1b[2J", &"x".repeat(9000), "e5"]).success();
    output.shows(&[
        "d4 is taken. Choose",
        "no row 9",
        "\"pass\" is not a square",
        "over 8192 bytes",
        "Player 2 plays e5.",
    ]);
    assert_eq!(output.lacks("\x1b").matches(" plays ").count(), 2);
    let output = home.run("play --vs local --game othello-15", &["0,0"]).success();
    output.shows(&["0,0 touches no stone. Choose", "Player 2, what is your move?"]).lacks(" plays ");
}

#[test]
fn an_unknown_room_leaves_no_seat_behind() {
    let (server, home) = (Server::start(), Home::new());
    for job in ["join", "watch"] {
        for room in ["K7QM-2XPD".to_owned(), server.link("K7QM-2XPD")] {
            home.run(&format!("{job} {room}"), &[]).failure(1).shows(&["no room K7QM-2XPD", "Check the ID"]);
        }
    }
    home.run("resume K7QM-2XPD", &[]).failure(1).shows(&["no seat in room K7QM-2XPD", "join"]);
    assert!(home.seat_files().is_empty());
}

#[test]
fn a_wrong_token_or_a_damaged_seat_file_opens_nothing_and_is_kept() {
    let home = Home::new();
    let resume = format!("resume {}", home.run("play --vs local", &["d4"]).success().room());
    let [file] = home.seat_files().try_into().unwrap();
    let genuine = fs::read_to_string(&file).unwrap();
    let mut forged: Value = serde_json::from_str(&genuine).unwrap();
    forged["token"] = json!("6f1c2a9e-3b7d-4c58-9a10-2e4f6b8d0c13");
    for (contents, sentence) in
        [(forged.to_string(), ["token opens no seat", "--forget"]), ("{".into(), ["cannot be read", "Restore"])]
    {
        fs::write(&file, &contents).unwrap();
        home.run(&resume, &["resign"]).failure(1).shows(&sentence);
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
    }
    fs::write(&file, genuine).unwrap();
    home.run(&resume, &[]).success().shows(&["Player 1 = 1 Player 2 = 0", "what is your move?"]);
}

#[test]
fn a_malformed_message_is_refused_and_the_socket_stays_open() {
    let server = Server::start();
    let (mut ada, room) = server.open_room();
    let before = server.state(&room);
    for message in [
        "",
        "not JSON",
        "[]",
        r#"{"type":"dance"}"#,
        r#"{"type":"move","step":0}"#,
        r#"{"type":"move","step":"0","square":[0,0]}"#,
        r#"{"type":"create","game":"odd-clusters","opponent":"human","trns":3}"#,
        r#"{"type":"create","game":"odd-clusters","opponent":"human","name":"\u001b[2J"}"#,
        &"[".repeat(10_000),
    ] {
        ada.send(message);
        let error = ada.expect("error");
        assert_eq!(error["code"], "bad_message", "{message:.80}");
        assert!(error["message"].as_str().unwrap().ends_with('.'), "{error}");
    }
    assert_eq!(server.state(&room), before);
}

#[test]
fn a_damaged_foreign_or_missing_save_makes_no_room() {
    let home = Home::new();
    home.write("damaged.pgn", "[Game \"odd-clusters\"]\n\n1. d4 d4\n");
    home.write("diary.txt", "Dear diary\n");
    home.write("picture.png", b"\x89PNG\r\n\x1a\n\0\0\xff\x1b[2J");
    home.write("empty.pgn", "");
    for (file, cause) in [
        ("damaged.pgn", "move 2: d4 is taken"),
        ("diary.txt", "is not a saved game"),
        ("picture.png", "is not a saved game"),
        ("empty.pgn", "holds no saved game"),
        ("missing.pgn", "does not exist"),
    ] {
        for job in ["load", "replay", "replay --json"] {
            home.run(&format!("{job} {file}"), &[]).failure(1).shows(&[file, cause]).lacks("\x1b");
        }
    }
    assert!(!home.path("data").exists());
}

/// Asserts that playing and serving both refuse the database with these words, and leave its bytes alone.
#[track_caller]
fn assert_database_is_refused(home: &Home, sentence: &[&str]) {
    let before = fs::read(home.path("data/rooms.db")).unwrap();
    for job in ["play", "serve --listen 127.0.0.1:0"] {
        home.run(job, &[]).failure(1).shows(&["rooms.db"]).shows(sentence);
        assert!(fs::read(home.path("data/rooms.db")).unwrap() == before, "{job} changed the file");
    }
}

#[test]
fn a_foreign_database_is_left_as_it_is() {
    let home = Home::new();
    home.write("data/rooms.db", "Dear diary\n");
    assert_database_is_refused(&home, &["not an Odd Clusters database", "Move it away"]);
    home.write("data/rooms.db", "");
    rusqlite::Connection::open(home.path("data/rooms.db")).unwrap().execute_batch("CREATE TABLE recipes (x)").unwrap();
    assert_database_is_refused(&home, &["not an Odd Clusters database", "Move it away"]);
}

#[test]
fn a_damaged_database_is_left_as_it_is() {
    let home = Home::new();
    home.run("play", &["d4"]).success();
    let mut bytes = fs::read(home.path("data/rooms.db")).unwrap();
    let header = 100;
    bytes[header..].fill(0xa5);
    home.write("data/rooms.db", bytes);
    for journal in ["data/rooms.db-wal", "data/rooms.db-shm"] {
        _ = fs::remove_file(home.path(journal));
    }
    assert_database_is_refused(&home, &["is damaged", "Restore it"]);
}

#[test]
fn a_port_in_use_is_named() {
    let (server, home) = (Server::start(), Home::new());
    let refusal = home.run(&format!("serve --listen {}", server.address()), &[]).failure(1);
    refusal.shows(&[&format!("Port {} is in use", server.address().port()), "--listen"]);
    let refusal = home.run(&format!("serve --listen 127.0.0.1:0 --metrics-listen {}", server.address()), &[]);
    refusal.failure(1).shows(&["choose another: --metrics-listen"]);
    assert!(!home.path("data").exists());
}

#[test]
fn an_unreachable_server_is_named_and_costs_no_seat() {
    let (port, home) = (Port::reserve(), Home::new());
    let refusal = home.run(&format!("play --server http://{}", port.address), &[]).failure(1);
    refusal.shows(&[&format!("No server answers at {}", port.address), "oddclusters serve"]);
    assert!(home.seat_files().is_empty());

    let mut server = Server::start();
    let room = home.run(&format!("play --server {}", server.url()), &[]).success().room();
    server.kill();
    home.spawn(&format!("resume {room}")).expect(&format!("Nobody answers at {}", server.address()));
    home.run("rooms", &[]).success().shows(&[&room, "not answering"]);
    server.restart();
    assert_eq!(home.run("resume", &[]).success().room(), room);
}

#[test]
fn an_unusable_data_directory_is_named() {
    let (server, home) = (Server::start(), Home::new());
    home.write("data", "in the way");
    for job in ["play", "rooms", "serve --listen 127.0.0.1:0", &format!("play --server {}", server.url())] {
        home.run(job, &[]).failure(1).shows(&[home.path("data").to_str().unwrap(), "--data-dir"]);
    }
    assert_eq!(home.read("data"), "in the way");
}

#[test]
fn a_closed_output_pipe_is_reported_and_loses_no_game() {
    let home = Home::new();
    home.run("play --vs local", &["d4", "save game.pgn"]).success();
    for job in ["resume", "rooms", "replay game.pgn", "replay game.pgn --json", "serve --listen 127.0.0.1:0"] {
        let (reader, mut writer) = io::pipe().unwrap();
        drop(reader);
        // A child that another test is starting holds a copy of the reader for a moment.
        while writer.write_all(b"\n").is_ok() {}
        let process = Process::start(home.command(job).stdout(writer));
        process.finish().failure(1).shows(&["The output cannot be written"]);
    }
    home.run("resume", &[]).success().shows(&["Player 1 = 1 Player 2 = 0"]);
}

#[test]
fn wrong_usage_has_status_2_and_touches_nothing() {
    let home = Home::new();
    for (arguments, cause) in [
        ("dance", "dance"),
        ("play --game chess", "othello-15"),
        ("play --turns 0", "--turns"),
        ("join nonsense!", "nonsense!"),
        ("play --name 'a\x07b'", "control characters"),
        (&format!("play --name {}", "é".repeat(41)), "at most 40 characters"),
    ] {
        home.run(arguments, &[]).failure(2).shows(&[cause]).lacks("\x07");
    }
    assert!(!home.path("data").exists());
}
