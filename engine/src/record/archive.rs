//! A file of saved games in any format, which is found from its content.

use super::wthor::Wthor;
use super::{Record, RecordError, encoding};
use crate::Kind;

/// A file's contents. Games are read from it one at a time, so it takes no more memory than the file.
#[derive(Debug)]
pub struct Archive(Contents);

/// What the bytes turned out to be.
#[derive(Debug)]
enum Contents {
    Wthor(Wthor),
    Text(String),
    Binary,
}

impl Archive {
    /// Takes any bytes.
    pub fn new(bytes: Vec<u8>) -> Self {
        let text = |bytes| encoding::decode(bytes).map_or(Contents::Binary, Contents::Text);
        Self(Wthor::new(bytes).map_or_else(text, Contents::Wthor))
    }

    /// Every game, or why it cannot be read. `fallback` is the game of text that names none.
    pub fn games(&self, fallback: Option<Kind>) -> Box<dyn Iterator<Item = Result<Record, RecordError>> + '_> {
        match &self.0 {
            Contents::Wthor(wthor) => Box::new(wthor.games()),
            Contents::Text(text) => Box::new(Record::read(text, fallback)),
            Contents::Binary => Box::new(std::iter::once(Err(RecordError::foreign("start")))),
        }
    }
}
