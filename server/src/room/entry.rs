//! The entries of a room's log, as they are stored.
//!
//! These types are a file format. Add to them, and never rename or remove. Give whatever you add a name of its own
//! (a variant, or an optional field): an unknown name is how an earlier version tells a newer row from a damaged one.

use std::num::NonZeroU32;

use oddclusters_engine::{Game, Setup};
use oddclusters_protocol::{HandoffCode, Level, Outcome, Proposal, Reason, Seat, Token};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::ReplayError;

/// One fact about a room. Anything unknown in it is an error, so that nothing is ever skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Entry {
    /// Always the first.
    Created(Box<Terms>),
    /// A guest took a seat.
    Seated { seat: StoredSeat, name: Option<String>, key: SecretHash },
    /// The computer took a seat.
    Computer { seat: StoredSeat, level: StoredLevel },
    /// The code with this hash may be redeemed for the seat, on another device, up to the time `until`.
    Invited { seat: StoredSeat, code: SecretHash, until: i64 },
    /// The token with this hash opens the seat too. The code that it was redeemed with is used up.
    Keyed { seat: StoredSeat, key: SecretHash },
    /// The seat to move played this row and column.
    Moved(u8, u8),
    /// The game was taken back to its first `keep` moves.
    TookBack { keep: usize },
    /// Each seat's remaining milliseconds, and the timer of the next move if it has a deadline.
    Timed([u64; 2], Option<TurnTimer>),
    /// The clocks wait for a player to return.
    Paused,
    /// The clocks go on, after a pause or an outage.
    Resumed,
    /// A seat made an offer.
    Offered { seat: StoredSeat, what: StoredProposal },
    /// A seat turned the other's offer down.
    Declined { seat: StoredSeat, what: StoredProposal, why: Option<String> },
    /// A line of chat, and its time.
    Said { seat: StoredSeat, text: String, at: i64 },
    /// The result.
    Ended { winner: Option<StoredSeat>, reason: StoredReason },
    /// Play goes on in the room whose ID has these bits.
    Rematched { room: u64 },
    /// A seat took its own offer back.
    Withdrew { seat: StoredSeat, what: StoredProposal },
    /// A person who had no name gave one.
    Named { seat: StoredSeat, name: String },
    /// The other entries of this row carry out the action to which this seat gave this ID.
    Done(StoredSeat, String),
    /// A player who is signed in took a seat. `name` is the account's, but for a second person at their keyboard.
    PlayerSeated { seat: StoredSeat, name: Option<String>, account: Account },
    /// A guest's seat passed to an account, under this name. No token opens it any more.
    Adopted { seat: StoredSeat, name: Option<String>, account: Account },
    /// The invited player said no.
    InvitationDeclined,
}

/// The number by which the tables and the logs know a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct PlayerId(pub(crate) i64);

/// The facts about a player that never change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Account {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_bot: bool,
}

/// What a room was created with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Terms {
    pub(crate) game: String,
    pub(crate) turns: Option<NonZeroU32>,
    pub(super) seed: Option<u64>,
    /// The initial time and the increment, in milliseconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) clock: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) public: bool,
    /// Whether the clocks stop while no player is connected, as on a private server.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) pauses: bool,
    /// In a rematch, the results so far.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) series: Option<SeriesScore>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) rated: bool,
    /// In a slow game, the days for each move. `clock` then has that time, and no increment.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) days: Option<u32>,
    /// In a challenge, the only player who may take the free seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) invited: Option<Account>,
    /// The position before the first move, as a saved game's `Start` tag has it, unless that is the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) start: Option<String>,
    /// The names and values of the other tags of the saved game that the room was made from, such as `Event`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) tournament: Option<Box<TournamentPlace>>,
}

/// Which game of which tournament a room holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TournamentPlace {
    /// The bits of the tournament's ID.
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) round: u32,
    pub(crate) board: u32,
    /// How long each player has for their first move, before they forfeit.
    pub(crate) first_move_ms: i64,
}

