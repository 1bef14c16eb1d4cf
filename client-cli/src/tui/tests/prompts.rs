//! Typing a line: editing it, completing a file's name, and mending a typo.

use std::path::Path;

use crossterm::event::KeyCode::{self, Delete, Esc, Home, Left, Tab};
use crossterm::event::{KeyEvent, KeyModifiers};

use super::driver::Driver;
use crate::client::Completion;
use crate::error::Error;
use crate::tui::message::{Effect, Message};

/// Whether the effects are just to load this file.
fn loads(effects: &[Effect], file: &str) -> bool {
    matches!(effects, [Effect::Load(crate::client::Opening::File(source))] if source.file == Path::new(file))
}

#[test]
fn a_line_is_edited_anywhere_with_a_shells_keys() {
    let mut driver = Driver::new();
    driver.keys("owrong");
    driver.send(Message::Key(KeyEvent::new(KeyCode::Char('u'), KeyModifiers::CONTROL)));
    driver.keys("x漢.pn");
    driver.press(Left);
    driver.keys("g");
    driver.press(Home);
    driver.press(Delete);
    assert!(loads(&driver.keys("\n"), "漢.pgn"));
}

#[test]
fn tab_completes_unless_more_has_been_typed_meanwhile() {
    for (meanwhile, file) in [("", "game.pgn"), ("o", "go")] {
        let mut driver = Driver::new();
        driver.keys("og");
        assert!(matches!(&driver.press(Tab)[..], [Effect::Complete(typed)] if typed == "g"));
        driver.keys(meanwhile);
        let names = vec!["game.pgn".into()];
        driver.send(Message::Completed(Completion { typed: "g".into(), completed: "game.pgn".into(), names }));
        assert!(loads(&driver.keys("\n"), file));
    }
}

#[test]
fn a_prompt_keeps_its_text_after_a_typo() {
    let failure = || Error::Other("That does not exist.".into());
    let mut driver = Driver::new();
    driver.keys("ogame.pg\n");
    driver.send(Message::FileFailed(failure()));
    driver.shows("That does not exist.");
    assert!(loads(&driver.keys("n\n"), "game.pgn"));

    let mut driver = Driver::new();
    let Some(Effect::Enter(request)) = driver.keys("iK7QM-2XPD\n").pop() else { panic!("no room is joined") };
    driver.send(Message::EnterFailed(request.into(), failure()));
    driver.shows("K7QM-2XPD");
}

#[test]
fn reading_a_file_can_be_given_up() {
    let mut driver = Driver::new();
    driver.keys("olarge.pgn\n");
    driver.shows("Opening it…");
    assert!(matches!(driver.press(Esc)[..], [Effect::Leave, ..]));
}
