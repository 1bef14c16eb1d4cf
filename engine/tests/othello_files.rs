//! The files that Othello players have: transcripts, PGN, GGF and `.wtb`.

use oddclusters_engine::{Game, GameFile, Kind, Record};
use oddclusters_protocol::{Outcome, Reason, Seat};

/// Each game's transcript, or its fault.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let shown = |record: Record| record.transcript().expect("classic Othello");
    GameFile::new(bytes.as_ref().to_vec()).games(None).map(|game| game.map_or_else(|e| e.to_string(), shown)).collect()
}

#[track_caller]
fn assert_reads(bytes: impl AsRef<[u8]>, expected: &[&str]) {
    let found = read(&bytes);
    let is_alike = |(found, expected): (&String, &&str)| {
        found == expected || expected.contains(':') && found.starts_with(expected)
    };
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(is_alike), "{found:?}, not {expected:?}");
}

fn first(text: &str) -> Record {
    Record::read(text, None).next().expect("a game").expect("a legal game")
}

/// Black passes before the last move.
fn with_a_pass() -> &'static str {
    "d3c3b3b2f5a3a1c1e3"
}

/// Black takes every disc.
fn wipeout() -> &'static str {
    "d3c3b3d2e1d6d7e3f4"
}

fn ggf(properties: &str) -> String {
    let board = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *";
    format!("1 (;GM[Othello]PB[Zoë]PW[Bo]TY[8]BO[{board}]{properties};)\n")
}

fn wtb(promised: u8, games: &[&[u8]]) -> Vec<u8> {
    let mut bytes = vec![20, 25, 1, 31, promised, 0, 0, 0, 0, 0, 0xe9, 7, 8, 0, 22, 0];
    for moves in games {
        bytes.extend([1, 0, 2, 0, 3, 0, 32, 32].iter().chain(*moves).chain(&[0; 60]).take(68));
    }
    bytes
}

#[test]
fn a_transcript_is_read_in_every_spelling() {
    for text in [
        "D3C3B3B2F5A3A1C1PAE3",
        "d3c3b3b2f5a3a1c1pse3",
        "D3 c3 B3 b2 F5 a3 A1 c1 pa e3",
        "d3 c3 b3 b2 f5 a3 a1 c1 Pass e3",
        "D3-C3-B3-B2-F5-A3-A1-C1-PA-E3",
        "1. d3 c3 2. b3 b2 3. f5 a3 4. a1 c1 5. -- e3 6-7",
        "1. D3 C3\r3. B3 B2\r5. F5 A3\r7. A1 C1\r9. E3",
        "Past games, 2024 [Q3]\n-----\n\nd3c3b3b2\r\nf5a3a1c1 {so\nfar}\n--\ne3\n",
        "d3\nc3\nb3\nb2\nf5\na3\na1\nc1\ne3",
    ] {
        assert_reads(text, &[with_a_pass()]);
    }
}

#[test]
fn a_written_pass_must_be_a_real_one() {
    assert_reads("f5 -- d6", &["move 2: -- is a pass, but Player 2 has a move."]);
    assert_reads("d3c3b3b2f5a3a1c1papae3", &["move 9: pa is a pass, but Player 2 has a move."]);
    assert_reads(format!("{}papa", wipeout()), &[wipeout()]);
}

#[test]
fn a_transcript_on_each_line_is_a_game_each() {
    assert_reads(format!("Openings\nf5d6c3\n{}\n\nf5f6 2-4\ne6f4", wipeout()), &["f5d6c3", wipeout(), "f5f6", "e6f4"]);
    assert_reads(
        "f5d6c3\na1b2\nf5f6\nf5d6a1\nff5d6c3d3c4",
        &["f5d6c3", "move 1: a1", "f5f6", "move 3: a1", "move 1: ff5"],
    );
    assert_reads("f5d6\nno\ngame\nf5f6 {oh\nf5f4", &["f5d6", "line 2: This is not", "line 4: A comment", "f5f4"]);
    assert_reads("f5d6\nf5f6\nno\ngame\nf5f4", &["f5d6", "f5f6", "line 3: This is not", "f5f4"]);
}

#[test]
fn lines_that_continue_a_game_are_that_game() {
    assert_reads("f5 f6\ne6 f4\ne3", &["f5f6e6f4e3"]);
    assert_reads("1. f5 f6\n2. e6 f4", &["f5f6e6f4"]);
    assert_reads("f5 d6\nc3 a1\nc4 f4", &["move 4: a1 flips nothing."]);
    assert_reads("f5f6\ne6f4", &["line 1: These lines may be one game, or one each."]);
}

