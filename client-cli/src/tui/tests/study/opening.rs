//! The ways to the board, and what it shows of the game as it was recorded.

use crossterm::event::KeyCode::{Down, End, Enter, Esc, Left};

use super::server::{judged, opened};
use crate::client::{ListedGame, Opened, Opening, Origin};
use crate::error::Error;
use crate::tui::message::{Effect, Message, OpenFor};
use crate::tui::tests::driver::Driver;
use crate::tui::tests::fixtures::{self, Saved, clusters};
use crate::tui::tests::gallery::typed;

/// The list of a file with games by Ada, by Cy, and by Ada again, and with one that cannot be read.
pub(super) fn file_of_games() -> Driver {
    let game = |first, second| Ok(Box::new(Saved::of(&clusters()).between([first, second])) as _);
    let games =
        vec![game("Ada", "Bob"), game("Cy", "Di"), game("Ed", "Adam"), Err("Ada's move 17 flips nothing.".into())];
    let mut driver = typed(Driver::new(), "v");
    driver.send(Message::SavedGames(
        Opened { games: ListedGame::all(games), origin: Origin::File, at: 0 },
        OpenFor::Study,
    ));
    driver
}

/// The board of a game that the player is still playing.
pub(super) fn live() -> Driver {
    let mut driver = Driver::playing();
    assert!(matches!(driver.keys("v")[..], [Effect::Review]));
    driver.send(Message::SavedGames(Saved::of(&clusters()).unfinished().of_the_room(), OpenFor::Study));
    driver
}

/// The text and the game's ID with which some effects open the board.
#[track_caller]
fn text_opened(effects: &[Effect]) -> (&str, Option<&str>) {
    match effects {
        [Effect::Study(Opening::Text { text, game: None })] => (text, None),
        [Effect::Study(Opening::Pasted { text, game })] => (text, Some(game)),
        _ => panic!("{effects:?}"),
    }
}

#[test]
fn a_pasted_game_keeps_its_lines_and_on_a_board_is_taken_for_that_boards_game() {
    let paste = || Message::Paste("[Black \"Ada\"]\rf5d6\r".into());
    for keys in ["v", "vp"] {
        assert_eq!(text_opened(&typed(Driver::new(), keys).send(paste())), ("[Black \"Ada\"]\nf5d6", None));
    }
    assert_eq!(text_opened(&judged(&clusters()).send(paste())).1, Some("odd-clusters"));
    assert!(Driver::new().send(paste()).is_empty());
}

#[test]
fn a_line_that_cannot_be_opened_stays_to_be_mended() {
    let mut driver = typed(Driver::new(), "vp");
    assert!(driver.send(Message::Paste("f5d9".into())).is_empty());
    assert_eq!(text_opened(&driver.press(Enter)), ("f5d9", None));
    driver.send(Message::FileFailed(Error::Other("Move 2: the board has no row 9.".into())));
    driver.shows("f5d9");
    driver.shows("the board has no row 9");
}

#[test]
fn a_visitor_is_offered_no_file() {
    let mut driver = Driver::new();
    driver.app.has_files = false;
    driver.keys("v");
    driver.lacks("Open a file");
    driver.shows("Paste a game");
    driver.press(crossterm::event::KeyCode::Esc);
    assert!(matches!(&driver.keys("of5d6\n")[..], [Effect::Load(Opening::Text { text, .. })] if text == "f5d6"));
}

#[test]
fn a_files_list_is_searched_and_stays_open_behind_the_board() {
    let mut driver = typed(file_of_games(), "ADA winter");
    driver.shows("2 of 4 games");
    driver.lacks("Cy");
    driver.press(Down);
    assert!(driver.press(Enter).is_empty());
    assert_eq!(driver.study().recorded.name(oddclusters_protocol::Seat::Second), "Adam");
    assert!(driver.press(Esc).is_empty());
    driver.shows("2 of 4 games");
    driver.press(Esc);
    driver.click_on("flips nothing");
    driver.shows("go on");
}

#[test]
fn a_resignation_is_shown_as_recorded_and_its_position_can_still_be_tried() {
    let mut driver = judged(&clusters()).pressing(&[End]);
    driver.shows("Bob resigned. Ada won.");
    driver.shows("Winter Open, round 3, 2026.12.25");
    driver.lacks("Congratulations");
    driver = driver.asking("e3\n");
    driver.shows("Ada plays e3.");
}

#[test]
fn names_and_tags_cannot_drive_the_terminal() {
    let hostile = "\x1b]0;x\x07\u{9b}2J\u{202e}\n";
    let saved = || Saved::of(&clusters()).between([hostile; 2]).tagged(&[("Event", hostile), (hostile, hostile)]);
    let games = ListedGame::all(vec![Ok(Box::new(saved())), Err(hostile.into())]);
    let mut driver = Driver::new();
    driver.send(Message::SavedGames(Opened { games, origin: Origin::Text, at: 0 }, OpenFor::Study));
    for keys in ["", "\n", "n", "r", "b", "?"] {
        driver = driver.asking(keys);
        assert!(!driver.text().contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{:?}", driver.text());
    }
    driver = driver.pressing(&[Esc, Esc]).asking("i");
    driver.shows("Event");
    assert!(!driver.text().contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']), "{:?}", driver.text());
}

#[test]
fn a_game_that_is_still_being_played_can_only_be_stepped_through() {
    let mut driver = live();
    driver.press(Left);
    driver.shows("Move 5 of 6");
    assert!(driver.keys("e3\nspyro").is_empty() && driver.send(Message::Paste("f5".into())).is_empty());
    assert!(driver.questions().is_empty() && driver.app.dialog.is_none());
    driver.press(Esc);
    driver.shows("Your move");
}

#[test]
fn the_guide_opens_at_the_boards_game_and_returns_to_it() {
    let mut driver = typed(opened(&fixtures::games()[2]), "\n??");
    driver.shows("How to play");
    driver.press(Esc);
    driver.shows("Move 1 of 6");
}
