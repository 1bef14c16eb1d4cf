//! Text that people supply, and how it stays only text.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal};

/// A player's name in any script: trimmed, short, and free of control characters. An empty one means "none".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

    /// Refuses a name that is too long, rather than cut it.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let name = text.trim();
        let fault = if name.chars().nth(Self::MAX_CHARS).is_some() {
            format!("A name has at most {} characters. Choose a shorter one.", Self::MAX_CHARS)
        } else if name.contains(is_control) {
            "A name cannot hold control characters. Type it again without them.".to_owned()
        } else {
            return Ok(Self(name.to_owned()));
        };
        Err(Refusal::new(Code::BadMessage, fault))
    }
}

impl TryFrom<String> for Name {
    type Error = Refusal;

    /// Reads the wire's form.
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

/// The text with U+FFFD for each character that could drive a terminal, break the line or reorder what follows.
pub fn printable(text: &str) -> String {
    text.replace(is_control, "\u{fffd}")
}

/// Whether a character is a control code, a line separator, or an override of the writing direction.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}
