//! What the server tells a client.

use serde::{Deserialize, Serialize};

use crate::{
    ActionId, Description, EntrantStatus, Event, GameList, Handoff, Lobby, Refusal, RoomId, Seat, Square, State, Step,
    Token, Tournament, TournamentBoards,
};

/// One text frame from the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The socket has entered a room.
    Welcome(Box<Welcome>),
    /// The room changed, and the change is on disk.
    Update(Box<Update>),
    /// Who is connected. It follows every welcome, and every change. Changes in a crowd of watchers come together.
    Presence(Presence),
    /// The code that this socket asked for.
    Handoff(Handoff),
    /// The answer to this socket's `hint`. No answer comes if the position changes first.
    Hint {
        /// The step that it is for.
        step: Step,
        /// Where to play.
        square: Square,
    },
    /// The answer to `ping`.
    Pong,
    /// This socket's message was refused.
    Error(Refusal),
    /// This socket's action has been carried out and stored, now or when it was sent before. Its update came first.
    Done {
        /// The ID that the action carried.
        id: ActionId,
    },
    /// The public rooms, for a socket that has subscribed to them.
    Lobby(Lobby),
    /// The first page of the player's challenges and unfinished games, for a socket that has subscribed to them.
    Games(GameList),
    /// A tournament, cut to its latest round and its leaders, for a socket that has subscribed to it.
    Tournament(Box<Tournament>),
    /// The player's own part in a tournament to which this socket has subscribed.
    Entrant(Box<EntrantStatus>),
    /// The games of a tournament's latest round, for a socket that has subscribed to them.
    TournamentBoards(TournamentBoards),
    /// A message from a later version, to be ignored.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl ServerMessage {
    /// The code with which a socket is closed when its session has ended.
    pub const SIGNED_OUT: u16 = 4001;

    /// Encodes the message as the JSON text of one frame.
    pub fn encode(&self) -> String {
        const USUAL_BYTES: usize = 640;
        let mut text = Vec::with_capacity(USUAL_BYTES);
        serde_json::to_writer(&mut text, self).expect("a message is valid JSON");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Reads a frame.
    ///
    /// # Errors
    /// If the text is not a message of any version.
    pub fn decode(text: &str) -> Result<Self, serde_json::Error> {
        serde_json::from_str(text)
    }
}

/// The answer to `create`, `join`, `resume` and `watch`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Welcome {
    /// The room entered.
    pub room: RoomId,
    /// The secret that returns to these seats. A watcher has none. A signed-in player's opens nothing without a session.
    pub token: Option<Token>,
    /// The seats that this socket plays: none for a watcher, both at one keyboard.
    pub seats: Vec<Seat>,
    /// The room as it stands.
    pub state: State,
    /// How to draw and explain the game.
    pub description: Description,
    /// The latest lines of chat, the oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatLine>,
    /// The room's invitation link, from a server that knows its public address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// Whether this server has chat switched off.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_chat: bool,
    /// What this server can do that the first release could not.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub features: Vec<Feature>,
    /// When the room was made, in milliseconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub created_at: Option<i64>,
}

/// An addition to the protocol, which a client may use only if the server's welcome names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Feature {
    /// An action's `id` is answered, and the server takes `withdraw`, `start_clocks` and `set_name`.
    Delivery,
    /// The server has players who sign in, so a person with no `player` is a guest.
    Players,
    /// The server has the routes of the study board.
    Study,
    /// A feature from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl Welcome {
    /// A watcher's welcome. A player's also sets `token` and `seats`.
    pub fn new(room: RoomId, state: State, description: Description) -> Self {
        Self {
            room,
            token: None,
            seats: Vec::new(),
            state,
            description,
            chat: Vec::new(),
            link: None,
            no_chat: false,
            features: Vec::new(),
            created_at: None,
        }
    }
}

/// Something that a player said.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ChatLine {
    /// The `seq` of the update that carried it, by which a client knows what it has seen.
    pub seq: u64,
    /// The speaker.
    pub seat: Seat,
    /// What they said.
    pub text: String,
}

impl ChatLine {
    /// A line of chat that the update with this `seq` carried.
    pub fn new(seq: u64, seat: Seat, text: impl Into<String>) -> Self {
        Self { seq, seat, text: text.into() }
    }
}

/// Who is in a room. It is never stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Presence {
    /// Whether each seat is open on any socket. The computer's always is.
    pub connected: [bool; 2],
    /// How many sockets are watching.
    pub watchers: u32,
    /// While one player of a running timed game is gone: how long until the other may `claim`.
    pub claim_in_ms: Option<u64>,
    /// While the clocks are paused and one player is back: how long until that one may send `start_clocks`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_clocks_in_ms: Option<u64>,
}

/// One change to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Update {
    /// What happened, in order.
    pub events: Vec<Event>,
    /// The room afterwards.
    pub state: State,
}

impl Update {
    /// Pairs events with the state that they led to.
    pub fn new(events: Vec<Event>, state: State) -> Self {
        Self { events, state }
    }
}
