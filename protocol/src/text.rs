//! Text that people supply: names and chat, checked so that they cannot control a terminal.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal};

/// A player's name in any script: trimmed, short, and free of control characters. An empty one means "none".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// The most Unicode code points that a name may have.
    pub const MAX_CHARS: usize = 40;

    /// The name without its surrounding space.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Refusal;

    /// Trims and checks a name. One that is too long is refused, never cut.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        checked_line("A name", text, Self::MAX_CHARS).map(Self)
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    /// Checks a string from a message, as [`FromStr`] does.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl fmt::Display for Name {
    /// Writes the name as it was given.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One line of chat: trimmed, not empty, and free of control characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct ChatText(String);

impl ChatText {
    /// The most Unicode code points that a line may have.
    pub const MAX_CHARS: usize = 300;

    /// The line without its surrounding space.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for ChatText {
    type Err = Refusal;

    /// Trims and checks a line. One that is too long is refused, never cut.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        match checked_line("A line of chat", text, Self::MAX_CHARS)? {
            text if text.is_empty() => Err(Refusal::new(Code::BadMessage, "A line of chat needs some text.")),
            text => Ok(Self(text)),
        }
    }
}

impl TryFrom<String> for ChatText {
    type Error = Refusal;

    /// Checks a string from a message, as [`FromStr`] does.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

/// Trims a text, and refuses it if it is too long or holds a control character. `subject` starts the refusal's
/// sentence.
fn checked_line(subject: &str, text: &str, max_chars: usize) -> Result<String, Refusal> {
    let text = text.trim();
    let fault = if text.chars().nth(max_chars).is_some() {
        format!("{subject} has at most {max_chars} characters. Make it shorter.")
    } else if text.contains(is_control) {
        format!("{subject} cannot hold control characters. Type it again without them.")
    } else {
        return Ok(text.to_owned());
    };
    Err(Refusal::new(Code::BadMessage, fault))
}

/// The text with U+FFFD for each character that could drive a terminal, break the line or reorder what follows.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// Whether a character is a control code, a line separator, or an override of the writing direction.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
