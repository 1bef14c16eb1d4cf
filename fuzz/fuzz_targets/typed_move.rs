//! The terminal client's parser of typed squares, on the board of every game.

#![no_main]

// The module is private to the client, and needs nothing else of it.
#[path = "../../client-cli/src/text/squares.rs"]
mod squares;

use oddclusters_engine::Kind;
use oddclusters_fuzz::assert_fit_to_show;
use oddclusters_protocol::{Description, Square};

use crate::squares::{SquareError, SquareInput};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = Kind::ALL[text.len() % Kind::ALL.len()].description();
    assert!(matches!(squares::parse(squares::example(&game), &game), Ok(SquareInput::Square(_))));

    let read = squares::parse(text, &game);
    assert_eq!(squares::parse(&format!(" {} ", text.to_ascii_uppercase()), &game), read);
    assert_eq!(squares::parse(&full_width(text), &game), read);
    match read {
        Ok(SquareInput::Square(square)) => assert_names(text, square, &game),
        Ok(SquareInput::Row(row)) => assert_names(&format!("{text} 1"), first_numbered(row, &game), &game),
        Err(SquareError::OffBoard(message)) => assert_fit_to_show(&message),
        Err(SquareError::Unrecognised) => {}
    }
    match squares::lone_column(text, &game) {
        Ok(column) => assert_names(&format!("{} {text}", game.rows[0]), Square::new(0, column), &game),
        Err(SquareError::OffBoard(message)) => assert_fit_to_show(&message),
        Err(SquareError::Unrecognised) => {}
    }
});

/// The square is on the board, and the text means just what the square's own name does.
fn assert_names(text: &str, square: Square, game: &Description) {
    let name = game.name(square).expect("a square of the board");
    for spelling in [text, &name] {
        assert_eq!(squares::parse(spelling, game), Ok(SquareInput::Square(square)), "{spelling:?}");
    }
}

/// The square of a row whose column is typed as `1`.
fn first_numbered(row: u8, game: &Description) -> Square {
    Square::new(row, u8::from(!game.is_lettered()))
}

/// The text as an East Asian keyboard types it.
fn full_width(text: &str) -> String {
    let widen = |c: char| char::from_u32(u32::from(c) + 0xfee0).filter(|_| c.is_ascii_graphic()).unwrap_or(c);
    text.chars().map(widen).collect()
}
