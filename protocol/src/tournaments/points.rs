//! A tournament's points, which come in halves.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A score in a tournament. On the wire it is a number, such as `2.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
#[serde(try_from = "f64", into = "f64")]
pub struct Points(u32);

impl Points {
    /// What a loss gives.
    pub const LOSS: Self = Self(0);
    /// What a draw gives.
    pub const DRAW: Self = Self(1);
    /// What a win or a bye gives.
    pub const WIN: Self = Self(2);

    /// Takes twice the score.
    pub const fn from_halves(halves: u32) -> Self {
        Self(halves)
    }

    /// Twice the score.
    pub const fn halves(self) -> u32 {
        self.0
    }
}

impl TryFrom<f64> for Points {
    type Error = &'static str;

    /// Takes only a whole number of halves.
    fn try_from(score: f64) -> Result<Self, Self::Error> {
        let points = Self((score * 2.0) as u32);
        if f64::from(points) == score { Ok(points) } else { Err("points come in halves: 0, 0.5 or 1 for a game") }
    }
}

impl From<Points> for f64 {
    /// The score itself.
    fn from(points: Points) -> Self {
        Self::from(points.0) / 2.0
    }
}

impl fmt::Display for Points {
    /// Writes `2` or `2.5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}
