//! The games that a server offers.

use serde::{Deserialize, Serialize};

use crate::{Accounts, Description, Presets, Study};

/// The answer of `GET /api/v1/games`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Games {
    /// Each game, with its diagrams.
    pub games: Vec<Description>,
    /// The match lengths, clocks and levels to offer for a new game.
    #[serde(default = "Presets::unstated")]
    pub presets: Presets,
    /// It is there if the server has players who sign in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accounts: Option<Accounts>,
    /// It is there if the server has the routes of the study board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
}

impl Games {
    /// Takes the games in the order in which to offer them, and gives them the default presets.
    pub const fn new(games: Vec<Description>) -> Self {
        Self { games, presets: Presets::DEFAULT, accounts: None, study: None }
    }
}
