//! The terminal client's parser of typed squares, on the board of every game.

#![no_main]

// The module is private to the client, and needs nothing else of it.
#[path = "../../client-cli/src/typed.rs"]
mod typed;

use oddclusters_engine::Kind;
use oddclusters_fuzz::assert_fit_to_show;
use oddclusters_protocol::{Description, Square};

use crate::typed::Typed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let game = Kind::ALL[text.len() % Kind::ALL.len()].description();
    assert!(matches!(typed::square(typed::example(&game), &game), Some(Ok(Typed::Square(_)))));

    let read = typed::square(text, &game);
    assert_eq!(typed::square(&format!(" {} ", text.to_ascii_uppercase()), &game), read);
    assert_eq!(typed::square(&full_width(text), &game), read);
    match read {
        Some(Ok(Typed::Square(square))) => assert_names(text, square, &game),
        Some(Ok(Typed::Row(row))) => assert_names(&format!("{text} 1"), first_numbered(row, &game), &game),
        Some(Err(message)) => assert_fit_to_show(&message),
        None => {}
    }
    match typed::lone_column(text, &game) {
        Some(Ok(column)) => assert_names(&format!("{} {text}", game.rows[0]), Square::new(0, column), &game),
        Some(Err(message)) => assert_fit_to_show(&message),
        None => {}
    }
});

/// The square is on the board, and the text means just what the square's own name does.
fn assert_names(text: &str, square: Square, game: &Description) {
    let name = game.name(square).expect("a square of the board");
    for spelling in [text, &name] {
        assert_eq!(typed::square(spelling, game), Some(Ok(Typed::Square(square))), "{spelling:?}");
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
