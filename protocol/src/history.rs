//! The moves so far.

use serde::{Deserialize, Serialize};

use crate::{Seat, Square, Step};

/// One page of a game's moves: the answer of `GET /api/v1/rooms/{id}/moves`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct History {
    /// The room's step when the page was read. Pages that were read at an older step may have been changed by a
    /// takeback.
    pub step: Step,
    /// How many moves the whole game has.
    pub total: u32,
    /// How many moves come before this page.
    pub from: u32,
    /// The page, in order.
    pub moves: Vec<PastMove>,
}

impl History {
    /// The most moves on a page.
    pub const MAX_PAGE: u32 = 1000;
}

/// One move of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PastMove {
    /// The mover.
    pub seat: Seat,
    /// Where the piece went.
    pub square: Square,
    /// Each seat's pieces after the move.
    pub score: [u16; 2],
}

impl PastMove {
    /// A move, with each seat's pieces after it.
    pub const fn new(seat: Seat, square: Square, score: [u16; 2]) -> Self {
        Self { seat, square, score }
    }
}
