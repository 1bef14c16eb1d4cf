//! The two sides of a game.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// One side of a game: `0` or `1` on the wire, and `Player 1` or `Player 2` to people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "0 | 1"))]
#[serde(try_from = "u8", into = "u8")]
pub enum Seat {
    /// Player 1, who opens.
    First,
    /// Player 2.
    Second,
}

impl Seat {
    /// The seats in the order of every pair, such as `score` and `players`.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The seat across the board.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Seat {
    /// Writes `Player 1` or `Player 2`, which is also the name of a player who gave none.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Player {}", u8::from(*self) + 1)
    }
}

impl From<Seat> for u8 {
    /// The seat's number on the wire: 0 or 1.
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    /// The seat with this number on the wire: 0 or 1.
    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(number)).copied().ok_or("a seat is 0 or 1")
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    /// The seat's element of a pair, as in `score[seat]`.
    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    /// The seat's element of a pair, to change.
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}
