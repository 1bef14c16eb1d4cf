//! `arena`: matches with no server.

use rustix::process::Signal;

use super::{FAULTS, FIRST_LEGAL, engine, home_with, make_gate, meet_at_gate, spawn};
use crate::harness::Home;

#[test]
fn a_seed_repeats_a_match_whose_pairs_share_an_opening_with_the_colours_swapped() {
    let home = Home::new();
    let play = |options: &str| {
        let arguments = format!("arena easy random --games 4 --game othello-8 --save games.pgn {options}");
        let report = home.run(&arguments, &[]).success();
        report.shows(&["A: easy (", "ms a move", "B: random (", "wins ", "losses ", "draws ", "95% interval"]);
        home.read("games.pgn")
    };
    let games = play("--seed 1 --jobs 1");
    assert_eq!(games, play("--seed 1 --jobs 3"));
    assert_ne!(games, play("--seed 2"));
    let starting = |start| games.lines().filter(move |line| line.starts_with(start));
    let openings: Vec<_> = starting("1. ").map(|line| &line[..26]).collect();
    assert!(openings[0] == openings[1] && openings[1] != openings[2] && openings[2] == openings[3], "{games}");
    assert!(starting("[Player1").eq(["[Player1 \"A: easy\"]", "[Player1 \"B: random\"]"].repeat(2)), "{games}");
    assert_eq!(home.run("replay games.pgn --json", &[]).success().lines().count(), 4);
}

#[test]
fn a_game_with_no_end_is_counted_after_200_moves_without_warning() {
    let home = home_with(FIRST_LEGAL);
    for _ in 0..2 {
        let arena = spawn(&home, "arena 'sh bot.sh' random --games 1 --seed 1 --save games.pgn");
        arena.finish().success().shows(&["counted after 200 moves"]).lacks("forfeited");
    }
    let games = home.read("games.pgn");
    assert!(games.contains("100. ") && !games.contains("101. ") && !games.contains("Turns"), "{games}");
    assert!(home.read("states").lines().all(|state| state.contains("\"turns\":null")));
}

#[test]
fn a_faulty_program_forfeits_each_game() {
    let timed = FAULTS.map(|(script, message)| (script, message, 60.0));
    for (script, message, timeout) in timed.into_iter().chain([("wait", "hung", 0.1)]) {
        let home = home_with(script);
        let arena = spawn(&home, &format!("arena random 'sh bot.sh' --games 2 --jobs 1 --timeout {timeout}")).finish();
        arena.errors.shows(&["Game 1: B (sh bot.sh) forfeits", message, "Game 2: B", message]);
        arena.success().shows(&["forfeited 2", "wins 2, losses 0, draws 0", "at least -113"]);
    }
}

#[test]
fn an_engine_is_told_the_opening_and_may_not_pass_when_it_has_a_move() {
    let home = home_with(&engine("PASS"));
    let arena = spawn(&home, "arena 'gtp:sh bot.sh' random --games 1 --game othello-8").finish();
    arena.errors.shows(&["answered an illegal square: pass."]);
    arena.success().shows(&["losses 1", "at most"]);
    assert_eq!(home.read("orders").lines().filter(|order| order.starts_with("play ")).count(), 6);
}

#[test]
fn a_side_that_cannot_play_stops_the_match_before_it_starts() {
    for (side, message) in [
        ("exprt", "Or name a level: random, easy"),
        ("''", "has no command"),
        ("\"sh 'bot\"", "open quote"),
        ("gtp:cat", "plays only othello-8"),
    ] {
        Home::new().run(&format!("arena random {side} --games 2"), &[]).failure(1).shows(&[message]);
    }
}

#[test]
fn saving_destroys_nothing_but_saved_games() {
    let home = Home::new();
    let save = |file: &str| home.run(&format!("arena random random --games 2 --turns 2 --save {file}"), &[]);
    save("games.pgn").success();
    let games = home.read("games.pgn");
    for text in ["Buy milk.\n".to_owned(), format!("Notes\n\n{games}"), format!("{games}\n{{Notes}}\n")] {
        home.write("notes", &text);
        save("notes").failure(1).shows(&["notes exists"]);
        assert_eq!(home.read("notes"), text);
    }
    save(".").failure(1).shows(&["is not a file"]);
    save("nowhere/games.pgn").failure(1).shows(&["folder that does not exist"]);
}

#[test]
fn a_signal_kills_the_programs_and_keeps_the_finished_games() {
    for signal in [Signal::INT, Signal::TERM] {
        let home = home_with("trap '' INT TERM; read -r _; [ -e once ] || { : >once; exit; }; echo >gate; wait");
        make_gate(&home);
        let arena = spawn(&home, "arena random 'sh bot.sh' --games 9 --jobs 1 --save games.pgn");
        meet_at_gate(&home);
        arena.signal(signal);
        arena.finish().failure(1).shows(&["Stopped after 1 of 9 games."]);
        assert_eq!(home.run("replay games.pgn --json", &[]).success().lines().count(), 1);
    }
}

#[test]
#[ignore = "needs python3; .ci/run runs it"]
fn the_python_example_plays_every_game() {
    let home = Home::new();
    home.write("bot.py", include_str!("../../../examples/bot.py"));
    for game in ["odd-clusters", "othello-15", "othello-8"] {
        let arena = spawn(&home, &format!("arena 'python3 bot.py' random --games 2 --game {game}"));
        arena.finish().success().shows(&["ms a move"]).lacks("forfeited");
    }
}
