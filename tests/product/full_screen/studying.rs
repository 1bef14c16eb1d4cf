//! The study board, with a real server behind it.

use std::process::Command;

use super::against_ada;
use crate::harness::{Home, PROGRAM, Screen, Server};

#[test]
fn a_piped_game_opens_and_the_keys_still_work() {
    let home = Home::new();
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "echo f5d6c3 | \"$0\" study -", PROGRAM]).current_dir(home.path("")).env("HOME", home.path(""));
    Screen::start(&shell).see("Move 0 of 3").press("\x1b[C").see("Move 1 of 3").see("Best line").press("q").success();
}

#[test]
fn pasted_moves_are_the_boards_game_unless_they_are_a_classic_transcript() {
    let home = Home::new();
    let mut screen = home.screen("study --game odd-clusters a1h8");
    screen.see("Move 0 of 2").press("\x1b[200~d4 e5 d5 a1 b2\x1b[201~").see("Move 0 of 5").see("Odd Clusters · study");
    screen.press("\x1b[200~f5d6c3\x1b[201~").see("Move 0 of 3").see("Othello · study");
}

#[test]
fn a_live_game_gets_its_values_when_it_ends() {
    let (server, home) = (Server::start(), Home::new());
    let (mut bo, mut ada, _) = against_ada(&server, &home);
    let step = &ada.next_state()["step"];
    ada.play(step, [6, 6]);
    bo.see("g7").press("v").see("still being played");
    ada.send(serde_json::json!({"type": "resign"}));
    bo.see("Best line");
}
