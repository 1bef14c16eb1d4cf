//! The trainer as its user runs it, on runs that take a second or two.

use std::path::Path;
use std::process::Command;

/// Runs the trainer in a folder, on this many threads. Returns what it wrote, or its error.
fn train(folder: &Path, threads: u8, arguments: &str) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_oddclusters-train"));
    command.current_dir(folder).env("RAYON_NUM_THREADS", threads.to_string()).args(arguments.split(' '));
    let output = command.output().expect("the trainer starts");
    let text = |bytes| String::from_utf8(bytes).expect("it writes text");
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

/// Each round's error on games that had not been fitted.
fn errors(progress: &str) -> Vec<f32> {
    let after_word = progress.split(": error ").skip(1);
    after_word.map(|rest| rest.split(' ').next().and_then(|number| number.parse().ok()).expect("a number")).collect()
}

#[test]
fn a_short_run_lowers_the_error_on_games_that_it_has_not_fitted() {
    for (game, games) in [("odd-clusters", 150), ("othello-8", 400), ("othello-15", 60)] {
        let folder = tempfile::tempdir().unwrap();
        let learn = |run: &str, rounds: u8| {
            let arguments =
                format!("learn {game} {run} --rounds {rounds} --games {games} --depth 1 --exact 1 --lambda 95");
            errors(&train(folder.path(), 2, &arguments).unwrap())
        };
        let trained = learn("long", 4)[3];
        // A run that finds its first round's games already played measures untrained weights on them.
        let games_file = |run: &str, round: u8| folder.path().join(format!("{run}/{game}/games-0000{round}"));
        std::fs::create_dir_all(folder.path().join("new").join(game)).unwrap();
        std::fs::copy(games_file("long", 4), games_file("new", 1)).unwrap();
        let untrained = learn("new", 1)[0];
        assert!(trained < 0.9 * untrained, "{game}: {trained} against {untrained}");
    }
}

#[test]
fn a_seed_gives_the_same_weights_on_any_number_of_threads_and_across_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let learn = |threads, run: &str, rounds: u8, seed: u8| {
        let arguments =
            format!("learn odd-clusters {run} --rounds {rounds} --seed {seed} --games 20 --depth 1 --exact 1");
        train(folder.path(), threads, &arguments).unwrap();
        std::fs::read(folder.path().join(run).join("odd-clusters/weights.bin")).unwrap()
    };
    let unbroken = learn(1, "unbroken", 3, 1);
    assert!(learn(3, "resumed", 2, 1) != unbroken);
    assert!(learn(2, "resumed", 3, 1) == unbroken);
    assert!(learn(1, "reseeded", 3, 2) != unbroken);
}

#[test]
fn the_weights_that_are_built_in_beat_untrained_ones() {
    let folder = tempfile::tempdir().unwrap();
    train(folder.path(), 1, "learn odd-clusters . --rounds 1 --games 1 --exact 1").unwrap();
    let arguments =
        "match odd-clusters --turns 32 --weights odd-clusters/weights.bin --against master --pairs 3 --cut 9000";
    let result = train(folder.path(), 2, arguments).unwrap();
    assert!(result.starts_with("0–6–0: 0.0% (0% to 39%)"), "{result}");
}

#[test]
fn a_damaged_or_foreign_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let learn = || train(folder.path(), 1, "learn odd-clusters . --rounds 1 --games 1 --exact 1");
    learn().unwrap();
    let foreign = train(folder.path(), 1, "match othello-8 --weights odd-clusters/weights.bin").unwrap_err();
    assert!(foreign.contains("bytes, and this game's take"), "{foreign}");
    std::fs::write(folder.path().join("odd-clusters/checkpoint"), [1, 2]).unwrap();
    assert!(learn().unwrap_err().contains("checkpoint is damaged"));
}
