//! Classic Othello at the prompt, and its one-line transcripts.

use crate::harness::Home;

#[test]
fn a_transcript_replaces_only_a_transcript() {
    let home = Home::new();
    home.write("notes.txt", "f5 is the only opening\n");
    let lines =
        ["f5", "transcript t.txt", "save g.pgn", "d6", "transcript t.txt", "transcript notes.txt", "transcript g.pgn"];
    home.run("play --vs local --game othello-8", &lines).success().shows(&["notes.txt exists", "g.pgn exists"]);
    assert_eq!([home.read("t.txt"), home.read("notes.txt")], ["f5d6\n", "f5 is the only opening\n"]);
    assert_eq!(&*home.run("replay g.pgn --transcript", &[]).success(), "f5\n");
    home.run("play --vs local", &["d4", "transcript o.txt", "save o.pgn"]).success().shows(&["no transcript form"]);
    home.run("replay o.pgn --transcript", &[]).failure(1).shows(&["only classic Othello"]);
}

#[test]
fn a_finished_game_goes_on_from_any_move() {
    let home = Home::new();
    let wipeout = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];
    home.write("game.txt", wipeout.concat());
    let output = home.run("load game.txt --vs local --at 8", &["c5"]).success();
    output.shows(&["Neither player can move.", "Congratulations to Player 1"]).lacks("had ended");
    home.run("load game.txt --at 10", &[]).failure(1).shows(&["from 0 to 9"]);
}

#[test]
fn a_pass_is_told() {
    let moves = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"];
    let output = Home::new().run("play --vs local --game othello-8", &moves).success();
    output.shows(&["plays c1.", "Player 1 has no legal move, and passes.", "Player 2, what is your move?"]);
}

#[test]
fn black_and_white_are_letters_at_any_terminal() {
    let home = Home::new();
    home.terminal("play --plain --game othello-8").expect("Square:").shows(&["X", "black", "O", "white"]).lacks("●");
}

#[test]
fn a_long_run_of_blanks_is_not_read_again_for_each_word_or_tag() {
    // Each of these would take far longer than the harness waits.
    let (home, blanks) = (Home::new(), " ".repeat(1 << 20));
    for (text, fault) in [
        (format!("f5d6\nc3 {}{blanks}", "1-1 ".repeat(1 << 18)), "1-1 is not a move."),
        (format!("[Game \"{blanks}\"]{}", "[Game]".repeat(1 << 18)), "at most 200 tags"),
    ] {
        home.write("padded.txt", text);
        home.run("replay padded.txt --json", &[]).failure(1).shows(&[fault]);
    }
}
