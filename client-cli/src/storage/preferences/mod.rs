//! What the player has chosen, and keeps from one run to the next.

mod config_file;
mod last_game;
#[cfg(test)]
mod tests;
mod values;
mod visitor;

use std::path::PathBuf;

pub use self::values::{Preferences, ThemeChoice};
use super::data_dir::DataDir;
use crate::error::Error;

/// Where the preferences are kept.
#[derive(Clone, Debug)]
pub(crate) enum ConfigFile {
    /// In a file that the user may edit too. A user with no home folder may have none.
    Own(Option<PathBuf>),
    /// In the data directory, for a visitor.
    InDataDir,
}

impl Preferences {
    /// Reads what is kept. Files that do not exist leave the defaults.
    pub(crate) fn read(config_file: &ConfigFile, dir: &dyn DataDir) -> Result<Self, Error> {
        let kept = match config_file {
            ConfigFile::Own(path) => path.as_deref().map(config_file::read).transpose()?.unwrap_or_default(),
            ConfigFile::InDataDir => visitor::read(dir),
        };
        Ok(Self { last_game: last_game::read(dir), ..kept })
    }

    /// Writes only the values that differ from `old`, so that one which came from a flag is never stored by accident.
    pub(crate) fn write_changes(&self, old: &Self, config_file: &ConfigFile, dir: &dyn DataDir) -> Result<(), Error> {
        let configured = match config_file {
            ConfigFile::Own(path) => config_file::write_changes(path.as_deref(), old, self),
            ConfigFile::InDataDir => visitor::write_changes(dir, old, self),
        };
        if self.last_game != old.last_game {
            last_game::write(dir, self.last_game.as_ref())?;
        }
        configured
    }
}
