//! How an action is made to count exactly once: it carries an ID, which the server's answer repeats.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use crate::{ClientMessage, Code, Refusal};

/// A client's name for one action. A seat must not use the same one for two actions in a room.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct ActionId(Box<str>);

impl ActionId {
    /// The most Unicode code points that an ID may have.
    pub const MAX_CHARS: usize = 64;

    /// Draws an ID that no other device of the same seat will draw. It is short, because the server stores it.
    pub fn generate() -> Self {
        const RANDOM_DIGITS: usize = 12;
        Self(Uuid::new_v4().simple().to_string()[..RANDOM_DIGITS].into())
    }

    /// The ID as the client wrote it.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The refusal of an `id` that is not a string, or is too long.
    fn invalid() -> Refusal {
        Refusal::new(Code::BadMessage, format!("An `id` is a string of at most {} characters.", Self::MAX_CHARS))
    }
}

impl FromStr for ActionId {
    type Err = Refusal;

    /// Takes any text that is short enough.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        text.to_owned().try_into()
    }
}

impl TryFrom<String> for ActionId {
    type Error = Refusal;

    /// Checks the length of a string from a message.
    fn try_from(text: String) -> Result<Self, Refusal> {
        if text.chars().nth(Self::MAX_CHARS).is_some() { Err(Self::invalid()) } else { Ok(Self(text.into())) }
    }
}

impl fmt::Display for ActionId {
    /// Writes the ID as the client wrote it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A client's message together with its `id`, which is one more field of the same JSON object.
///
/// An action in a room that has an ID is answered with `done`, or with an `error` that has the same ID. Until then the
/// client may send it again, on any socket, and it still counts once.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Envelope {
    /// What is asked.
    #[serde(flatten)]
    pub message: ClientMessage,
    /// Without one, the message gets no `done`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<ActionId>,
}

impl Envelope {
    /// Pairs a message with its ID, if it has one.
    pub fn new(message: ClientMessage, id: Option<ActionId>) -> Self {
        Self { message, id }
    }

    /// Encodes the message and its ID as the JSON text of one frame.
    pub fn encode(&self) -> String {
        serde_json::to_string(self).expect("a message is valid JSON")
    }

    /// Reads a frame.
    ///
    /// # Errors
    /// The refusal that the sender should get. It has the frame's ID, if that much could be read.
    pub fn decode(text: &str) -> Result<Self, Refusal> {
        /// A frame, of which only the ID is read.
        #[derive(Deserialize)]
        struct Identified {
            id: Option<Value>,
        }
        let id = match serde_json::from_str(text) {
            Ok(Identified { id: Some(Value::String(id)) }) => Some(ActionId::try_from(id)?),
            Ok(Identified { id: Some(_) }) if text.trim_start().starts_with('{') => return Err(ActionId::invalid()),
            _ => None,
        };
        match ClientMessage::decode(text) {
            Ok(message) => Ok(Self { message, id }),
            Err(refusal) => Err(refusal.answering(id)),
        }
    }
}
