//! The ID by which people find a room.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Code, Refusal};

/// Eight characters of Crockford base 32, shown as `K7QM-2XPD`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String", into = "String")]
pub struct RoomId(u64);

impl RoomId {
    const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    const LENGTH: usize = 8;

    /// Makes an ID from the low 40 bits of a number.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << (5 * Self::LENGTH)) - 1))
    }

    /// The ID as a number, which [`from_bits`](Self::from_bits) turns back into it.
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The value of one character, with the look-alikes that Crockford allows.
    fn digit(character: char) -> Option<u64> {
        let canonical = match character.to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            other => other,
        };
        Self::ALPHABET.find(canonical).map(|value| value as u64)
    }
}

impl FromStr for RoomId {
    type Err = Refusal;

    /// Reads any letter case, and skips spaces and whatever dash a chat program made of the hyphen.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let invalid =
            || Refusal::new(Code::UnknownRoom, "That is not a room ID. One has 8 letters and digits, as in K7QM-2XPD.");
        let is_separator = |c: &char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let mut characters = text.chars().filter(|c| !is_separator(c));
        let mut bits = 0;
        for _ in 0..Self::LENGTH {
            let digit = characters.next().and_then(Self::digit).ok_or_else(invalid)?;
            bits = bits << 5 | digit;
        }
        if characters.next().is_some() {
            return Err(invalid());
        }
        Ok(Self(bits))
    }
}

impl fmt::Display for RoomId {
    /// Writes capitals, with a hyphen in the middle.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in (0..Self::LENGTH).rev() {
            f.write_char(Self::ALPHABET.as_bytes()[(self.0 >> (5 * place)) as usize % 32].into())?;
            if place == Self::LENGTH / 2 {
                f.write_char('-')?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for RoomId {
    /// Shows the ID as people see it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for RoomId {
    type Error = Refusal;

    /// Parses the string that stands for an ID in a message, as leniently as one that a person typed.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<RoomId> for String {
    /// The string that stands for an ID in a message.
    fn from(id: RoomId) -> Self {
        id.to_string()
    }
}
