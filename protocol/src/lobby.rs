//! The public rooms.

use serde::{Deserialize, Serialize};

use crate::{Player, RoomId, State, TimeControl};

/// The answer of `GET /api/v1/lobby`. A room is listed only while one of its players is connected.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lobby {
    /// Rooms with a free seat, the longest waiting first.
    pub open: Vec<Listing>,
    /// Games to watch.
    pub playing: Vec<Listing>,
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
    /// The time control.
    pub clock: Option<TimeControl>,
}

impl Listing {
    /// Lists a room, with the parts of its state that do not change from move to move.
    pub fn new(room: RoomId, title: String, state: State) -> Self {
        let clock = state.clock.map(|clocks| clocks.control);
        Self { room, game: state.game, title, players: state.players, turns: state.turns, clock }
    }
}
