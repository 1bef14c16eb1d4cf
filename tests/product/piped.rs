//! Plain mode, as a script plays it through a pipe.

use crate::harness::{Home, Process, Text};

/// The output of a game at one keyboard.
fn local(options: &str, lines: &[&str]) -> Text {
    Home::new().run(&format!("play --vs local {options}"), lines).success()
}

#[test]
fn othello_15_asks_for_a_row_and_then_a_column() {
    let output = local("--game othello-15", &["6", "7", "6", "8", "5", "8", "5", "7"]);
    output.shows(&[
        "Player 1 = 1 Player 2 = 0\nPlayer 2, what is your move?\nRow: 6\nCol: 7\n",
        "Player 1 = 1 Player 2 = 1\nPlayer 1, what is your move?\nRow: 6\nCol: 8\n",
        "Player 1 = 2 Player 2 = 1\nPlayer 2, what is your move?\nRow: 5\nCol: 8\n",
        "Player 1 = 2 Player 2 = 2\nPlayer 1, what is your move?\nRow: 5\nCol: 7\n",
        "That flips 6,7.",
        "Player 1 = 4 Player 2 = 1\n",
    ]);
}

#[test]
fn an_even_cluster_is_told_before_the_board_without_it() {
    local("", &["a1", "h8", "b1"]).shows(&[
        " 1 [X] .  .",
        concat!(
            "Player 1 plays b1.\n",
            "Player 1 made an even cluster of 2, which is cleared: a1, b1.\n",
            "    a  b  c  d  e  f  g  h\n",
            " 1  . [.] .",
        ),
        "Player 1 = 0 Player 2 = 1",
    ]);
}

#[test]
fn an_offer_to_end_is_declined_and_then_accepted() {
    local("--name Ada", &["d4", "end", "decline", "a1", "f6", "end", "accept"]).shows(&[
        "Player 2 offers to end the game and count.",
        "Ada declines the offer to end.",
        "Ada, accept or decline? accept",
        "Congratulations to Ada, who wins 2 to 1!",
    ]);
}

#[test]
fn resigning_loses_even_when_ahead() {
    local("", &["a1", "h8", "c1", "h7", "resign"]).shows(&[
        "Player 1 = 2 Player 2 = 0",
        "Player 1 resigned.",
        "Congratulations to Player 2",
    ]);
}

#[test]
fn equal_counts_are_a_draw() {
    local("", &["a1", "h8", "end", "accept"]).shows(&["It is a draw, 1 each."]).lacks("Congratulations");
}

#[test]
fn the_turn_limit_ends_the_game_and_counts() {
    local("--turns 2", &["a1", "h8", "c1", "h7", "e1"])
        .shows(&[
            "Turn 1 of 2",
            "Turn 2 of 2",
            "That was the last turn.",
            "Congratulations to Player 1, who wins 2 to 0!",
        ])
        .lacks("e1")
        .lacks("resume");
}

#[test]
fn help_fits_one_screen_with_the_next_prompt() {
    for (game, rule) in [("odd-clusters", "cluster"), ("othello-15", "flip"), ("othello-8", "flip")] {
        let output = local(&format!("--game {game}"), &["help", "quit"]);
        output.shows(&[": help\n", rule, "board", "end", "accept", "resign", "save FILE", "quit"]);
        let screen = output.split_once(": help\n").unwrap().1.split_once(": quit\n").unwrap().0;
        assert!(screen.lines().count() <= 24, "{screen}");
        assert!(screen.lines().all(|line| line.chars().count() <= 80), "{screen}");
    }
}

#[test]
fn a_seed_repeats_the_computers_moves_even_across_a_resume() {
    let replies = ["Computer plays g1.", "Computer plays b4.", "Computer plays d1."];
    let home = Home::new();
    home.run("play --seed 7", &["a1", "h8", "a8"]).success().shows(&replies);
    home.run("play --seed 7", &["a1"]).success().shows(&replies[..1]);
    home.run("resume", &["h8", "a8"]).success().shows(&replies[1..]);
    home.run("play --seed 8", &["a1"]).success().shows(&["Computer plays"]).lacks(replies[0]);
}

#[test]
fn first_chooses_who_opens() {
    let opening = |options: &str| Home::new().run(&format!("play --name Ada {options}"), &[]).success();
    opening("--first me").shows(&["Player 1: Ada (you)", "Ada, what is your move?"]).lacks("Computer plays");
    opening("--first opponent").shows(&["Player 2: Ada (you)", "Computer plays", "Ada, what is your move?"]);
    let toss = |seed: u8| opening(&format!("--first random --seed {seed}")).contains("Player 1: Ada");
    let first = toss(0);
    assert_eq!(toss(0), first);
    assert!((1..20).any(|seed| toss(seed) != first));
}

#[test]
fn a_pipe_gets_ascii_and_no_escape_codes_whatever_the_terminal() {
    let home = Home::new();
    for game in ["odd-clusters", "othello-15"] {
        let mut command = home.command(&format!("play --vs local --game {game}"));
        let mut play = Process::start(command.env("TERM", "xterm-256color").env("LANG", "C.UTF-8"));
        play.type_line("6,7");
        let output = play.finish().success();
        assert!(output.shows(&[" plays "]).lacks("\x1b").is_ascii(), "{output}");
    }
}

#[test]
fn no_arguments_plays_the_computer_without_a_menu() {
    Home::new().run("", &["d4"]).success().shows(&["Odd Clusters, room ", "Computer plays"]).lacks("Choose");
}
