//! Moving a seat to another device.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal, RoomId};

/// A short-lived, one-use secret that opens a seat. It is written and read like a room's ID.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct HandoffCode(RoomId);

impl HandoffCode {
    /// Makes a code from the low 40 bits of a number.
    pub const fn from_bits(bits: u64) -> Self {
        Self(RoomId::from_bits(bits))
    }
}

impl FromStr for HandoffCode {
    type Err = Refusal;

    /// Parses a code as a room's ID is parsed: in any letter case, and with or without its hyphen.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let advice = "That is not a code for a seat. One has 8 letters and digits.";
        text.parse().map(Self).map_err(|_| Refusal::new(Code::BadCode, advice))
    }
}

impl fmt::Display for HandoffCode {
    /// Shows the secret, for the player who asked for it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for HandoffCode {
    /// Keeps the secret out of logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HandoffCode(..)")
    }
}

impl TryFrom<String> for HandoffCode {
    type Error = Refusal;

    /// Parses the string that stands for a code in a message.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<HandoffCode> for String {
    /// The string that stands for a code in a message.
    fn from(code: HandoffCode) -> Self {
        code.to_string()
    }
}

/// The answer to `handoff`, for the socket that asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Handoff {
    /// What to `redeem` on the other device.
    pub code: HandoffCode,
    /// How long the code stays valid.
    pub expires_in_ms: u64,
}

impl Handoff {
    /// Pairs a code with its lifetime.
    pub const fn new(code: HandoffCode, expires_in_ms: u64) -> Self {
        Self { code, expires_in_ms }
    }
}
