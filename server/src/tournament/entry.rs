//! The entries of a tournament's log, as they are stored.
//!
//! These types are a file format, as a room's are. Add to them, and never rename or remove.

use oddclusters_protocol::{PairingSystem, TournamentEnding, Withdrawal};
use serde::{Deserialize, Serialize};

use crate::room::{self, Account, PlayedResult, PlayerId, ReplayError, stored_enum};

/// One fact about a tournament. Anything unknown in it is an error, so that nothing is ever skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Entry {
    /// Always the first.
    Announced(Box<Terms>),
    /// A player entered, or came back after withdrawing.
    Entered { account: Account, rating: i32 },
    /// An entrant is paired no more.
    Withdrew { player: PlayerId, why: StoredWithdrawal },
    /// An entrant will sit a round out, or will not after all.
    Excused { player: PlayerId, round: u32, is_excused: bool },
    /// The next round began. Its rooms were stored with this entry.
    Paired { planned_rounds: u32, pairings: Vec<StoredPairing>, bye: Option<PlayerId> },
    /// The next round could not start by itself without those who are excused. It waits until the field changes.
    Postponed,
    /// A pairing's room ended, or it had none and was forfeited.
    Played(Board, PlayedResult),
    /// The organiser set a pairing's result.
    Set(Board, GivenResult),
    /// There will be no more rounds.
    Ended(StoredEnding),
}

/// What a tournament was announced with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terms {
    pub(super) name: String,
    pub(super) organiser: Account,
    /// What each of its rooms is created with.
    pub(super) games: room::Terms,
    pub(super) system: StoredSystem,
    /// A Swiss's rounds, if the organiser chose their number.
    pub(super) rounds: Option<u32>,
    /// Whether everybody in a round robin meets twice.
    pub(super) is_double: bool,
    pub(super) is_public: bool,
    /// The pause between rounds, if they start by themselves.
    pub(super) pause_seconds: Option<u32>,
    pub(super) first_move_seconds: u32,
}

/// Two players by seat, and the bits of their room's ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredPairing {
    pub(super) players: [PlayerId; 2],
    pub(super) room: Option<u64>,
}

/// Names one pairing by its round and its number in that, each from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Board {
    pub(crate) round: u32,
    pub(crate) number: u32,
}

/// A result as the organiser gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GivenResult {
    /// Each seat's half points.
    pub(super) halves: [u8; 2],
    /// Each seat's pieces.
    pub(super) score: Option<[u16; 2]>,
}

impl Entry {
    /// One decision's entries, as the text of its row.
    pub(crate) fn encode(entries: &[Self]) -> String {
        serde_json::to_string(entries).expect("an entry is valid JSON")
    }

    /// The inverse of [`encode`](Self::encode).
    pub(crate) fn decode(text: &str) -> Result<Vec<Self>, ReplayError> {
        serde_json::from_str(text).map_err(|error| ReplayError::of_row::<Self>(text, error))
    }
}

stored_enum!(StoredSystem of PairingSystem { Swiss = "swiss", RoundRobin = "round_robin" });
stored_enum!(StoredWithdrawal of Withdrawal { Own = "own", Organiser = "organiser", Forfeits = "forfeits" });
stored_enum!(StoredEnding of TournamentEnding {
    Completed = "completed",
    Organiser = "organiser",
    NoPairing = "no_pairing",
    TooFewPlayers = "too_few_players",
    Idle = "idle",
});
