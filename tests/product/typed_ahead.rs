//! Lines that are typed or pasted at a terminal faster than the server answers.

use rustix::process::Signal;

use crate::harness::{Home, Server};

#[test]
fn words_wait_behind_the_move_before_them() {
    let home = Home::new();
    let mut terminal = home.terminal("play --plain --vs local");
    terminal.answer("Square:", "d4\rsave one.pgn\ra1\rend\rdecline\rf6\rresign\ry\rsave all.pgn\rquit");
    terminal.success().shows(&[
        "plays d4.",
        "plays a1.",
        "offers to end",
        "declines the offer",
        "plays f6.",
        "2 resigned.",
    ]);
    assert!(home.read("one.pgn").contains("1. d4") && home.read("all.pgn").contains("1. d4 a1 2. f6"));
}

#[test]
fn a_finished_game_is_saved_and_left_after_its_server_has_gone() {
    let (mut server, home) = (Server::start(), Home::new());
    let mut terminal = home.terminal(&format!("play --plain --vs local --turns 1 --server {}", server.url()));
    terminal.answer("Square:", "d4\ra1");
    terminal.expect("press Enter to leave:");
    server.kill();
    terminal.press("e5\rf6\rsave game.pgn\rquit\r");
    terminal.success().shows(&["The game is over.", "The game is over.", "Saved to game.pgn."]);
}

#[test]
fn quit_acts_even_behind_a_move_that_is_never_answered() {
    let home = Home::new();
    let mut server = home.spawn("serve --listen 127.0.0.1:0");
    let url = server.expect("\n").after("listening on ");
    let mut terminal = home.terminal(&format!("play --plain --server {url}"));
    terminal.expect("Square:");
    server.signal(Signal::STOP);
    terminal.press("d4\re5\rquit\r");
    terminal.success().shows(&["To go on with it"]);
}
