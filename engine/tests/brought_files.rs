//! What people bring from other programs: positions, SGF, annotated PGN, and transcripts with words around them.

use oddclusters_engine::Record;
use oddclusters_protocol::{Outcome, Reason, Seat};

/// Each game's transcript, or its fault.
fn read(text: &str) -> Vec<String> {
    Record::read(text, None)
        .map(|game| game.map_or_else(|fault| fault.to_string(), |it| it.transcript().expect("Othello")))
        .collect()
}

#[track_caller]
fn only(text: &str) -> Record {
    let [game] = <[_; 1]>::try_from(Record::read(text, None).collect::<Vec<_>>()).expect("one game");
    game.unwrap_or_else(|fault| panic!("{text}: {fault}"))
}

#[track_caller]
fn assert_fault(text: &str, start: &str) {
    assert!(read(text).first().is_some_and(|fault| fault.starts_with(start)), "{text}: {:?}", read(text));
}

/// The usual start with a black disc on a1, as 64 characters.
fn handicap() -> String {
    format!("X{}OX------XO{}", "-".repeat(26), "-".repeat(27))
}

#[test]
fn words_around_a_transcript_are_dropped() {
    for text in [
        "Round 2: f5d6c3d3c4",
        "Joe123 v Bo  f5 d6 c3 d3 c4",
        "第3局：Ｆ５Ｄ６Ｃ３Ｄ３Ｃ４",
        "f5d6c3d3c4   Tiger / Main line",
        "f5 d6 c3 d3 c4 Tiger",
        "f5 d6 c3 d3 c4 -12",
        "f5d6c3d3c4 4",
        "id,winner,moves\n1,1,f5d6c3d3c4",
        "7;-1;\"f5d6c3d3c4\";33;31",
        "12\tAda\tf5d6c3d3c4\t1\t2",
        "https://board.example/view?kifu=f5d6c3d3c4&size=30",
        "See https://board.example/#f5d6c3d3c4.",
        "(f5d6c3d3c4)",
        "+f5-d6+c3-d3+c4: +04 10",
        "f5d6/c3d3/\nc4",
        "Sent from my phone (v2)\nDate: Sat 10:15\n\nMoves: f5d6c3d3c4\n\nBo (B) 33:31 (W) Joe123\n33 - 31",
        "Game 1: f5 d6 (f6 e6) c3 {or c5, (they say} d3 (f4\n(g5) f6) c4",
        "f5 d6 c3 d3 c4 # not g5 c6 c5 f4",
        "A study of f5 d6\nf5d6c3d3c4",
    ] {
        assert_eq!(read(text), ["f5d6c3d3c4"], "{text}");
    }
    assert_eq!(read("Tiger: f5d6c3\nf5f6 Diagonal\n3,f5f4"), ["f5d6c3", "f5f6", "f5f4"]);
}

#[test]
fn a_mistyped_move_is_a_fault_in_its_place_and_never_the_end() {
    for (text, fault) in [
        ("Round 2: f5d6c3a8c4", "move 4: a8 flips nothing."),
        ("Round 2: f5d6c3dd3c4f4 Tiger", "move 4: dd3c4f4 is not a move."),
        ("Round 2: g5d6c3d3", "move 1: g5 flips nothing."),
        ("f5d6c3d", "move 4: d is not a move."),
        ("f5d6c3%3", "move 4: %3 is not a move."),
        ("f5d6c3x3 Tiger", "move 4: x3 is off the board."),
        ("f5d6c3 3d", "move 4: 3d is not a move."),
        ("f5 d6 c3 3", "move 4: 3 is not a move."),
        ("f5 d6 c3 dd", "move 4: dd is not a move."),
        ("f5 d6 c3 oops d3 c4", "move 4: oops is not a move."),
        ("f5 d6\ncc d3 c4 f4 c5", "move 3: cc is not a move."),
        ("f5\nd6\nc", "move 3: c is not a move."),
        ("f5 d6 c3 (c4 d3", "line 1: A variation opens with ( and never closes."),
    ] {
        assert_fault(text, fault);
    }
}

