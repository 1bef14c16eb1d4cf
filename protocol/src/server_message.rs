//! What the server tells a client.

use serde::{Deserialize, Serialize};

use crate::{Description, Event, Refusal, RoomId, Seat, State, Token};

/// One text frame from the server.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// The socket has entered a room.
    Welcome(Box<Welcome>),
    /// The room changed, and the change is on disk.
    Update(Box<Update>),
    /// This socket's message was refused.
    Error(Refusal),
    /// A message from a later version, to be ignored.
    #[serde(other)]
    Unknown,
}

impl ServerMessage {
    /// The text of the frame.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a message is valid JSON")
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
#[non_exhaustive]
pub struct Welcome {
    /// The room entered.
    pub room: RoomId,
    /// The secret that returns to these seats. A watcher has none.
    pub token: Option<Token>,
    /// The seats that this socket plays: none for a watcher, both at one keyboard.
    pub seats: Vec<Seat>,
    /// The room as it stands.
    pub state: State,
    /// How to draw and explain the game.
    pub description: Description,
}

impl Welcome {
    /// A watcher's welcome. A player's also sets `token` and `seats`.
    pub fn new(room: RoomId, state: State, description: Description) -> Self {
        Self { room, token: None, seats: Vec::new(), state, description }
    }
}

/// One change to a room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
