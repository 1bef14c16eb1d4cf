//! What the computer makes of a game's moves.

use serde::{Deserialize, Serialize};

use crate::{Seat, Square};

/// One page of verdicts: the answer of `GET /api/v1/rooms/{id}/analysis`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Analysis {
    /// How many moves the whole game has.
    pub total: u32,
    /// The page, in order.
    pub verdicts: Vec<Verdict>,
}

/// The computer's opinion of one move. Its figures are estimates, in pieces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Verdict {
    /// Which move, from 1.
    pub number: u32,
    /// The mover.
    pub seat: Seat,
    /// What was played.
    pub square: Square,
    /// How far the first seat is ahead after the move. Below zero, the second seat is ahead.
    pub value: f64,
    /// What the computer would have played, if that is better.
    pub better: Option<Square>,
    /// How much the move lost, compared with `better`. Zero if no move is better.
    pub cost: f64,
}

impl Verdict {
    /// A verdict that names no better move. Set `better` and `cost` if there is one.
    pub const fn new(number: u32, seat: Seat, square: Square, value: f64) -> Self {
        Self { number, seat, square, value, better: None, cost: 0.0 }
    }
}
