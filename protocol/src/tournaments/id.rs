//! The ID by which people find a tournament.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal, RoomId};

/// A tournament's ID. It is written and read as a [`RoomId`] is, but names no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct TournamentId(RoomId);

impl TournamentId {
    /// Makes an ID from the low 40 bits of a number.
    pub const fn from_bits(bits: u64) -> Self {
        Self(RoomId::from_bits(bits))
    }

    /// The ID as a number, which [`from_bits`](Self::from_bits) turns back into it.
    pub const fn bits(self) -> u64 {
        self.0.bits()
    }
}

impl FromStr for TournamentId {
    type Err = Refusal;

    /// Reads any letter case, with or without the hyphen.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let advice = "That is not a tournament's ID. One has 8 letters and digits, as in K7QM-2XPD.";
        text.parse().map(Self).map_err(|_| Refusal::new(Code::UnknownTournament, advice))
    }
}

impl fmt::Display for TournamentId {
    /// Writes capitals, with a hyphen in the middle.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
