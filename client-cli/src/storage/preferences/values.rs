//! The preferences and their defaults.

use std::str::FromStr;

use oddclusters_protocol::{Create, Name};

use crate::net::ServerUrl;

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

impl ThemeChoice {
    /// The theme's name on the command line and in the config file.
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

    /// Reads a theme's name in any letter case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |theme: &Self| theme.word().eq_ignore_ascii_case(text.trim());
        [Self::Auto, Self::Dark, Self::Light].into_iter().find(is_named).ok_or("A theme is auto, dark or light.")
    }
}
