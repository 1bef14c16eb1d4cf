//! Reading saved games from a file that the player names.

use std::path::PathBuf;

use crate::backend::{Backend, SavedGames};
use crate::error::Error;

/// A game in a file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file, or else the room's ID or the link that `text` came from.
    pub file: PathBuf,
    /// The text of a game that is in no file.
    pub text: Option<String>,
    /// The game that it holds, where it does not say.
    pub game: Option<String>,
    /// Which of its games, from 1.
    pub number: Option<usize>,
    /// How many of its moves to keep. By default, all.
    pub at: Option<u32>,
}

impl Source {
    /// The file's games, or only the one that was named.
    pub(crate) fn games(&self, backend: &dyn Backend) -> Result<SavedGames, Error> {
        backend.read(self).map_err(Error::Other)
    }
}
