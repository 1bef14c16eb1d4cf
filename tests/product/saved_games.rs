//! `save`, `load` and `replay`.

use serde_json::{Value, json};

use crate::harness::{Home, Server};

/// A saved game of Odd Clusters with these moves.
fn record(moves: &str) -> String {
    format!("[Game \"odd-clusters\"]\n\n{moves}\n\n")
}

#[test]
fn a_save_replaces_an_earlier_save() {
    let home = Home::new();
    home.run("play --vs local", &["d4", "save my game.pgn", "e5", "save my game.pgn"]).success();
    assert!(home.read("my game.pgn").contains("1. d4 e5"));
}

#[test]
fn a_save_spares_a_foreign_file_and_a_file_of_many_games() {
    let home = Home::new();
    for contents in ["Dear diary\n".to_owned(), "[section]\nkey = 1\n".to_owned(), record("a1") + &record("b2")] {
        home.write("precious", &contents);
        let output = home.run("play --vs local", &["save precious", "d4"]).success();
        output.shows(&["Not saved: precious exists", "Choose another name.", "plays d4"]);
        assert_eq!(home.read("precious"), contents);
    }
}

#[test]
fn a_name_with_quotes_and_brackets_survives_on_another_machine() {
    let (name, home, other) = (r#"Zoë "Z" [棋] \ {x};"#, Home::new(), Home::new());
    home.run(&format!("play --name '{name}'"), &["d4", "save game.pgn"]).success();
    other.write("game.pgn", home.read("game.pgn"));
    other.run("load game.pgn", &[]).success().shows(&[&format!("Player 1: {name} (you)"), "Player 1 = 1 Player 2 = 1"]);
}

#[test]
fn load_keeps_the_computer_and_the_seat_unless_told_otherwise() {
    let home = Home::new();
    home.run("play --first opponent --name Ada", &["save game.pgn"]).success();
    let loaded = home.run("load game.pgn", &[]).success();
    loaded.shows(&[
        "Player 1: Computer",
        "Player 2: Ada (you)",
        "Player 1 = 1 Player 2 = 0",
        "Ada, what is your move?",
    ]);
    home.run("load game.pgn --vs local", &["resign"]).success().shows(&["Ada resigned."]).lacks("(you)");
}

#[test]
fn load_keeps_the_seat_against_a_remote_opponent() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ada, room) = server.open_room();
    let mut bo = home.spawn(&format!("join {} --name Bo", server.link(&room)));
    let step = &ada.next_state()["step"];
    ada.play(step, [3, 3]);
    bo.type_line("save game.pgn");
    bo.finish().success();
    let mut loaded = home.spawn("load game.pgn");
    loaded.expect(" join ").shows(&["Player 1: the seat is free", "Player 2: Bo (you)", "Player 1 = 1 Player 2 = 0"]);
}

#[test]
fn a_saved_game_is_read_however_an_editor_left_it() {
    let home = Home::new();
    for end in ["\n", "\r\n", "\r"] {
        let lines = ["\u{feff}[Game \"odd-clusters\"]", "", "", "; a note", "1. D4 {good} e5", "", "2. A1"];
        home.write("game.pgn", lines.join(end));
        home.run("load game.pgn --vs local", &[]).success().shows(&["Player 1 = 2 Player 2 = 1"]);
    }
}

#[test]
fn replay_prints_every_move_to_a_pipe_and_steps_at_a_terminal() {
    let home = Home::new();
    home.write("game.pgn", record("1. a1 h8 2. b1"));
    home.run("replay game.pgn", &[]).success().shows(&["plays a1", "plays h8", "plays b1", "even cluster"]);
    let mut terminal = home.terminal("replay game.pgn --plain");
    terminal.answer("q: quit >", "").shows(&["Move 0 of 3"]);
    terminal.answer("q: quit >", "3").shows(&["plays a1", "Move 1 of 3"]);
    terminal.answer("q: quit >", "b").shows(&["even cluster", "Move 3 of 3"]);
    terminal.answer("q: quit >", "q").shows(&["plays h8", "Move 2 of 3"]);
    terminal.success();
}

#[test]
fn one_bad_game_hides_no_good_one_from_json() {
    let home = Home::new();
    home.write("games.pgn", ["a1", "d4 d4", "a1 b1"].map(record).concat());
    let replayed = home.run("replay games.pgn --json", &[]);
    let games: Vec<Value> = replayed.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let position = |top, score: [u8; 2]| {
        let board = [vec![top], vec!["........"; 7]].concat();
        json!({"game": "odd-clusters", "board": board, "score": score})
    };
    assert_eq!(games, [position("x.......", [1, 0]), position("xo......", [1, 1])]);
    replayed.failure(1).shows(&["games.pgn, game 2, move 2: d4 is taken."]);
}

#[test]
fn one_game_of_many_is_loaded_by_its_number() {
    let home = Home::new();
    home.write("games.pgn", ["a1", "a1 b1"].map(record).concat());
    home.run("load games.pgn", &[]).failure(1).shows(&["holds 2 games", "--number"]);
    home.run("load games.pgn --number 2", &[]).success().shows(&["Player 1 = 1 Player 2 = 1"]);
}

#[test]
fn a_file_with_no_readable_game_gets_one_line() {
    let home = Home::new();
    home.write("program", [b"\x7fELF\0\0\n".as_slice(), record("a1").repeat(500).as_bytes()].concat());
    home.write("notes.md", "See [the notes] for more.\nThey are [long](a.md).\n".repeat(500));
    home.write("a.lock", "[[package]]\nsum = \"a1b2c3d4\"\n".repeat(500));
    home.write("bad.pgn", record("d4 d4").repeat(500));
    for (file, cause) in [
        ("program", "program is not a saved game"),
        ("notes.md", "notes.md is not a saved game"),
        ("a.lock", "a.lock is not a saved game"),
        ("bad.pgn", "bad.pgn, game 1, move 2: d4 is taken. No other game"),
    ] {
        for job in ["load", "replay", "replay --json"] {
            let run = home.run(&format!("{job} {file}"), &[]);
            assert_eq!(run.output.lines().count(), 0);
            run.failure(1).shows(&[cause]).lacks("game 2");
        }
    }
}

#[test]
fn a_bare_transcript_is_one_game_of_classic_othello() {
    let home = Home::new();
    home.write("game.txt", "f5d6c3\n");
    home.run("load game.txt --vs local", &[]).success().shows(&["Classic Othello", "Player 1 = 5 Player 2 = 2"]);
}