#[test]
fn no_wrong_missing_or_doubled_key_in_the_last_move_goes_unnoticed() {
    let texts = ["", " ", ",", ", ", "-", "\n"].map(|between| ["f5", "d6", "c3", "d3", ""].join(between));
    for before in texts.iter().map(String::as_str).chain(["1. f5 d6 2. c3 d3 3. ", "1. f5 d6\n2. c3 d3\n3. "]) {
        for typo in ["c", "4", "cc4", "c44", "x4", "c9", "cx", "c=", "&4", "/4", "04", "4c"] {
            let games = read(&format!("Round 2: {before}{typo}"));
            assert!(games.iter().any(|game| game.contains(':')), "{before}{typo}: {games:?}");
        }
    }
}

#[test]
fn a_position_is_read_alone_or_before_moves_and_survives_a_save() {
    let board = handicap();
    let rows: Vec<_> = board.as_bytes().chunks(8).map(|row| str::from_utf8(row).expect("ASCII")).collect();
    let expected = format!("{board} X;f5d6");
    for text in [
        expected.clone(),
        format!("Handicap\n{board} X\nf5d6\n"),
        format!("{}x F5 D6 Opening", board.to_lowercase().replace('-', ".")),
        format!("{}\r\nBlack to move\r\nf5 d6", rows.join("\r\n")),
        format!("[Black \"Ada\"]\n{board} X\n1. f5 d6"),
        format!("[FEN \"{board} X\"] f5 d6"),
        "[SetUp \"1\"][FEN \"8/8/8/3pP3/3Pp3/8/8/p7 b - - 0 1\"] f5 d6".to_owned(),
        format!("(;GM[Othello]TY[0]BO[8 {} *]B[f5]W[d6];)", rows.join(" ").replace('X', "*")),
        "(;GM[2]AB[aa];B[fe];W[df])".to_owned(),
    ] {
        assert_eq!(read(&text), [expected.as_str()], "{text}");
        assert_eq!(read(&only(&text).to_string()), [expected.as_str()], "{text}");
    }
    assert_eq!(
        read(&format!("{board} O; F4:+2; D6:-4;\n{board} X % a remark")),
        ["O;", "X;"].map(|side| format!("{board} {side}"))
    );
    assert_eq!(read(&format!("{board} X\n").repeat(5)), vec![format!("{board} X;"); 5]);
    let wiped_out = format!("{} X;", "O".repeat(64));
    assert_eq!(read(&wiped_out), [wiped_out]);
    assert_eq!(read(&format!("Games\n{}\nf5d6", "-".repeat(70))), ["f5d6"]);
}

#[test]
fn a_position_that_is_incomplete_or_forbidden_is_refused_with_the_reason() {
    let board = handicap();
    let start = |game: &str, rows: &[&str], side: usize| {
        let row = |index| format!("{:.<side$}", rows.get(index).copied().unwrap_or_default());
        format!("[Game \"{game}\"][Start \"{} o\"]", (0..side).map(row).collect::<Vec<_>>().join("/"))
    };
    let centre = ["", "", "", "", "", "", "", ".......x"];
    for (text, fault) in [
        (format!("{board}\nf5d6"), "Start tag: After exactly one character for each square"),
        (format!("{board}X O\nf5d6"), "Start tag: After exactly one character for each square"),
        (
            format!("{} X", board.replacen("OX", "-X", 1)),
            "Start tag: d4 is empty, but the four centre squares never are.",
        ),
        (start("odd-clusters", &["xxx..oo"], 8), "Start tag: f1 is in a cluster of even size"),
        (start("odd-clusters", &centre, 15), "Start tag: Odd Clusters is played on a board of 8×8."),
        (start("othello-15", &["x"], 15), "Start tag: 7,7 is empty"),
        (start("othello-15", &[&["o"], &centre[1..]].concat(), 15), "Start tag: 0,0 is cut off from the centre"),
    ] {
        assert_fault(&text, fault);
    }
    assert_ne!(only(&start("odd-clusters", &["x"], 8)).game, only(&start("odd-clusters", &["o"], 8)).game);
    assert_eq!(only(&start("othello-15", &centre, 15)).game.own_start(), None);
}

