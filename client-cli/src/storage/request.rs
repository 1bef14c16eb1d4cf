//! Something that a player has asked of a room, and that the server has not yet answered.

use oddclusters_protocol::{ActionId, ClientMessage};
use serde::{Deserialize, Serialize};

/// A message with the ID that makes it count once, however often it is sent. It is stored while it is pending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) id: ActionId,
    pub(crate) message: ClientMessage,
}

impl Request {
    /// Gives a message a new ID.
    pub(crate) fn new(message: ClientMessage) -> Self {
        Self { id: ActionId::generate(), message }
    }

    /// Whether it is a line of chat, which unlike any other action still applies in a rematch.
    pub(crate) fn is_chat(&self) -> bool {
        matches!(self.message, ClientMessage::Chat { .. })
    }

    /// Whether it changes the room. A hint and a handoff code are only questions, which have answers of their own.
    pub(crate) fn is_action(&self) -> bool {
        !matches!(self.message, ClientMessage::Hint { .. } | ClientMessage::Handoff)
    }
}
