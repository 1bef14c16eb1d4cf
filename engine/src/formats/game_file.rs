//! A file of saved games in any format, which is found from its content.

use super::wthor::Wthor;
use super::{encoding, ggf, pgn};
use crate::games::Kind;
use crate::notation::RecordError;
use crate::play::Record;

/// A file's contents. Games are read from it one at a time, so it takes no more memory than the file.
#[derive(Debug)]
pub struct GameFile(Contents);

/// What the bytes turned out to be.
#[derive(Debug)]
enum Contents {
    Wthor(Wthor),
    Text(String),
    Binary,
}

impl GameFile {
    /// Recognises the format of a file's bytes. If they are no saved game, [`games`](Self::games) reports that.
    pub fn new(bytes: Vec<u8>) -> Self {
        match Wthor::new(bytes) {
            Ok(wthor) => Self(Contents::Wthor(wthor)),
            Err(bytes) => Self(encoding::decode(bytes).map_or(Contents::Binary, Contents::Text)),
        }
    }

    /// Every game, or why it cannot be read. `fallback` is the kind of game to assume where the text names none.
    pub fn games(&self, fallback: Option<Kind>) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
        match &self.0 {
            Contents::Wthor(wthor) => Box::new(wthor.games()),
            Contents::Text(text) => Record::read(text, fallback),
            Contents::Binary => Box::new(std::iter::once(Err(RecordError::not_a_game("start")))),
        }
    }
}

impl Record {
    /// Every game in a text of any format, or why it cannot be read. `fallback` is the kind of game to assume where
    /// there is no `Game` tag.
    pub fn read(text: &str, fallback: Option<Kind>) -> Box<dyn Iterator<Item = Result<Self, RecordError>> + Send + '_> {
        if ggf::is_ggf(text) { Box::new(ggf::games(text)) } else { Box::new(pgn::games(text, fallback)) }
    }
}
