//! Saved games: what is written, and what is read.

use oddclusters_engine::{Game, GameFile, Kind, Record, random_move};
use oddclusters_protocol::{Create, Event, Level, Name, Outcome, PlayerKind, Reason, Seat, Square, Status};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    GameFile::new(bytes.as_ref().to_vec()).games(None).map(|game| game.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn only(bytes: impl AsRef<[u8]>) -> Record {
    let [game] = <[_; 1]>::try_from(read(bytes)).expect("one game");
    game.expect("a readable game")
}

fn random_game(kind: Kind, seed: u64, moves: usize) -> Game {
    let (mut game, mut rng) = (Game::new(kind, None), Xoshiro256PlusPlus::seed_from_u64(seed));
    while game.moves().len() < moves && game.outcome().is_none() {
        game.play(random_move(game.position(), &mut rng).expect("a move")).expect("a legal move");
    }
    game
}

fn clean() -> &'static str {
    "[Game \"odd-clusters\"]\n[Player1 \"Zoë\"]\n[Player2 \"Player 2\"]\n\n1. d4 e5 2. d5 a1\n"
}

#[test]
fn every_tag_is_written_in_its_literal_form_and_read_back() {
    let mut record = only("[Game \"othello\"][Turns \"9\"] 6,7 6,8 5,8");
    record.names = [Some(r#"A "B" [C] \"#.into()), Some("Computer".into())];
    record.kinds = [Some(PlayerKind::Human), Some(PlayerKind::Computer)];
    (record.seat, record.level) = (Some(Seat::First), Some(Level::Random));
    record.clock = "5+3".parse().ok();
    record.result = Some(Outcome::new(Some(Seat::Second), Reason::Resigned));
    let literal = r#"[Game "othello-15"]
[Player1 "A \"B\" [C] \\"]
[Player2 "Computer"]
[Kind1 "human"]
[Kind2 "computer"]
[Seat "0"]
[Level "random"]
[Turns "9"]
[Clock "5+3"]
[Result "0-1"]
[Termination "resigned"]

1. 6,7 6,8 2. 5,8
"#;
    assert_eq!(record.to_string(), literal);
    assert_eq!(only(literal).to_string(), literal);
}

#[test]
fn every_level_is_written_and_read_back() {
    let mut record = only(clean());
    for (&level, word) in Level::ALL.iter().zip(["random", "easy", "medium", "hard", "expert", "master"]) {
        record.level = Some(level);
        assert!(record.to_string().contains(&format!("[Level \"{word}\"]")));
        assert_eq!(only(record.to_string()).level, Some(level));
    }
}

#[test]
fn a_file_is_read_as_people_save_it() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    let text = |from: &str, to: &str| clean().replace(from, to).into_bytes();
    for variant in [
        format!("\u{feff}{}", clean()).into_bytes(),
        utf16(&format!("\u{feff}{}", clean()), u16::to_le_bytes),
        utf16(clean(), u16::to_be_bytes),
        clean().chars().map(|latin1| latin1 as u8).collect(),
        text("\n", "\r\n"),
        text("\n", "\r"),
        text("\n", " \t\n\n"),
        text("\n", " "),
        text("[Game \"odd-clusters\"]", "My best game!\n\n[ GAME  \u{201c}Odd Clusters\u{201d} ]\n[Site \"\"]"),
        text("[Game \"odd-clusters\"]", "# notes [a]\n; more\n% and more\n[game odd-clusters]"),
        text("1. d4 e5 2. d5 a1", "D4 E5 D5 A1"),
        text("1. d4 e5 2. d5 a1", "d4e5d5a1 *"),
        text("1. d4 e5 2. d5 a1", "1.d4, 1... e5!\u{a0}2) d5 - a1 0-2"),
        text("1. d4 e5 2. d5 a1", "d4 {a [fine]\nmove, not h8} e5 ; or b2\nd5; oops\n1,1 // h1"),
    ] {
        assert_eq!(only(&variant).to_string(), clean(), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, message) in [
        ("[Game \"odd-clusters\"] 1. d4 e5 2. e5", "move 3: e5 is taken."),
        ("[Game \"odd-clusters\"] d4 j9", "move 2: j9 is off the board."),
        ("[Game \"odd-clusters\"] d4 e", "move 2: e is not a move. Write one as d3."),
        ("[Game \"odd-clusters\"] d4 \x1b[2J", "line 1: [2J is not a tag. Write one as [Name \"value\"]."),
        ("[Game \"odd-clusters\"] d4 \x1bc", "move 2: \u{fffd}c is not a move. Write one as d3."),
        ("[Game \"othello\"] 0,0", "move 1: 0,0 touches no stone."),
        ("[Game \"othello\"] 6 7", "move 1: 6 is not a move. Write one as 6,7."),
        ("[Game \"othello\"] 6-7 6-8", "move 1: 6-7 is not a move. Write one as 6,7."),
        ("[Game \"odd-clusters\"][Turns \"1\"] a1 b2 c3", "move 3: c3 comes after the end of the game."),
        ("[Game \"odd-clusters\"][Turns \"0\"]", "Turns tag: \"0\" is not a number from 1."),
        ("[Game \"odd-clusters\"]\r\n\r\nd4 {oh", "line 3: A comment opens with { and never closes. Add the }."),
        ("[Game \"odd-clusters\"]\nd4;e5", "line 2: A ; starts a comment, but a move follows it."),
        ("[Game \"chess\"] e4", "Game tag: No game is called \"chess\"."),
        ("d4 e5", "move 1: d4 is taken. With no Game tag, this was read as classic Othello."),
        ("[Event \"x\"]", "Game tag: There is none, and no move."),
        ("[Game \"odd-clusters\"] d4 pass", "move 2: pass is a pass, but Player 2 has a move."),
        ("[Game \"odd-clusters\"][Clock \"soon\"]", "Clock tag: \"soon\" is not minutes and seconds"),
        ("[FEN \"8/8\"] f5", "FEN tag: This is not a position."),
        ("A title\n[Game \"odd-clusters\nd3", "line 2: [Game \"odd-clusters is not a tag."),
    ] {
        let fault = read(text).remove(0).unwrap_err();
        assert!(fault.starts_with(message), "{text}: {fault}");
    }
}

#[test]
fn one_bad_game_hides_no_other() {
    let games = read(format!("[Game \"othello\"]\n{0}[Game \"othello\"]\n0,0\n\u{feff}{0}", clean()));
    let lengths: Vec<_> = games.iter().map(|game| game.as_ref().ok().map(|record| record.game.moves().len())).collect();
    assert_eq!(lengths, [Some(0), Some(4), None, Some(4)]);
}

#[test]
fn the_game_tag_outranks_the_fallback() {
    let kind = |text| Record::read(text, "othello".parse().ok()).next().unwrap().unwrap().game.kind().id();
    assert_eq!([kind("6,7"), kind(clean())], ["othello-15", "odd-clusters"]);
}

#[test]
fn any_move_of_a_record_can_be_shown() {
    let record = only(format!("[Termination \"agreed\"]{}", clean()));
    let [start, cleared, last] = [0, 3, 4].map(|moves| record.update_at(moves));
    assert_eq!((start.events, start.state.score), (vec![], [0, 0]));
    let squares = vec![Square::new(3, 3), Square::new(4, 3)];
    assert_eq!(
        (&cleared.events[1], cleared.state.status),
        (&Event::EvenCluster { seat: Seat::First, squares }, Status::Playing)
    );
    assert_eq!(last.state.result, Some(Outcome::new(Some(Seat::Second), Reason::Agreed)));
    assert_eq!(last.state, record.last_state());
}

#[test]
fn every_ending_that_the_moves_do_not_show_survives_a_save() {
    let (mut record, first) = (only(clean()), Some(Seat::First));
    for (winner, reason) in [
        (Some(Seat::Second), Reason::Agreed),
        (first, Reason::Resigned),
        (first, Reason::Timeout),
        (first, Reason::Abandoned),
        (None, Reason::Aborted),
    ] {
        record.result = Some(Outcome::new(winner, reason));
        assert_eq!(only(record.to_string()).result, record.result);
    }
}

#[test]
fn truncating_drops_the_result_only_with_a_move() {
    let mut record = only(format!("[Termination \"agreed\"]{}", clean()));
    for (kept, moves, is_over) in [(9, 4, true), (4, 4, true), (3, 3, false), (0, 0, false)] {
        record.truncate(kept);
        assert_eq!((record.game.moves().len(), record.result.is_some()), (moves, is_over));
    }
}

#[test]
fn the_longest_game_fits_in_a_record_and_loads() {
    let moves = "a1 h8 a2 h7 ".repeat(Game::MAX_MOVES / 4);
    let text = only(format!("[Game \"odd-clusters\"] {moves}")).to_string();
    assert!(text.len() < Create::MAX_RECORD_BYTES);
    assert_eq!(only(text).result, Some(Outcome::new(None, Reason::TurnLimit)));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_game_and_any_name_survive_a_save(
        kind in select(Kind::ALL),
        seed: u64,
        moves in 0..230usize,
        name in r#"([\[\]"\\{};#% “”]|\PC){1,40}"#.prop_filter_map("a name", |text| text.parse::<Name>().ok()),
    ) {
        let mut record = Record::new(random_game(kind, seed, moves));
        record.names[1] = Some(name.to_string()).filter(|name| !name.is_empty());
        let back = only(record.to_string());
        prop_assert_eq!((back.game.moves(), &back.names, back.result), (record.game.moves(), &record.names, record.result));
    }

    #[test]
    fn no_text_breaks_the_reader_or_puts_a_control_in_its_message(
        text in r#"(\[Game "othello"\]|\(;B\[|;\)|f5d6|pa|[\[\]"\\{};,.\r\n a-h0-9é-]|(?s:.)){0,60}"#,
    ) {
        for fault in read(text).into_iter().filter_map(Result::err) {
            prop_assert!(!fault.contains(char::is_control), "{:?}", fault);
        }
    }
}