/// How a tournament's game ended in its room. It is stored in `tournament_games`, and then in the tournament's log.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PlayedResult {
    /// Each seat's half points. There are none if the game was stopped.
    pub(crate) halves: Option<[u8; 2]>,
    /// Each seat's pieces, if both have moved.
    pub(crate) score: Option<[u16; 2]>,
    /// Whether the loser made no first move.
    pub(crate) is_forfeit: bool,
}

impl Terms {
    /// The game before its first move.
    pub(crate) fn new_game(&self) -> Result<Game, ReplayError> {
        let kind = self.game.parse().map_err(|_| ReplayError::Newer(self.game.clone()))?;
        let Some(start) = &self.start else { return Ok(Game::new(kind, self.turns)) };
        let setup: Setup = start.parse().map_err(|fault: &str| ReplayError::Start(fault.to_owned()))?;
        Game::set_up(kind, self.turns, &setup).map_err(ReplayError::Start)
    }
}

/// The results of a series, by the seats of the room that holds it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SeriesScore {
    pub(super) wins: [u32; 2],
    pub(super) draws: u32,
    /// Whether the seats are the reverse of the first game's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) swapped: bool,
}

/// The timer of one turn, in milliseconds since 1970. Every timed move stores one, so it is stored as a bare array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i64; 3]", into = "[i64; 3]")]
pub(crate) struct TurnTimer {
    /// When the mover's time begins to count.
    pub(super) since: i64,
    pub(super) deadline: i64,
    /// The server's total downtime when this was set. Any more is an outage that is still to be refunded.
    pub(super) downtime: i64,
}

impl From<[i64; 3]> for TurnTimer {
    /// Reads the stored array, whose second number is the turn's length.
    fn from([since, allowed, downtime]: [i64; 3]) -> Self {
        Self { since, deadline: since.saturating_add(allowed), downtime }
    }
}

impl From<TurnTimer> for [i64; 3] {
    /// Writes the array, with the turn's length in place of its deadline.
    fn from(timer: TurnTimer) -> Self {
        [timer.since, timer.deadline - timer.since, timer.downtime]
    }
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

    /// Whether this entry gives a person a free seat.
    pub(super) fn is_seating(&self) -> bool {
        matches!(self, Self::Seated { .. } | Self::PlayerSeated { .. })
    }

    /// The entry for a result.
    pub(super) fn ended(outcome: Outcome) -> Self {
        let reason = outcome.reason.try_into().expect("every reason that a room gives can be stored");
        Self::Ended { winner: outcome.winner.map(StoredSeat::from), reason }
    }
}

/// The SHA-256 of a token or a code, in hexadecimal. The secret itself is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SecretHash(Box<str>);

impl SecretHash {
    /// The hash of a seat's token. A token has 122 random bits, so it needs neither a salt nor a slow hash.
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

    /// The hash to store for this secret if an ssh visitor holds it. No token, code or phrase has that hash, since
    /// what is hashed is too long for a token and is not UTF-8. So the secret opens nothing for anybody else.
    pub(crate) fn held_by(self, ssh_visitor: Option<&Self>) -> Self {
        const NOT_UTF_8: &[u8] = &[0xff];
        match ssh_visitor {
            Some(visitor) => Self::hash(&[NOT_UTF_8, visitor.0.as_bytes(), self.0.as_bytes()].concat()),
            None => self,
        }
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

/// Declares the stored copy of a wire enum, so that renaming a variant of one cannot change the other.
macro_rules! stored_enum {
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
pub(crate) use stored_enum;

stored_enum!(StoredLevel of Level {
    Random = "random",
    Easy = "easy",
    Medium = "medium",
    Hard = "hard",
    Expert = "expert",
    Master = "master",
});
stored_enum!(StoredProposal of Proposal { End = "end", Takeback = "takeback", Rematch = "rematch" });
stored_enum!(StoredReason of Reason {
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
pub(crate) enum StoredSeat {
    First,
    Second,
}

impl From<Seat> for StoredSeat {
    /// Converts a seat for the log.
    fn from(seat: Seat) -> Self {
        [Self::First, Self::Second][seat]
    }
}

impl From<StoredSeat> for Seat {
    /// Converts a seat that was read from the log.
    fn from(seat: StoredSeat) -> Self {
        Self::BOTH[seat as usize]
    }
}
