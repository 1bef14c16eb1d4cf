//! The properties that several targets assert.

use oddclusters_engine::{Record, RecordError};
use oddclusters_protocol::printable;

/// A message is one short sentence or a few, and cannot drive a terminal.
pub fn assert_fit_to_show(message: &str) {
    assert_eq!(message, printable(message));
    assert!(message.ends_with('.') && message.chars().count() < 400, "{message}");
}

/// A game that was read survives saving, and a fault is fit to show.
pub fn assert_sound(game: &Result<Record, RecordError>) {
    match game {
        Ok(record) => {
            assert_survives_saving(record);
            assert_survives_as_transcript(record);
            assert_eq!(record.update_at(usize::MAX).state, record.last_state());
        }
        Err(fault) => assert_fit_to_show(&fault.to_string()),
    }
}

/// However damaged a text is, the game `f5d6` at its end is still found.
pub fn assert_ends_with_good_game(text: &str) {
    let last = Record::read(text, None).last().expect("a last game");
    assert_eq!(last.map(|record| record.transcript()), Ok(Some("f5d6".to_owned())));
}

/// Our own format keeps everything that a record holds, but for the control characters in names.
fn assert_survives_saving(record: &Record) {
    let again = only_game(&record.to_string());
    let record = &Record { names: record.names.clone().map(|name| name.as_deref().map(printable)), ..record.clone() };
    assert_eq!(again.game.moves(), record.game.moves());
    assert_eq!(again.last_state(), record.last_state());
    let options = |record: &Record| (record.kinds, record.seat, record.level, record.clock, record.game.turns());
    assert_eq!(options(&again), options(record));
}

/// A transcript keeps the moves of classic Othello.
fn assert_survives_as_transcript(record: &Record) {
    if let Some(transcript) = record.transcript().filter(|transcript| !transcript.is_empty()) {
        assert_eq!(only_game(&transcript).game.moves(), record.game.moves());
    }
}

/// Reads a text that we wrote ourselves.
fn only_game(text: &str) -> Record {
    match &Record::read(text, None).collect::<Vec<_>>()[..] {
        [Ok(record)] => record.clone(),
        games => panic!("{text:?} reads as {games:?}"),
    }
}
