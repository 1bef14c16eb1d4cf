//! Why the server did nothing.

use serde::{Deserialize, Serialize};

use crate::ActionId;

/// An `error` message. It goes to the sender alone, and nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The cause, for a program.
    pub code: Code,
    /// The cause and what to do next, for a person.
    pub message: String,
    /// The ID of the message that is refused, if it had one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ActionId>,
}

impl Refusal {
    /// Pairs a code with its sentence.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), id: None }
    }

    /// The same refusal, as the answer to the message with this ID.
    #[must_use]
    pub fn answering(self, id: Option<ActionId>) -> Self {
        Self { id, ..self }
    }
}

/// The cause of a [`Refusal`]. If several apply to a move, the server gives the one that is listed first here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The message is malformed, or asks for something impossible.
    BadMessage,
    /// No room has this ID.
    UnknownRoom,
    /// Both seats are taken.
    RoomFull,
    /// The token opens no seat in this room.
    BadToken,
    /// Only a seated player may do this.
    NotSeated,
    /// A seat is still free.
    NotStarted,
    /// The game has ended.
    GameOver,
    /// The message answers an earlier step.
    Stale,
    /// The other seat is to move.
    NotYourTurn,
    /// The square is not on the board.
    OffBoard,
    /// The square holds a piece.
    Occupied,
    /// The stone would touch no other.
    NotAdjacent,
    /// The move would flip nothing, in a game where it must.
    NoFlip,
    /// The other seat has no such offer open.
    NoOffer,
    /// This seat's offer is open already, or may not be made again at this step.
    AlreadyOffered,
    /// The game is not at a point where this can be done, such as a rematch before its end.
    NotAllowed,
    /// The code for a seat is wrong, used or expired.
    BadCode,
    /// Too much, too fast. It may work later.
    RateLimited,
    /// The saved game cannot be read or continued.
    BadRecord,
    /// The server cannot read or store the room now.
    Unavailable,
    /// This server creates no room without its key, which was not shown or is wrong.
    BadKey,
    /// Only a player who is signed in may do this, and the request shows no session that is valid.
    NotSignedIn,
    /// The name or the password is wrong.
    BadCredentials,
    /// This name, or one that looks like it, is registered already.
    NameTaken,
    /// No player has this name.
    UnknownPlayer,
    /// No tournament has this ID.
    UnknownTournament,
    /// The tournament is not at a point where this can be done, such as a round before the last has ended.
    NotNow,
    /// A code from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}
