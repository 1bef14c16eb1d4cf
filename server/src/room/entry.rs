//! The entries of a room's log, as they are stored.
//!
//! These types are a file format. Add to them, and never rename or remove.

use std::num::NonZeroU32;

use oddclusters_protocol::{Level, Outcome, Proposal, Reason, Seat, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One fact about a room. Anything unknown in it is an error, so that nothing is ever skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Entry {
    /// Always the first.
    Created {
        game: String,
        turns: Option<NonZeroU32>,
        seed: Option<u64>,
    },
    /// A person took a seat.
    Seated {
        seat: Side,
        name: Option<String>,
        key: Key,
    },
    /// The computer took a seat.
    Computer {
        seat: Side,
        level: Strength,
    },
    /// The seat to move played this row and column.
    Moved(u8, u8),
    Offered {
        seat: Side,
        what: Topic,
    },
    Declined {
        seat: Side,
        what: Topic,
        why: Option<String>,
    },
    Ended {
        winner: Option<Side>,
        reason: Cause,
    },
}

impl Entry {
    /// One decision's entries, as the text of its row.
    pub(crate) fn encode(entries: &[Self]) -> String {
        serde_json::to_string(entries).expect("an entry is valid JSON")
    }

    /// The inverse of [`encode`](Self::encode).
    pub(crate) fn decode(text: &str) -> Result<Vec<Self>, serde_json::Error> {
        serde_json::from_str(text)
    }

    /// The entry for a result.
    pub(super) fn ended(outcome: Outcome) -> Self {
        let reason = outcome.reason.try_into().expect("every reason that a room gives can be stored");
        Self::Ended { winner: outcome.winner.map(Side::from), reason }
    }
}

/// The SHA-256 of a token, in hexadecimal. The token itself is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key(Box<str>);

impl Key {
    /// A token has 122 random bits, so it needs neither a salt nor a slow hash.
    pub(crate) fn of(token: Token) -> Self {
        let digits = Sha256::digest(token.as_bytes()).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
        Self(digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect())
    }

    /// The 64 digits.
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Declares the stored twin of a wire enum, so that renaming a variant of one cannot change the other.
macro_rules! stored_twin {
    ($stored:ident of $wire:ident { $($variant:ident = $text:literal),+ $(,)? }) => {
        #[doc = concat!("A stored [`", stringify!($wire), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(crate) enum $stored {
            $(#[serde(rename = $text)] $variant),+
        }

        impl From<$stored> for $wire {
            /// Whatever is stored can be shown.
            fn from(stored: $stored) -> Self {
                match stored {
                    $($stored::$variant => Self::$variant),+
                }
            }
        }

        impl TryFrom<$wire> for $stored {
            type Error = $wire;

            /// Fails for a value that this version does not know.
            fn try_from(wire: $wire) -> Result<Self, $wire> {
                match wire {
                    $($wire::$variant => Ok(Self::$variant),)+
                    unknown => Err(unknown),
                }
            }
        }
    };
}

stored_twin!(Strength of Level { Random = "random" });
stored_twin!(Topic of Proposal { End = "end" });
stored_twin!(Cause of Reason {
    BoardFull = "board_full",
    Agreed = "agreed",
    TurnLimit = "turn_limit",
    Resigned = "resigned",
});

/// A stored [`Seat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Side {
    First,
    Second,
}

impl From<Seat> for Side {
    /// For storing.
    fn from(seat: Seat) -> Self {
        [Self::First, Self::Second][seat]
    }
}

impl From<Side> for Seat {
    /// For loading.
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}
