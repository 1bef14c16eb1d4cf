//! Reading saved games from a file that the player names.

use std::path::PathBuf;

use crate::backend::{Backend, SavedGames};
use crate::error::Error;

/// A game in a file.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The file.
    pub file: PathBuf,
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
        let mut games = backend.read(&self.file, self.game.as_deref()).map_err(Error::Other)?;
        let file = self.file.display();
        let count = games.len();
        match self.number.or((count == 1).then_some(1)) {
            None => Ok(games),
            Some(number) if (1..=count).contains(&number) => {
                Ok(vec![Ok(games.swap_remove(number - 1).map_err(Error::Other)?)])
            }
            Some(_) => Err(Error::Other(format!("{file} has no such game. Choose from 1 to {count}."))),
        }
    }
}
