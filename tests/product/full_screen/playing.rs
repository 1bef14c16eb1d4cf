//! Games played with the keyboard and the mouse.

use serde_json::json;

use super::{against_ada, column_labels, see_board};
use crate::harness::{Home, Screen, Server, Socket};

/// Ada's first move, after which it is Bo's turn.
fn opened(server: &Server, home: &Home) -> (Screen, Socket) {
    let (mut bo, mut ada, _) = against_ada(server, home);
    let step = &ada.next_state()["step"];
    ada.play(step, [6, 6]);
    ada.next_state();
    bo.see("g7");
    (bo, ada)
}

/// Returns when a clock of one second has run out in a room of its own.
fn let_a_clock_run_out(server: &Server) {
    let (mut socket, clock) = (server.connect(), json!({"initial_ms": 1000, "increment_ms": 0}));
    socket.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local", "clock": clock}));
    let mut state = socket.expect("welcome")["state"].take();
    for square in [[0, 0], [7, 7]] {
        socket.play(&state["step"], square);
        state = socket.next_state();
    }
    assert_eq!(socket.next_state()["result"]["reason"], "timeout");
}

#[test]
fn a_new_player_gets_from_the_home_screen_to_a_result() {
    let home = Home::new();
    let mut screen = home.screen("--name Ada");
    screen.see("How to play").press("\r").see("Opponent").press("\r");
    see_board(&mut screen).press("c2\r").see("plays c2");
    screen.press("r").see("Resign").press("y").see("Congratulations").see("resigned");
    screen.press("s").see(".pgn").press("\r").see("Saved");
    screen.press("q").success().lacks("resume");
    let saved = home.path("").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let saved = saved.into_iter().find(|name| name.ends_with(".pgn")).unwrap();
    assert!(home.read(&saved).contains("1. c2"));
}

#[test]
fn a_click_plays_the_square_under_its_labels() {
    let (server, home) = (Server::start(), Home::new());
    let (mut bo, mut ada) = opened(&server, &home);
    let column = column_labels(&bo).unwrap().split(" c ").next().unwrap().chars().count() + 1;
    let row = bo.cells().rows(0, column as u16).position(|line| line.split_whitespace().next() == Some("2")).unwrap();
    bo.click(row as u16, column as u16);
    assert_eq!(ada.next_state()["last_move"], json!([1, 2]));
}

#[test]
fn a_key_release_is_not_a_second_press() {
    let (server, home) = (Server::start(), Home::new());
    let (mut bo, mut ada) = opened(&server, &home);
    // Right, pressed and released, as the kitty protocol reports it.
    bo.press("a1\x1b[1;1:1C\x1b[1;1:3C\r");
    assert_eq!(ada.next_state()["last_move"], json!([0, 1]));
}

#[test]
fn the_bell_and_the_title_call_the_player_whose_turn_has_come() {
    let (server, home) = (Server::start(), Home::new());
    let is_called = |screen: &Screen| screen.window().title.to_lowercase().contains("your turn");
    for (config, bells) in [("", 1), ("bell = false", 0)] {
        home.write(".config/oddclusters/config.toml", config);
        let (mut bo, _ada) = opened(&server, &home);
        bo.until("a title that calls", is_called).press("a1\r").until("a title that does not", |bo| !is_called(bo));
        assert_eq!(bo.window().bells, bells);
    }
}

#[test]
fn a_lost_connection_is_a_banner_over_the_board_until_it_is_back() {
    let (mut server, home) = (Server::start(), Home::new());
    let (mut bo, _ada) = opened(&server, &home);
    server.kill();
    assert!(column_labels(bo.see("onnection lost")).is_some());
    server.restart();
    bo.see_no("onnection lost").press("a1\r").see("plays a1");
}

#[test]
fn an_idle_untimed_game_writes_nothing() {
    let (server, home) = (Server::start(), Home::new());
    let mut screen = home.screen(&format!("play --vs local --server {}", server.url()));
    see_board(&mut screen);
    let_a_clock_run_out(&server);
    let idle_from = screen.press("r").see("Resign for").press("n").see_no("Resign for").output().len();
    let_a_clock_run_out(&server);
    screen.press("\x03").success();
    let since = String::from_utf8_lossy(&screen.output()[idle_from..]);
    assert!(since.starts_with("\x1b[?2004l"), "more than leaving: {since:?}");
}

#[test]
fn a_premove_is_played_when_the_turn_comes_and_a_rematch_keeps_the_chat() {
    let (server, home) = (Server::start(), Home::new());
    let (mut ada, clock) = (server.connect(), json!({"initial_ms": 300_000, "increment_ms": 0}));
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "human", "name": "Ada", "clock": clock}));
    let link = server.link(ada.expect("welcome")["room"].as_str().unwrap());
    let mut bo = home.screen(&format!("join '{link}?utm_source=chat&utm_medium=phone' --name Bo"));
    bo.see("Waiting for Ada").press("c2\r").see("when your turn comes");
    let step = &ada.next_state()["step"];
    ada.play(step, [6, 6]);
    ada.until("/state/last_move", json!([1, 2]));
    ada.send(json!({"type": "chat", "text": "Too good"}));
    ada.send(json!({"type": "resign"}));
    bo.see("Ada resigned").press("r").see("z withdraws").press("tthanks");
    ada.send(json!({"type": "accept", "what": "rematch"}));
    bo.see_no("Ada resigned").see("Series: Ada 0, Bo 1.").see("Ada: Too good").see("Say: thanks");
}

#[test]
fn a_file_is_completed_and_the_screen_answers_while_one_is_read() {
    let home = Home::new();
    home.write("old games/final.pgn", "[Game \"odd-clusters\"]\n\n1. d4 e5");
    // Nobody writes to this pipe, so reading it never ends.
    assert!(std::process::Command::new("mkfifo").arg(home.path("endless")).status().unwrap().success());
    let mut screen = home.screen("");
    screen.see("New game").press("oendless\r").see("Opening it").press("\x1b").see_no("Reading the file");
    screen.press("oold\t").see("old games/").press("final.pg\r").see("does not exist").press("\t").see("final.pgn");
    see_board(screen.press("\r")).see("e5").press("q").success();
}
