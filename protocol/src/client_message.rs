//! What a client asks of the server.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{
    ChatText, Code, HandoffCode, Level, Name, Proposal, Refusal, RoomId, Seat, Square, Step, TimeControl, Token,
    TournamentId, printable,
};

/// One text frame from a client.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Makes a room and takes a seat in it.
    Create(Box<Create>),
    /// Takes a room's free seat.
    Join {
        /// The room to enter.
        room: RoomId,
        /// What to call this player.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
        /// The seat's secret. Joining again with the same one gives the same seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
    },
    /// Pairs with a stranger who waits for this game at the quick time control, or else waits for one in a public room.
    Quick {
        /// The game's ID.
        game: String,
        /// What to call this player.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<Name>,
        /// The seat's secret. Asking again with the same one gives the same seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
        /// The rooms in which this player already waits, so that nobody is paired with themselves.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        avoid: Vec<RoomId>,
    },
    /// Takes a seat with a code from another device.
    Redeem {
        /// The room to enter.
        room: RoomId,
        /// The answer that the other device got to `handoff`.
        code: HandoffCode,
        /// This device's secret for the seat. Redeeming again with the same one gives the same seat.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        token: Option<Token>,
    },
    /// Returns to a seat.
    Resume {
        /// The room to enter.
        room: RoomId,
        /// The seat's secret.
        token: Token,
    },
    /// Follows a game without a seat.
    Watch {
        /// The room to enter.
        room: RoomId,
    },
    /// Places a piece.
    Move {
        /// The step that this answers, so that sending it twice plays it once.
        step: Step,
        /// Where the piece goes.
        square: Square,
    },
    /// Gives up, and loses.
    Resign,
    /// Calls the game off, before both players have moved.
    Abort,
    /// Claims the win in a timed game whose other player has been gone for long enough.
    Claim,
    /// Says something to the room.
    Chat {
        /// One line.
        text: ChatText,
    },
    /// Asks for a code that opens this seat on another device.
    Handoff,
    /// Asks for a good move, against the computer or at one keyboard.
    Hint {
        /// The step of the position for which the hint is wanted.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<Step>,
    },
    /// Asks for a `pong`, in or out of a room. It is for browsers, which cannot see WebSocket pings.
    Ping,
    /// Proposes something to the other seat.
    Offer {
        /// The proposal.
        what: Proposal,
        /// The step that the sender saw. If the position has changed since, the message is refused as `stale`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<Step>,
    },
    /// Agrees to the other seat's offer.
    Accept {
        /// The proposal.
        what: Proposal,
        /// The step that the sender saw. If the position has changed since, the message is refused as `stale`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<Step>,
    },
    /// Turns down the other seat's offer.
    Decline {
        /// The proposal.
        what: Proposal,
        /// The step that the sender saw. If the position has changed since, the message is refused as `stale`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        step: Option<Step>,
    },
    /// Gives a club's key, for the `create` and `quick` messages that follow on this socket. It has no answer.
    Key {
        /// The key, as its operator gave it out.
        key: String,
    },
    /// Takes back one's own offer.
    Withdraw {
        /// The proposal.
        what: Proposal,
    },
    /// Starts paused clocks without the other player, once the `start_clocks_in_ms` of `presence` has passed.
    StartClocks,
    /// Names a player who sat down without a name.
    SetName {
        /// What to call them from now on.
        name: Name,
        /// Which of the sender's seats is meant. It is needed only at one keyboard.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        seat: Option<Seat>,
    },
    /// Does what `quick` does, with a choice of time control, and for ratings if the sender wishes.
    Seek(Box<Seek>),
    /// Asks to be sent a list now, and again whenever it changes. It works in a room or out of one.
    Subscribe {
        /// The list.
        to: Topic,
    },
    /// Ends a subscription. It has no answer.
    Unsubscribe {
        /// The list.
        from: Topic,
    },
}

/// A list to which a socket can subscribe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Topic {
    /// The public rooms, as a `lobby` message.
    Lobby,
    /// The player's challenges and unfinished games, as a `games` message. Of the moves, only a slow game's send it.
    Games,
    /// The same message as for `games`, after every move too. It is for a screen that shows the boards.
    Boards,
    /// A tournament's latest round and its leaders, as a `tournament` message. A player also gets `entrant` messages.
    Tournament(TournamentId),
    /// The games of a tournament's latest round, after every move, as a `tournament_boards` message.
    TournamentBoards(TournamentId),
}

