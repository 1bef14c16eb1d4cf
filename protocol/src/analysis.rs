//! What the computer makes of a game's moves.

use std::fmt;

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

/// The computer's opinion of one move. Its figures are in pieces of final lead.
///
/// A verdict's `value` differs from the one before by exactly its `cost`, against the mover.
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
    /// What the computer would have played, if that is better by more than the computer's own error.
    pub better: Option<Square>,
    /// How much the move lost, compared with `better`. Zero if no move is better.
    pub cost: f64,
    /// Whether `value` and `cost` are those of perfect play, and not estimates.
    #[serde(default)]
    pub exact: bool,
    /// What the move did to the result. A move has a grade if another was better.
    #[serde(default)]
    pub grade: Option<Grade>,
}

impl Verdict {
    /// An estimate that names no better move. Set `better`, `cost` and `grade` if there is one.
    pub const fn new(number: u32, seat: Seat, square: Square, value: f64) -> Self {
        Self { number, seat, square, value, better: None, cost: 0.0, exact: false, grade: None }
    }
}

/// How much a move harmed its player's result. A graver grade compares as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Grade {
    /// It lost pieces, but the result stands, or is hardly less likely.
    Inaccuracy,
    /// It turned a win into a draw or a draw into a loss, or made a worse result much more likely.
    Mistake,
    /// It turned a win into a loss, or very likely did.
    Blunder,
    /// A grade from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl fmt::Display for Grade {
    /// Writes the grade as it is spelt in a message, such as `blunder`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
