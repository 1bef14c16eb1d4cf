//! Plain mode, as a person meets it at a terminal.

use serde_json::json;

use crate::harness::{Home, Server, Terminal};

#[test]
fn enter_takes_every_default_of_the_menu() {
    let home = Home::new();
    let mut terminal = home.terminal("--plain");
    for question in
        ["New game", "Othello 15", "A person at this keyboard", "Who opens", "Level", "1. 32 turns each", "5+3"]
    {
        terminal.answer("Choose [1]:", "").shows(&[question]);
    }
    terminal.answer("Square:", "d4").shows(&[
        "Odd Clusters, room ",
        "Player 1 (you)",
        "Player 2: Computer",
        "Most pieces wins.",
        "Turn 1 of 32.",
    ]);
    terminal.expect("Computer plays");
}

#[test]
fn the_menu_offers_clocks_and_only_the_levels_of_its_server_and_remembers_the_level() {
    let (server, home) = (Server::start_with("--max-level easy"), Home::new());
    let menu = format!("--plain --server {}", server.url());
    let mut terminal = home.terminal(&menu);
    terminal.press("\r\r\r\reasy\r\r3+2\r");
    terminal.expect("Square:").shows(&["2. Easy", "The clocks (3+2) start"]).lacks("Medium");
    let mut terminal = home.terminal(&menu);
    terminal.press("\r\r\r\r");
    terminal.expect("Choose [2]:").shows(&["2. Easy"]);
}

#[test]
fn a_win_against_the_computer_offers_the_next_level() {
    let home = Home::new();
    home.write("won.pgn", "[Game \"odd-clusters\"]\n[Kind2 \"computer\"]\n[Turns \"3\"]\n\n1. a1 h8 2. c1 h7");
    let mut terminal = home.terminal("load won.pgn --plain");
    terminal.answer("Square:", "e1");
    let first = terminal.answer("Type next to play the next level, easy.", "next");
    first.shows(&["You play e1.", "Congratulations, you win 3 to 1!"]);
    terminal.expect("Square:").shows(&[", room ", "Turn 1 of 3."]);
    assert!(home.read("data/last-game.json").contains("easy"));
}

#[test]
fn nameless_players_keep_their_labels_in_a_rematch_and_can_give_a_name_later() {
    let (server, homes) = (Server::start(), [Home::new(), Home::new(), Home::new()]);
    let mut first = homes[0].terminal(&format!("play --plain --vs human --server {}", server.url()));
    let room = first.expect("(waiting for an opponent)").room();
    let mut second = homes[1].terminal(&format!("join {} --plain", server.link(&room)));
    second.answer("(waiting for your opponent)", "resign\ry\rrematch").shows(&["type name and then your name"]);
    first.answer("Accept or decline?", "accept").shows(&["Your opponent resigned.", "you win!"]);
    let room = first.expect("Series: You 1, Opponent 0.").room();
    second.expect("Series: Opponent 1, You 0.");
    let mut watcher = homes[2].spawn(&format!("watch {}", server.link(&room)));
    watcher.expect("Series: Player 1 won 1, Player 2 won 0.").shows(&["Player 2, counted in this game as Player 1"]);
    second.answer("Square:", "name Bo\rd4").lacks("type name");
    first.expect("Player 1 = 1 Player 2 = 0").shows(&["Your opponent is now called Bo.", "Bo plays d4."]);
    watcher.expect("Player 2 is now called Bo.");
}

#[test]
fn the_bell_calls_a_player_for_an_offer_and_for_low_time() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ada, room) = server.open_room();
    let mut bo = home.terminal(&format!("join {} --plain", server.link(&room)));
    bo.expect("(waiting for Ada)").lacks("\x07");
    ada.send(json!({"type": "offer", "what": "end"}));
    bo.expect("Ada offers").shows(&["\x07"]);
    let mut timed = home.terminal("play --plain --vs local --clock 0.05+0");
    timed.answer("Square:", "d4\ra1");
    timed.expect("Player 1 is low on time: 0:0").shows(&["\x07"]);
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
    terminal.answer("Leave for later, or resign?", "r");
    terminal.answer("Resign, and lose the game?", "n");
    terminal.answer("Square:", "quit");
    terminal.answer("Leave for later, or resign?", "resign");
    terminal.answer("press Enter to leave:", "");
    terminal.success().shows(&[&left.room(), "You resigned.", "Congratulations to Computer"]);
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
