//! The entries of a room's log, as they are stored.
//!
//! These types are a file format. Add to them, and never rename or remove.

use std::num::NonZeroU32;

use oddclusters_protocol::{HandoffCode, Level, Outcome, Proposal, Reason, Seat, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// One fact about a room. Anything unknown in it is an error, so that nothing is ever skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Entry {
    /// Always the first.
    Created(Terms),
    /// A person took a seat.
    Seated { seat: Side, name: Option<String>, key: Key },
    /// The computer took a seat.
    Computer { seat: Side, level: Strength },
    /// Until then, the code with this hash gives another device a key to the seat.
    Invited { seat: Side, code: Key, until: i64 },
    /// Another key opens the seat, and its code is used up.
    Keyed { seat: Side, key: Key },
    /// The seat to move played this row and column.
    Moved(u8, u8),
    /// Only this many moves stand.
    TookBack { keep: usize },
    /// Each seat's milliseconds, and the wait for the next move.
    Timed([u64; 2], Option<Run>),
    /// The clocks wait for a player to return.
    Paused,
    /// The clocks go on, after a pause or an outage.
    Resumed,
    /// A seat made an offer.
    Offered { seat: Side, what: Topic },
    /// A seat turned the other's offer down.
    Declined { seat: Side, what: Topic, why: Option<String> },
    /// A line of chat, and its time.
    Said { seat: Side, text: String, at: i64 },
    /// The result.
    Ended { winner: Option<Side>, reason: Cause },
    /// Play goes on in the room whose ID has these bits.
    Rematched { room: u64 },
}

/// What a room was created with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terms {
    pub(super) game: String,
    pub(super) turns: Option<NonZeroU32>,
    pub(super) seed: Option<u64>,
    /// The initial time and the increment, in milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clock: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) public: bool,
    /// Whether the clocks stop while no player is connected, as on a private server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) pauses: bool,
    /// In a rematch, the results so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) series: Option<Tally>,
}

/// The results of a series, by the seats of the room that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tally {
    pub(super) wins: [u32; 2],
    pub(super) draws: u32,
}

/// The wait for one move, in milliseconds since 1970. Every timed move stores one, so it is stored without names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i64; 3]", into = "[i64; 3]")]
pub(crate) struct Run {
    /// When the mover's time begins to count.
    pub(super) since: i64,
    pub(super) deadline: i64,
    /// The server's total downtime when this was set. Any more is an outage that is still to be refunded.
    pub(super) downtime: i64,
}

impl From<[i64; 3]> for Run {
    /// For loading.
    fn from([since, allowed, downtime]: [i64; 3]) -> Self {
        Self { since, deadline: since.saturating_add(allowed), downtime }
    }
}

impl From<Run> for [i64; 3] {
    /// For storing.
    fn from(run: Run) -> Self {
        [run.since, run.deadline - run.since, run.downtime]
    }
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

/// The SHA-256 of a token or a code, in hexadecimal. The secret itself is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Key(Box<str>);

impl Key {
    /// A token has 122 random bits, so it needs neither a salt nor a slow hash.
    pub(crate) fn of(token: Token) -> Self {
        Self::hash(token.as_bytes())
    }

    /// The hash of a code for another device.
    pub(crate) fn of_code(code: HandoffCode) -> Self {
        Self::hash(code.to_string().as_bytes())
    }

    /// The hash of something that a person typed or pasted, less the space around it.
    pub(crate) fn of_phrase(phrase: &str) -> Self {
        Self::hash(phrase.trim().as_bytes())
    }

    /// The digits of a secret's hash.
    fn hash(secret: &[u8]) -> Self {
        let digits = Sha256::digest(secret).into_iter().flat_map(|byte| [byte >> 4, byte & 15]);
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

stored_twin!(Strength of Level { Random = "random", Easy = "easy", Medium = "medium", Hard = "hard", Expert = "expert" });
stored_twin!(Topic of Proposal { End = "end", Takeback = "takeback", Rematch = "rematch" });
stored_twin!(Cause of Reason {
    BoardFull = "board_full",
    NoMoves = "no_moves",
    Agreed = "agreed",
    TurnLimit = "turn_limit",
    Resigned = "resigned",
    Timeout = "timeout",
    Abandoned = "abandoned",
    Aborted = "aborted",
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
