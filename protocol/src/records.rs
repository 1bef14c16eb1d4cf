//! The games in an uploaded file.

use serde::{Deserialize, Serialize};

use crate::{Outcome, Seat, State};

/// The answer of `POST /api/v1/records`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Records {
    /// The file's games, in order. At least one of them could be read.
    pub games: Vec<RecordEntry>,
}

impl Records {
    /// The size of the largest file that a server reads.
    pub const MAX_FILE_BYTES: usize = 2 << 20;
    /// The most games that a server reads from one file. If there are more, one last entry is an error that says so.
    pub const MAX_GAMES: usize = 10_000;

    /// The answer for a file with these games, in the file's order.
    pub const fn new(games: Vec<RecordEntry>) -> Self {
        Self { games }
    }
}

/// One game of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum RecordEntry {
    /// A game that could be read.
    Read(SavedGame),
    /// A game that could not be read.
    Unreadable {
        /// Where and why, for a person.
        error: String,
    },
}

/// A saved game in our own format, with a summary to show in a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SavedGame {
    /// The text that `create` takes.
    pub record: String,
    /// The game's ID.
    pub game: String,
    /// Each seat's name.
    pub players: [String; 2],
    /// How many moves were made.
    pub moves: u32,
    /// Each seat's pieces after the last move.
    pub score: [u16; 2],
    /// How the game ended, if it has.
    pub result: Option<Outcome>,
    /// The names and values of its other tags, such as `Event` and `Date`, in the file's order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<(String, String)>,
}

impl SavedGame {
    /// Pairs a saved game's text with a summary of its last state.
    pub fn new(record: String, last: State) -> Self {
        let players = Seat::BOTH.map(|seat| last.name(seat));
        let State { game, moves, score, result, .. } = last;
        Self { record, game, players, moves, score, result, tags: Vec::new() }
    }
}
