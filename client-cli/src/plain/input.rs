//! What a typed line means during a game.

use std::path::PathBuf;

use oddclusters_protocol::{Description, Square};

use crate::save::typed_path;
use crate::typed::{self, Typed};

/// One line, understood.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Input {
    Blank,
    Place(Typed),
    Help,
    Board,
    End,
    Accept,
    Decline,
    Resign,
    Save(PathBuf),
    Quit,
}

impl Input {
    /// Reads a line. With `row` given, it may be just the column. The error says what to type instead.
    pub(super) fn parse(line: &str, row: Option<u8>, game: &Description) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Blank,
            ("help" | "?" | "rules", "") => Self::Help,
            ("board", "") => Self::Board,
            ("end", "") => Self::End,
            ("accept", "") => Self::Accept,
            ("decline", "") => Self::Decline,
            ("resign", "") => Self::Resign,
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("save", "") => return Err("Name the file too, as in: save my-game.pgn".into()),
            ("save", file) => Self::Save(typed_path(file)),
            _ => Self::Place(place(line, row, game)?),
        })
    }
}

/// A square or a row, in one line or as the second of two.
fn place(line: &str, row: Option<u8>, game: &Description) -> Result<Typed, String> {
    if let Some((row, column)) = row.zip(typed::lone_column(line, game)) {
        return Ok(Typed::Square(Square::new(row, column?)));
    }
    typed::square(line, game).unwrap_or_else(|| {
        Err(format!("\"{line:.30}\" is not a square or a command. Type one such as {}, or help.", typed::example(game)))
    })
}