#[test]
fn pgn_keeps_its_tags_and_skips_what_is_not_the_main_line() {
    let tags = "[Event \"Club night\"]\n[Date \"2025.03.01\"]\n[Round \"2\"]\n";
    let record = only(&format!(
        "{tags}[Clock \"W/0:05:00\"][Variant \"Standard\"]\n1. f5 $1 (1. d3 {{:)}} (1. c4)) 1... d6?! $14 *"
    ));
    assert_eq!((record.transcript().expect("Othello").as_str(), record.clock), ("f5d6", None));
    assert!(record.to_string().starts_with(&format!("[Game \"othello-8\"]\n{tags}[Player1")), "{record}");
    assert_fault("[Variant \"Anti-Othello\"] f5 d6", "Variant tag: This is anti-Othello");
}

#[test]
fn an_adjourned_game_has_no_winner() {
    assert_eq!(only("(;GM[Othello]RE[+12.00:l]B[f5];)").result, None);
}

#[test]
fn sgf_is_read_as_othello_programs_write_it() {
    for text in [
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]B[d3];W[c3];B[b3];W[b2];B[f5];W[a3];B[a1];W[c1];B[PA];W[e3];)",
        "(;GM[2]\nC[a [b\\] (;B[c]\n;B[dc];W[cc](;B[bc];W[bb];B[fe];W[ac];B[aa];W[ca];B[tt];W[ec])(;B[cd]))",
        "(;gm[2];b[dc];w[cc];b[bc];w[bb];b[fe];w[ac];b[aa];w[ca];b[];w[ec])",
    ] {
        assert_eq!(read(text), ["d3c3b3b2f5a3a1c1e3"], "{text}");
    }
    let record = only("(;GM[2]PB[\\ A \\] B]DT[2025-03-01]RE[W+Resign];B[f5])");
    assert_eq!((record.names[0].as_deref(), record.tag("Date")), (Some("A ] B"), Some("2025-03-01")));
    assert_eq!(record.result, Some(Outcome::new(Some(Seat::Second), Reason::Resigned)));
}

#[test]
fn sgf_that_cannot_be_played_is_refused_and_hides_no_other() {
    let good = "(;GM[2]SZ[8];B[f5];W[d6])\n";
    for (from, to, fault) in [
        ("GM[2]", "GM[1]", "GM tag: \"1\" is another game."),
        ("SZ[8]", "SZ[10]", "SZ tag: \"10\" is another size."),
        ("W[d6]", "B[d6]", "move 2: d6 is played by Black, out of turn."),
        ("W[d6]", "AB[aa]", "AB tag: \"aa\" changes the board after a move"),
        (")", "", "end: The game is damaged"),
    ] {
        let games = read(&format!("{good}{}{good}", good.replace(from, to)));
        assert!(games.len() == 3 && games[1].starts_with(fault) && games[2] == "f5d6", "{games:?}");
    }
}

#[test]
fn a_position_counts_whatever_label_stands_before_it() {
    let position = format!("X{}OX{}XO{} X", "-".repeat(26), "-".repeat(6), "-".repeat(27));
    let plain = only(&format!("{position}\nf5d6"));
    assert_eq!(plain.last_state().score, [4, 3]);
    for form in ["Start: {}\nf5d6", "1. {}\nf5d6", "\"{}\"\nf5d6", "Handicap game {} f5d6", "7,{},f5d6"] {
        assert_eq!(only(&form.replace("{}", &position)).to_string(), plain.to_string(), "{form}");
    }
}

#[test]
fn a_link_keeps_its_game_among_other_words_and_other_links() {
    let link = "https://games.example/study#game=odd-clusters&moves=f5d6";
    for (form, count) in [("look: {}!", 1), ("[my game]({})", 1), ("{}\nand {}.", 2)] {
        let games = Record::read(&form.replace("{}", link), None).map(|game| game.unwrap().last_state().game);
        assert_eq!(games.collect::<Vec<_>>(), vec!["odd-clusters"; count], "{form}");
    }
    let stray = Record::read(&format!("{link}\nf5d6c3d3"), None).nth(1).unwrap().unwrap_err();
    assert!(stray.to_string().contains("stands beside a link"), "{stray}");
    assert_eq!(read(&format!("[Site \"{link}\"]\n\nf5 d6 c3")), ["f5d6c3"]);
}

#[test]
fn a_tag_of_any_name_is_kept_and_its_squares_are_no_moves() {
    let record = only("[Opening \"f5d6c3d3c4\"]\n\nf5 d6 c3");
    assert_eq!((record.transcript().as_deref(), record.tag("Opening")), (Some("f5d6c3"), Some("f5d6c3d3c4")));
}
