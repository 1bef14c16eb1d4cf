//! The bodies of an organiser's requests. An unknown field is refused, so that a misspelt option is never dropped.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::{PairingSystem, Points, Secret, TimeControl};

/// The body of `POST /api/v1/tournaments`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct NewTournament {
    /// What to call it: one line of at most [`MAX_NAME_CHARS`](Self::MAX_NAME_CHARS).
    pub name: String,
    /// The game's ID.
    pub game: String,
    /// How players are paired.
    pub system: PairingSystem,
    /// How many rounds a Swiss has. By default that follows from the number of entrants when it starts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<u32>,
    /// Whether everybody in a round robin meets twice, once in each seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub double: bool,
    /// Each game's time control. Give this or `days`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// The days for each move, in a league of slow games.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// Each game's turn limit. A game that has no end of its own gets its usual match length by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<NonZeroU32>,
    /// Whether the games are played for ratings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// Whether the lobby lists it. Otherwise people need its link.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// Starts each round after the first by itself, this long after the one before has ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pause_seconds: Option<u32>,
    /// How long each player has for their first move, with a `clock`. The default is 120.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_move_seconds: Option<u32>,
    /// The club's key, where the server has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<Secret>,
}

impl NewTournament {
    /// The most Unicode code points that a name may have.
    pub const MAX_NAME_CHARS: usize = 60;
    /// The most rounds of a Swiss.
    pub const MAX_ROUNDS: u32 = 30;
}

/// The body with which an organiser enters somebody. Without `player`, or without a body, the caller is entered.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct NamedPlayer {
    /// Their name, in any letter case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

/// The body that starts a round. It names the round, so that sending it twice starts one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct NewRound {
    /// From 1.
    pub number: u32,
}

/// The body that sets or corrects a pairing's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct SetResult {
    /// By seat: `[1, 0]`, `[0.5, 0.5]`, `[0, 1]`, or `[0, 0]` if neither came.
    pub points: [Points; 2],
    /// Each seat's pieces at the end, for the tie-break. Without it, the game adds nothing to that.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[u16; 2]>,
}
