//! A place on a board.

use serde::{Deserialize, Serialize};

/// A square or an intersection, counted from 0 at the top left: `[row, column]` on the wire.
///
/// Whether it lies on the board is for the game to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "[number, number]"))]
#[serde(from = "[i64; 2]", into = "[u8; 2]")]
pub struct Square {
    /// Rows down from the top.
    pub row: u8,
    /// Columns across from the left.
    pub column: u8,
}

impl Square {
    /// The square at this row and column, both counted from 0.
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }
}

impl From<[i64; 2]> for Square {
    /// Turns a negative or huge coordinate into one that is off every board.
    fn from(pair: [i64; 2]) -> Self {
        let [row, column] = pair.map(|coordinate| u8::try_from(coordinate).unwrap_or(u8::MAX));
        Self { row, column }
    }
}

impl From<Square> for [u8; 2] {
    /// The square as the wire has it: `[row, column]`.
    fn from(square: Square) -> Self {
        [square.row, square.column]
    }
}
