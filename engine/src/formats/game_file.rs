//! A file of saved games in any format, which is found from its content.

use std::sync::OnceLock;

use super::wthor::Wthor;
use super::{encoding, ggf, link, pgn, sgf};
use crate::games::Kind;
use crate::notation::{RecordError, surroundings};
use crate::play::Record;

/// A file's contents. Games are read from it one at a time, so it takes the memory of the file, and of one copy if
/// that has words around its transcripts.
#[derive(Debug)]
pub struct GameFile(Contents);

/// What the bytes turned out to be.
#[derive(Debug)]
enum Contents {
    Wthor(Wthor),
    /// The text, and then the same without its surroundings: as any game, and as one that may be classic Othello.
    Text(String, [OnceLock<Option<String>>; 2]),
    Binary,
}

impl GameFile {
    /// Recognises the format of a file's bytes. If they are no saved game, [`games`](Self::games) reports that.
    pub fn new(bytes: Vec<u8>) -> Self {
        match Wthor::new(bytes) {
            Ok(wthor) => Self(Contents::Wthor(wthor)),
            Err(bytes) => {
                Self(encoding::decode(bytes).map_or(Contents::Binary, |text| Contents::Text(text, Default::default())))
            }
        }
    }

    /// Takes a text that is known to be no binary file.
    pub fn from_text(text: String) -> Self {
        Self(Contents::Text(text, Default::default()))
    }

    /// Every game, or why it cannot be read. `fallback` is the kind of game to assume where the text names none.
    pub fn games(&self, fallback: Option<Kind>) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
        match &self.0 {
            Contents::Wthor(wthor) => Box::new(wthor.games()),
            Contents::Text(text, _) if ggf::is_ggf(text) => bracketed_games(text),
            Contents::Text(text, copies) => {
                if let Some(linked) = link::games(text) {
                    return Box::new(linked);
                }
                let may_be_classic = pgn::may_be_classic(fallback);
                let copy =
                    copies[usize::from(may_be_classic)].get_or_init(|| surroundings::strip(text, may_be_classic));
                Box::new(pgn::games(copy.as_ref().unwrap_or(text), fallback))
            }
            Contents::Binary => Box::new(std::iter::once(Err(RecordError::not_a_game("start")))),
        }
    }
}

/// Every game of a text in GGF or in SGF, which look alike.
fn bracketed_games(text: &str) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
    if sgf::is_sgf(text) { Box::new(sgf::games(text)) } else { Box::new(ggf::games(text)) }
}

impl Record {
    /// Every game of a short text, all read at once. [`GameFile`] reads them one at a time.
    pub fn read(text: &str, fallback: Option<Kind>) -> std::vec::IntoIter<Result<Self, RecordError>> {
        GameFile::from_text(text.to_owned()).games(fallback).collect::<Vec<_>>().into_iter()
    }
}
