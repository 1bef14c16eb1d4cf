//! What the player has chosen, and keeps from one run to the next.

mod config_file;
mod last_game;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

pub use self::values::{Preferences, ThemeChoice};
use crate::error::Error;

impl Preferences {
    /// Reads what is kept. Files that do not exist leave the defaults.
    ///
    /// # Errors
    /// If the config file cannot be read or understood.
    pub fn read(config_file: Option<&Path>, data_dir: &Path) -> Result<Self, Error> {
        let kept = config_file.map(config_file::read).transpose()?.unwrap_or_default();
        Ok(Self { last_game: last_game::read(data_dir), ..kept })
    }

    /// Writes only the values that differ from `old`, so that one which came from a flag is never stored by accident.
    pub(crate) fn write_changes(&self, old: &Self, config_file: Option<&Path>, data_dir: &Path) -> Result<(), Error> {
        let configured = config_file::write_changes(config_file, old, self);
        if self.last_game != old.last_game {
            last_game::write(data_dir, self.last_game.as_ref())?;
        }
        configured
    }
}
