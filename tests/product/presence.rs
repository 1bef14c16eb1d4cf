//! Who is there, and what a player can do about an opponent who is not.

use crate::harness::{Home, Pair, Server};

#[test]
fn a_player_is_told_who_comes_and_goes() {
    let (server, home) = (Server::start(), Home::new());
    let mut pair = Pair::on(&server.url(), "");
    let watcher = home.spawn(&format!("watch {}", server.link(&pair.room)));
    pair.ada.expect("1 person is watching.").lacks("Bo is");
    drop(watcher);
    pair.ada.expect("Nobody is watching now.");
    pair.bo.leave();
    pair.ada.answer("Bo is away.", "board");
    pair.ada.expect("Bo is away.").lacks("claim");
    let _bo = pair.homes[1].terminal("resume --plain");
    pair.ada.expect("Bo is back.");
}

#[test]
fn a_win_cannot_be_claimed_before_the_stated_time() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "--clock 5+3");
    pair.exchange("d4", "a1");
    pair.bo.leave().shows(&["its clocks do not wait"]);
    pair.ada.answer("you may claim the win in ", "claim\rf6");
    pair.ada.expect("Ada plays f6.").lacks("Congratulations");
}

#[test]
fn solo_games_and_scripts_hear_nothing_of_presence() {
    let (server, home) = (Server::start(), Home::new());
    let mut solo = home.terminal("play --plain");
    solo.answer("Square:", "d4");
    solo.expect("Computer plays").lacks(" is away").lacks("watching");

    let pair = Pair::on(&server.url(), "");
    pair.ada.leave();
    pair.bo.leave();
    pair.homes[0].run("resume", &["board"]).success().lacks("Bo is away");
}

#[test]
fn an_aborted_game_is_no_draw() {
    let home = Home::new();
    let mut waiting = home.terminal("play --plain --vs human");
    waiting.answer("(waiting for an opponent)", "abort");
    waiting.expect("Nobody wins.").shows(&["aborted"]);
    waiting.leave();
    home.run("play --vs local", &["d4", "abort"]).success().shows(&["aborted", "Nobody wins."]).lacks("draw");
    home.run("rooms", &[]).success().shows(&["aborted", "aborted"]).lacks("draw");
    home.run("play --vs local", &["d4", "a1", "abort", "f6"]).success().shows(&["plays f6."]).lacks("Nobody wins");
}
