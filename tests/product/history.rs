//! Looking back at a game, and catching up with it.

use crate::harness::{Home, Pair, Server};

#[test]
fn the_moves_are_listed_and_any_board_is_shown() {
    let lines = ["moves", "a1", "h8", "b1", "moves", "moves 3", "board 3", "board 1", "board 4", "board x"];
    Home::new().run("play --vs local", &lines).success().shows(&[
        "The game has had 0 moves.",
        "    1. X a1       2. O h8       3. X b1\n",
        "moves 3\n    3. X b1\n",
        "After move 3 of 3:\nPlayer 1 plays b1.\nPlayer 1 made an even cluster",
        "After move 1 of 3:",
        " 1 [X] . ",
        "The game has had 3 moves.",
        "board 12",
    ]);
}

#[test]
fn a_clear_that_was_missed_is_told_once_and_before_the_board() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "");
    pair.exchange("d4", "a1");
    pair.ada.answer("Square:", "f6");
    pair.ada.expect("(waiting for Bo)");
    pair.ada.leave();
    pair.bo.answer("Square:", "b1");
    pair.bo.expect("even cluster");
    let back = pair.homes[0].run("resume", &[]).success();
    back.shows(&["While you were away:\nBo plays b1.\nBo made an even cluster of 2, which is cleared: a1, b1.\n    a"]);
    pair.homes[0].run("resume", &[]).success().lacks("While you were away");
}

#[test]
fn a_long_absence_is_bounded_and_a_takeback_is_mentioned() {
    let (server, desk, laptop) = (Server::start(), Home::new(), Home::new());
    let link = desk.run(&format!("play --vs local --server {}", server.url()), &["device"]).success().after(" join ");
    laptop.run(&format!("join {link}"), &["a1", "h8", "b1", "g8"].repeat(3)).success();
    let back = desk.run("resume", &[]).success();
    assert_eq!(back.shows(&["(2 moves not shown here."]).matches(" plays ").count(), 10);
    laptop.run("resume", &["takeback", "d4"]).success();
    desk.run("resume", &[]).success().shows(&["There was a takeback.\nPlayer 2 plays d4.\n    a"]);
}