#[test]
fn pgn_names_the_players_by_colour_and_a_time_control_of_its_own_is_no_clock() {
    let record = first("[Event \"?\"]\n[Black \"Zoë\"]\n[White \"?\"]\n[TimeControl \"120\"]\n1. F5 D6\n");
    assert_eq!((record.names, record.clock), ([Some("Zoë".into()), None], None));
}

#[test]
fn damage_to_one_game_of_pgn_stays_there() {
    let game = |moves: &str| format!("[Event \"x\"]\n[Black \"y\"]\n{moves}\n");
    let text = [game("f5 {oh"), game("d3 {fine}"), game(""), game("c4"), game("e6").replacen("\"]", "", 1)].concat();
    assert_reads(text, &["line 3: A comment", "d3", "Game tag: There is none", "c4", "line 13: [Event"]);
}

#[test]
fn the_winner_gets_the_empty_squares() {
    let text = first(wipeout()).to_string();
    assert!(text.contains("[Result \"64-0\"]\n[Termination \"no_moves\"]"), "{text}");
    assert_eq!(first(&text).result, Some(Outcome::new(Some(Seat::First), Reason::NoMoves)));
    assert!(first("[Termination \"agreed\"] f5 d6").to_string().contains("[Result \"32-32\"]"));
}

#[test]
fn only_classic_othello_has_a_transcript() {
    assert_eq!(Record::new(Game::new(Kind::ALL[0], None)).transcript(), None);
}

#[test]
fn ggf_is_read_however_it_was_saved() {
    let text = ggf("B[d3//0.01]W[C3/-2.5/1]B[b3]W[b2]B[f5]W[a3]B[a1]W[c1]B[PA]W[e3]").repeat(2);
    let utf16: Vec<u8> = format!("棋譜\n{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_reads(utf16, &[with_a_pass(); 2]);
    for text in [text.to_lowercase(), text.to_uppercase(), text.replace(']', " ]\r\n"), text.replace('\n', "")] {
        assert_reads(text, &[with_a_pass(); 2]);
    }
    let record = first(&ggf("RE[-64.00:r]B[d3]"));
    assert_eq!(record.names, [Some("Zoë".into()), Some("Bo".into())]);
    assert_eq!(record.result, Some(Outcome::new(Some(Seat::Second), Reason::Resigned)));
}

#[test]
fn ggf_that_cannot_be_played_is_refused_and_hides_no_other() {
    let good = ggf("B[f5]W[d6]B[c3]W[d3]");
    for (from, to, fault) in [
        ("---O*--- ---*O---", "---*O--- ---O*---", "move 1: f5 flips nothing."),
        (" *]", " O]", "move 1: f5 is played by Black, out of turn."),
        (" *]", "]", "BO tag: After exactly one character for each square"),
        ("TY[8]", "TY[10]", "TY tag: This game is on a board of size 10."),
        ("TY[8]", "TY[8a]", "TY tag: This is anti-Othello"),
        ("Othello", "Amazons", "GM tag: This is a game of Amazons."),
        ("W[d6]", "B[d6]", "move 2: d6 is played by Black, out of turn."),
        ("W[d6]", "W[pa]", "move 2: pa is a pass"),
        ("W[d6]", "W[d6//1", "end: The game is damaged"),
        (";)", "", "end: The game is damaged"),
        ("(;", "", "start: These moves have no (;"),
    ] {
        assert_reads(format!("{good}{}{good}", good.replace(from, to)), &["f5d6c3d3", fault, "f5d6c3d3"]);
    }
}

#[test]
fn wtb_is_read_game_by_game() {
    let file = wtb(4, &[&[56, 64, 33], &[56, 11], &[56, 0, 64], &[34]]);
    assert_reads(&file, &["f5d6c3", "move 2: a1 flips nothing.", "move 2: The byte 0 names no square.", "d3"]);
    assert_reads(&file[..100], &["f5d6c3", "header: It promises 4 games, but the file has 1"]);
}

#[test]
fn reading_a_long_file_holds_one_game_at_a_time() {
    let games = [ggf("B[f5]"), format!("{}\n", wipeout()), "[Black \"x\"]\nf5 {\n".to_owned()];
    for bytes in games.map(|game| game.repeat(250).into_bytes()).into_iter().chain([wtb(250, &[&[56u8][..]; 250])]) {
        let game_file = GameFile::new(bytes);
        let counted = allocation_counter::measure(|| assert_eq!(game_file.games(None).count(), 250));
        assert!(counted.bytes_max < 4096, "{counted:?}");
    }
}
