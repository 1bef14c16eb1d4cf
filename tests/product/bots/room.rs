//! `bot`: a program in a room.

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{FAULTS, FIRST_LEGAL, engine, home_with, make_gate, meet_at_gate, spawn};
use crate::harness::{Direction, Proxy, Server, Socket};

/// A room in which Ada opens: her socket, and its ID.
fn room_of(server: &Server, game: &str, turns: u32) -> (Socket, String) {
    let mut ada = server.connect();
    ada.send(json!({"type": "create", "game": game, "opponent": "human", "name": "Ada", "turns": turns}));
    let room = ada.expect("welcome")["room"].as_str().unwrap().to_owned();
    (ada, room)
}

/// Waits for the next state in which Ada is to move, and moves.
fn answer(ada: &mut Socket, square: [usize; 2]) {
    let state = until(ada, |state| state["to_move"] == 0);
    ada.play(&state["step"], square);
    ada.next_state();
}

/// The next state that passes a test.
fn until(socket: &mut Socket, is_wanted: impl Fn(&Value) -> bool) -> Value {
    std::iter::repeat_with(|| socket.next_state()).find(is_wanted).unwrap()
}

#[test]
fn a_program_gets_one_state_a_turn_even_over_a_cut_and_the_result_is_printed() {
    for (direction, kind) in [(Direction::ToServer, "move"), (Direction::ToClient, "done")] {
        let (server, home) = (Server::start(), home_with(FIRST_LEGAL));
        let (proxy, (mut ada, room)) = (Proxy::to(server.address()), room_of(&server, "odd-clusters", 2));
        let _cut = proxy.cut_at(direction, kind);
        let bot = spawn(&home, &format!("bot {}/r/{room} --name Bot -- sh bot.sh", proxy.url()));
        answer(&mut ada, [7, 7]);
        answer(&mut ada, [5, 5]);
        bot.finish().success().shows(&["is Player 2.", "Connected again.", "Bot plays c1.", "It is a draw, 2 each."]);
        let moves = |line: &str| serde_json::from_str::<Value>(line).unwrap()["moves"].take();
        assert_eq!(home.read("states").lines().map(moves).collect::<Vec<_>>(), [1, 3]);
    }
}

#[test]
fn a_square_may_be_named_as_the_labels_show_it() {
    let server = Server::start();
    for (game, name, square) in [("odd-clusters", "D3", [2, 3]), ("othello-15", "6,7", [6, 7])] {
        let (home, (mut ada, room)) = (home_with(&format!("read -r _; echo {name}")), room_of(&server, game, 9));
        let bot = spawn(&home, &format!("bot {} -- sh bot.sh", server.link(&room)));
        let joined = ada.next_state();
        if joined["to_move"] == 0 {
            ada.play(&joined["step"], [0, 0]);
            ada.next_state();
        }
        assert_eq!(ada.next_state()["last_move"], json!(square));
        ada.send(json!({"type": "resign"}));
        bot.finish().success();
    }
}

#[test]
fn a_faulty_program_resigns_with_a_message_that_says_why() {
    let server = Server::start();
    let timed = FAULTS.map(|(script, message)| (script, message, 60.0));
    for (script, message, timeout) in timed.into_iter().chain([("wait", "hung: no answer came in 0.1 s", 0.1)]) {
        let (home, (mut ada, room)) = (home_with(script), server.open_room());
        let bot = spawn(&home, &format!("bot {} --timeout {timeout} -- sh bot.sh", server.link(&room)));
        answer(&mut ada, [7, 7]);
        assert_eq!(ada.next_state()["result"], json!({"winner": 0, "reason": "resigned"}));
        bot.finish().failure(1).shows(&["forfeits", message]).lacks("\x1b");
    }
}