/// The terms on which a player wants to be paired with a stranger.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Seek {
    /// The game's ID.
    pub game: String,
    /// One of the server's `quick_clocks`; 5+3 by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// Whether the game is to be rated. Only a player who is signed in may ask for that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// What to call a guest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// The seat's secret. Asking again with the same one gives the same seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// The rooms in which this guest already waits, so that nobody is paired with themselves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub avoid: Vec<RoomId>,
}

impl ClientMessage {
    /// The size of the largest frame that a server reads. Any record fits, with its JSON escapes.
    pub const MAX_BYTES: usize = 2 << 20;

    /// Encodes the message as the JSON text of one frame.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a message is valid JSON")
    }

    /// Reads a frame.
    ///
    /// # Errors
    /// The refusal that the sender should get.
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        if !text.trim_start().starts_with('{') {
            return Err(Refusal::new(Code::BadMessage, "A message is a JSON object with a `type`."));
        }
        serde_json::from_str(text).map_err(|error| {
            Self::faulty_field(text).unwrap_or_else(|| {
                let cause: String = error.to_string().chars().take(300).collect();
                Refusal::new(Code::BadMessage, format!("That message cannot be read: {}.", printable(&cause)))
            })
        })
    }

    /// For a message that cannot be decoded: the refusal of the first invalid field whose type has one of its own.
    ///
    /// serde keeps only an error's text, so the fields are parsed again to recover a code such as `bad_token`.
    fn faulty_field(text: &str) -> Option<Refusal> {
        let message: Value = serde_json::from_str(text).ok()?;
        let field = |name: &str| message.get(name)?.as_str();
        (field("room").and_then(|room| room.parse::<RoomId>().err()))
            .or_else(|| field("token")?.parse::<Token>().err())
            .or_else(|| field("code")?.parse::<HandoffCode>().err())
            .or_else(|| field("text")?.parse::<ChatText>().err())
            .or_else(|| field("name")?.parse::<Name>().err())
    }
}

/// The options of a new room. An unknown field is refused, so that a misspelt option is never dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Create {
    /// The game's ID. It is required, unless a `record` supplies it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub game: Option<String>,
    /// Who takes the other seat. It is required, unless a `record` supplies it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
    /// Who gets the first seat; the creator by default.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first: Option<First>,
    /// Ends the game after this many turns each, counted from its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<NonZeroU32>,
    /// The computer's strength.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// The time control. Without one, a game waits for as long as it takes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<TimeControl>,
    /// Lists the room in the lobby. Its game must then have an end.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// What to call the creator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// Makes the room's random choices repeatable. At most [`MAX_SEED`](Self::MAX_SEED).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The seat's secret. Creating again with the same one gives the same room.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub token: Option<Token>,
    /// A saved game to continue, whose tags fill in the fields that are left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<String>,
    /// How many of the saved game's moves to keep. By default, all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<u32>,
    /// Challenges the player with this name: the other seat is theirs alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invite: Option<String>,
    /// Plays for ratings. That needs two players who are signed in, the usual start, an end, and `clock` or `days`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// Makes it a slow game, with from 1 to [`MAX_DAYS`](Self::MAX_DAYS) days for each move in place of a `clock`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// Starts after a few moves that the computer finds balanced, in a game whose description allows that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random_opening: bool,
}

impl Create {
    /// The most days for a move.
    pub const MAX_DAYS: u32 = 14;
    /// The largest seed, which JavaScript still holds exactly.
    pub const MAX_SEED: u64 = (1 << 53) - 1;
    /// The size of the largest `record`. The longest game that a server can save is smaller.
    pub const MAX_RECORD_BYTES: usize = 1 << 20;
}

/// Who plays against a room's creator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Opponent {
    /// Whoever joins.
    Human,
    /// The server.
    Computer,
    /// Somebody at the same keyboard: one token holds both seats.
    Local,
}

/// Who gets the first seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum First {
    /// The creator.
    Me,
    /// The creator's opponent.
    Opponent,
    /// Either, by the toss of a coin.
    Random,
}
