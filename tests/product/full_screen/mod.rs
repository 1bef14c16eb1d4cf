//! The full-screen client, as a person meets it at a terminal.

mod leaving;
mod playing;
mod studying;
mod terminals;

use crate::harness::{Home, Screen, Server, Socket};

/// Bo's screen in a room with Ada, who is to open: the screen, her socket, and the room's ID.
fn against_ada(server: &Server, home: &Home) -> (Screen, Socket, String) {
    let (ada, room) = server.open_room();
    let mut bo = home.screen(&format!("join {} --name Bo", server.link(&room)));
    bo.see("Ada");
    (bo, ada, room)
}

/// Waits for a game's first frame.
#[track_caller]
fn see_board(screen: &mut Screen) -> &mut Screen {
    screen.until("a board", |screen| column_labels(screen).is_some())
}

/// The line of the screen that names the columns of an 8 by 8 board.
fn column_labels(screen: &Screen) -> Option<String> {
    let is_labels = |line: &String| line.split_whitespace().collect::<String>().contains("abcdefgh");
    screen.cells().rows(0, u16::MAX).find(is_labels)
}
