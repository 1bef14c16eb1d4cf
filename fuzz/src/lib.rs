//! The properties that several targets assert.

use oddclusters_engine::{Record, RecordError};
use oddclusters_protocol::printable;

/// Asserts that a message is a few short sentences at most, with no character that could control a terminal.
pub fn assert_fit_to_show(message: &str) {
    assert_eq!(message, printable(message));
    assert!(message.ends_with('.') && message.chars().count() < 400, "{message}");
}

/// Asserts that a game that was read can be saved and read again, or that its error is fit to show.
pub fn assert_sound(game: &Result<Record, RecordError>) {
    match game {
        Ok(record) => {
            assert_survives_saving(record);
            assert_survives_as_transcript(record);
            assert_eq!(only_game(&record.game.line_page(usize::MAX).link).game, record.game);
            assert_eq!(record.update_at(usize::MAX).state, record.last_state());
        }
        Err(fault) => assert_fit_to_show(&fault.to_string()),
    }
}

/// Asserts that the game `f5d6` at the end of a text is found, however damaged the text before it is.
pub fn assert_ends_with_good_game(text: &str) {
    let last = Record::read(text, None).last().expect("a last game");
    assert_eq!(last.map(|record| record.transcript()), Ok(Some("f5d6".to_owned())));
}

/// Asserts that our own format keeps everything that a record holds, except control characters in names.
fn assert_survives_saving(record: &Record) {
    let again = only_game(&record.to_string());
    let record = &Record { names: record.names.clone().map(|name| name.as_deref().map(printable)), ..record.clone() };
    assert_eq!(again.game.moves(), record.game.moves());
    assert_eq!(again.last_state(), record.last_state());
    assert_eq!(again.game.own_start(), record.game.own_start());
    let options = |record: &Record| (record.kinds, record.seat, record.level, record.clock, record.game.turns());
    assert_eq!(options(&again), options(record));
}

/// Asserts that a game of classic Othello has the same moves after it is written as a transcript and read again.
fn assert_survives_as_transcript(record: &Record) {
    if let Some(transcript) = record.transcript().filter(|transcript| !transcript.is_empty()) {
        assert_eq!(only_game(&transcript).game.moves(), record.game.moves());
    }
}

/// Reads a text that the engine wrote, which must hold exactly one game.
fn only_game(text: &str) -> Record {
    match &Record::read(text, None).collect::<Vec<_>>()[..] {
        [Ok(record)] => record.clone(),
        games => panic!("{text:?} reads as {games:?}"),
    }
}