#[test]
fn a_program_that_cannot_play_takes_no_seat() {
    let (server, home) = (Server::start(), home_with(&engine("")));
    let (_ada, room) = server.open_room();
    for (arguments, message) in [
        ("-- ./missing", "cannot start"),
        ("-- ./bot.sh", "cannot start"),
        ("-- sh missing.sh", "No seat was taken"),
        ("--gtp -- sh -c 'exit 4'", "exit status: 4"),
        ("--gtp -- cat", "A GTP reply starts with"),
        ("--gtp -- sh bot.sh", "plays only othello-8"),
    ] {
        spawn(&home, &format!("bot {} {arguments}", server.link(&room))).finish().failure(1).shows(&[message]);
        assert_eq!(server.state(&room)["status"], "waiting");
    }
}

#[test]
fn offers_are_declined_and_the_end_is_noticed_while_the_program_thinks() {
    let (server, home) = (Server::start(), home_with("wait"));
    let (mut ada, room) = server.open_room();
    let bot = spawn(&home, &format!("bot {} -- sh bot.sh", server.link(&room)));
    answer(&mut ada, [7, 7]);
    for what in ["takeback", "end"] {
        ada.send(json!({"type": "offer", "what": what}));
        ada.next_state();
        assert_eq!(ada.expect("update")["events"][0]["type"], "declined");
    }
    ada.send(json!({"type": "resign"}));
    bot.finish().success().shows(&["Ada resigned.", "who wins!"]);
}

#[test]
fn a_signal_kills_the_program_and_keeps_the_seat() {
    let server = Server::start();
    for signal in [Signal::INT, Signal::TERM] {
        let home = home_with("trap '' INT TERM; read -r _; echo >gate; wait");
        make_gate(&home);
        home.write("next.sh", FIRST_LEGAL);
        let (mut ada, room) = room_of(&server, "odd-clusters", 1);
        let bot = spawn(&home, &format!("bot {} -- sh bot.sh", server.link(&room)));
        answer(&mut ada, [7, 7]);
        meet_at_gate(&home);
        bot.signal(signal);
        bot.finish().failure(1).shows(&["Stopped."]);
        spawn(&home, &format!("bot {} -- sh next.sh", server.link(&room))).finish().success().shows(&["plays a1."]);
    }
}

#[test]
fn an_engine_is_told_the_game_as_it_stands_after_a_takeback() {
    let (server, home) = (Server::start(), home_with(&engine("C5 F6")));
    let (mut ada, room) = room_of(&server, "othello-8", 30);
    let bot = spawn(&home, &format!("bot {} --gtp -- sh bot.sh", server.link(&room)));
    answer(&mut ada, [2, 3]);
    let state = ada.next_state();
    // The seat's owner asks for the takeback from another device.
    let ticket: Value = serde_json::from_slice(&std::fs::read(&home.seat_files()[0]).unwrap()).unwrap();
    let mut owner = server.connect();
    owner.send(json!({"type": "resume", "room": room, "token": ticket["token"]}));
    owner.expect("welcome");
    owner.send(json!({"type": "offer", "what": "takeback", "step": state["step"]}));
    ada.next_state();
    ada.send(json!({"type": "accept", "what": "takeback"}));
    bot.finish().failure(1).shows(&["answered an illegal square: f6."]);
    let once = "boardsize 8\nclear_board\nplay black d3\ngenmove white\n";
    assert_eq!(home.read("orders"), once.repeat(2));
}

#[test]
fn an_engine_that_joins_late_is_told_every_move() {
    let (server, home) = (Server::start(), home_with(&engine("")));
    let (mut ada, room) = room_of(&server, "othello-8", 30);
    let mut person = home.spawn(&format!("join {}", server.link(&room)));
    person.type_line("c5");
    answer(&mut ada, [2, 3]);
    answer(&mut ada, [5, 5]);
    person.finish().success();
    spawn(&home, &format!("bot {} --gtp -- sh bot.sh", server.link(&room))).finish().failure(1).shows(&["gave up"]);
    assert!(home.read("orders").ends_with("play black d3\nplay white c5\nplay black f6\ngenmove white\n"));
}
