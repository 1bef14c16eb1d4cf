//! Timed games, as the players see them.

use crate::harness::{Home, Pair, Server};

#[test]
fn the_clocks_follow_the_counts_and_start_once_both_have_moved() {
    let output = Home::new().run("play --vs local --clock 5+30", &["d4", "a1", "f6"]).success();
    output.shows(&[
        "The clocks (5+30) start once both players have moved.",
        "Player 1 = 1 Player 2 = 0\nClocks: Player 1 5:",
        "plays a1.",
        "(running), Player 2 5:",
        "Player 1 = 2 Player 2 = 1\nClocks: Player 1 5:",
        "(running)\n",
    ]);
}

#[test]
fn the_server_calls_time() {
    let server = Server::start();
    let mut pair = Pair::on(&server.url(), "--clock 0.02+0");
    pair.exchange("d4", "a1");
    for mut player in [pair.ada, pair.bo] {
        player.expect("Congratulations to Bo, who wins!").shows(&["Ada ran out of time."]);
    }
}

#[test]
fn quitting_a_private_game_pauses_it() {
    let home = Home::new();
    home.run("play --vs local --clock 5+0", &["d4", "a1"]).success().shows(&["paused while nobody is in it"]);
    home.terminal("resume --plain").expect("The clocks go on");
}

#[test]
fn a_clock_or_a_heartbeat_out_of_range_is_wrong_usage() {
    for (options, advice) in [("--clock fast", "5+3"), ("--clock 0+3", "one second"), ("--heartbeat 0", "0.01")] {
        Home::new().run(&format!("play {options}"), &[]).failure(2).shows(&[advice]);
    }
}
