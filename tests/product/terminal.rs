//! Plain mode, as a person meets it at a terminal.

use serde_json::json;

use crate::harness::{Home, Server, Terminal};

#[test]
fn enter_takes_every_default_of_the_menu() {
    let home = Home::new();
    let mut terminal = home.terminal("--plain");
    for question in ["New game", "Othello 15", "A person at this keyboard", "Who opens", "Level", "Match length"] {
        terminal.answer("Choose [1]:", "").shows(&[question]);
    }
    terminal.answer("Square:", "d4").shows(&["Odd Clusters, room ", "Player 1 (you)", "Player 2: Computer"]);
    terminal.expect("Computer plays");
}

#[test]
fn the_menu_resumes_a_game() {
    let home = Home::new();
    let room = home.run("play --vs local", &["d4"]).success().room();
    let mut terminal = home.terminal("--plain");
    terminal.answer("Choose [1]:", "2");
    terminal.answer("Choose [1]:", "").shows(&["Which game?", &room]);
    terminal.expect("Square:").shows(&[&room, "Player 1 = 1 Player 2 = 0"]);
}

#[test]
fn stones_are_red_and_green_and_differ_in_shape_without_colour() {
    let home = Home::new();
    let board = |no_color: &str| {
        let mut command = home.command("play --plain --game othello-15 --vs local");
        let mut terminal = Terminal::start(command.env("NO_COLOR", no_color));
        terminal.answer("Row:", "6,7");
        terminal.expect("Player 1 = 1 Player 2 = 1")
    };
    board("").shows(&["\x1b[1;32m○", "\x1b[1;31m●"]);
    board("1").shows(&["┼─[○]─┼", "┼──●──┼"]).lacks("\x1b");
}

#[test]
fn quit_asks_whether_to_leave_or_to_resign() {
    let home = Home::new();
    let mut terminal = home.terminal("play --plain");
    for choice in ["stay", ""] {
        terminal.answer("Square:", "quit");
        terminal.answer("Leave for later, or resign?", choice);
    }
    let left = terminal.success();
    left.shows(&[&format!("resume {}", left.room())]).lacks("resigned");

    let mut terminal = home.terminal("resume --plain");
    terminal.answer("Square:", "quit");
    terminal.answer("Leave for later, or resign?", "resign");
    terminal.answer("press Enter to leave:", "");
    terminal.success().shows(&[&left.room(), "Player 1 resigned.", "Congratulations to Computer"]);
}

#[test]
fn control_c_leaves_the_game_resumable() {
    let home = Home::new();
    let mut terminal = home.terminal("play --plain");
    let room = terminal.expect("Square:").room();
    terminal.press("\x03");
    terminal.success().shows(&[&format!("resume {room}")]);
}

#[test]
fn a_waiting_player_can_save_and_sees_the_opponent_act_at_once() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ada, room) = server.open_room();
    let mut terminal = home.terminal(&format!("join {} --plain --name Bo", server.link(&room)));
    terminal.answer("(waiting for Ada)", "save waiting.pgn");
    terminal.expect("Saved to waiting.pgn.");

    let step = &ada.next_state()["step"];
    ada.play(step, [3, 3]);
    terminal.answer("Square:", "a1").shows(&["Ada plays d4.", "Player 1 = 1 Player 2 = 0"]);
    terminal.expect("(waiting for Ada)");
    ada.send(json!({"type": "offer", "what": "end"}));
    terminal.expect("Ada offers to end the game and count.");
    ada.send(json!({"type": "resign"}));
    terminal.answer("press Enter to leave:", "");
    terminal.success().shows(&["Ada resigned.", "Congratulations to Bo"]);
}
