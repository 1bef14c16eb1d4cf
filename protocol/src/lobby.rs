//! The public rooms.

use serde::{Deserialize, Serialize};

use crate::{Player, Rating, RoomId, State, TimeControl, TournamentSummary};

/// The answer of `GET /api/v1/lobby`. A room is listed only while one of its players is connected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lobby {
    /// Rooms with a free seat, the longest waiting first.
    pub open: Vec<Listing>,
    /// Games to watch.
    pub playing: Vec<Listing>,
    /// The public tournaments that are not over, the newest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tournaments: Vec<TournamentSummary>,
}

/// One public room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Listing {
    /// What to join or watch.
    pub room: RoomId,
    /// The game's ID.
    pub game: String,
    /// The game's name for people.
    pub title: String,
    /// Each seat's player, or `None` for a free seat.
    pub players: [Option<Player>; 2],
    /// The turn limit.
    pub turns: Option<u32>,
    /// The time control, unless the game has `days`.
    pub clock: Option<TimeControl>,
    /// In a slow game, the days for each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// Whether the game is played for ratings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// In an open room: the rating at this game of the player who waits, unless that is a guest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<Rating>,
}

impl Listing {
    /// Lists a room, with the parts of its state that do not change from move to move.
    pub fn new(room: RoomId, title: String, state: State) -> Self {
        let State { game, players, turns, clock, days, rated, .. } = state;
        let clock = clock.filter(|_| days.is_none()).map(|clocks| clocks.control);
        Self { room, game, title, players, turns, clock, days, rated, rating: None }
    }
}
