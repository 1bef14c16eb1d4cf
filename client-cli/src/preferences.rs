//! What the player has chosen, and keeps from one run to the next.

mod config_file;
mod last_game;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::str::FromStr;

use oddclusters_protocol::{Create, Name};

use crate::{Client, Error, ServerUrl};

/// The player's lasting choices.
#[derive(Clone, Debug, PartialEq)]
pub struct Preferences {
    /// What to call the player.
    pub name: Option<Name>,
    /// The server for new rooms and unknown IDs. Without one, the private server is used.
    pub server: Option<ServerUrl>,
    /// That server's key for starting games, if it is a club's.
    pub key: Option<String>,
    /// The colours of the full-screen client.
    pub theme: ThemeChoice,
    /// Whether the bell rings when the player's turn comes.
    pub bell: bool,
    /// Whether clears and flips are shown happening.
    pub animations: bool,
    /// The last choice of a new game.
    pub last_game: Option<Create>,
}

/// Which background the colours are to suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeChoice {
    /// Whichever the terminal has.
    #[default]
    Auto,
    /// A dark one.
    Dark,
    /// A light one.
    Light,
}

impl Default for Preferences {
    /// What a new player gets.
    fn default() -> Self {
        Self {
            name: None,
            server: None,
            key: None,
            theme: ThemeChoice::Auto,
            bell: true,
            animations: true,
            last_game: None,
        }
    }
}

impl Preferences {
    /// Reads what is kept. Files that do not exist leave the defaults.
    ///
    /// # Errors
    /// If the config file cannot be read or understood.
    pub fn read(config_file: Option<&Path>, data_dir: &Path) -> Result<Self, Error> {
        let kept = config_file.map(config_file::read).transpose()?.unwrap_or_default();
        Ok(Self { last_game: last_game::read(data_dir), ..kept })
    }
}

impl ThemeChoice {
    /// Its word on the command line and in the config file.
    pub fn word(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }
}

impl FromStr for ThemeChoice {
    type Err = &'static str;

    /// Takes its word in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |theme: &Self| theme.word().eq_ignore_ascii_case(text.trim());
        [Self::Auto, Self::Dark, Self::Light].into_iter().find(is_named).ok_or("A theme is auto, dark or light.")
    }
}

impl Client {
    /// Puts preferences in force, and keeps only those that changed, so that a flag is never kept by accident.
    ///
    /// # Errors
    /// If they cannot be kept. They are in force all the same.
    pub(crate) fn set_preferences(&mut self, new: Preferences) -> Result<(), Error> {
        let old = std::mem::replace(&mut self.settings.preferences, new);
        let new = &self.settings.preferences;
        self.settings.is_server_typed &= new.server == old.server;
        let configured = config_file::write_changes(self.settings.config_file.as_deref(), &old, new);
        if new.last_game != old.last_game {
            last_game::write(&self.settings.data_dir, new.last_game.as_ref())?;
        }
        configured
    }
}
