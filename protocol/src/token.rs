//! The secret that opens a seat.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use uuid::{Uuid, Version};

use crate::{Code, Refusal};

/// A version 4 UUID. Whoever holds it may play its seat, so it has no `Display`, and `Debug` hides it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct Token(Uuid);

impl Token {
    /// Draws a new token from the operating system's randomness.
    pub fn generate() -> Self {
        Self(Uuid::new_v4())
    }

    /// The secret itself, for hashing.
    pub const fn as_bytes(&self) -> &[u8; 16] {
        self.0.as_bytes()
    }
}

impl FromStr for Token {
    type Err = Refusal;

    /// Parses a version 4 UUID. Other versions are refused, since they can be guessed.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let uuid = Uuid::try_parse(text).ok().filter(|uuid| uuid.get_version() == Some(Version::Random));
        uuid.map(Self).ok_or_else(|| Refusal::new(Code::BadToken, "That is not a seat's token. Send a version 4 UUID."))
    }
}

impl fmt::Debug for Token {
    /// Keeps the secret out of logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

impl TryFrom<String> for Token {
    type Error = Refusal;

    /// Parses the string that stands for a token in a message.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Token> for String {
    /// The string that stands for a token in a message. It reveals the secret.
    fn from(token: Token) -> Self {
        token.0.to_string()
    }
}
