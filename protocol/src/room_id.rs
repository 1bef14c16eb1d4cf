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

    /// The ID that the low 40 bits spell.
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << (5 * Self::LENGTH)) - 1))
    }

    /// The inverse of [`from_bits`](Self::from_bits).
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
        let is_filler = |c: &char| c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}');
        let mut digits = text.chars().filter(|c| !is_filler(c)).map(Self::digit);
        let bits = (0..Self::LENGTH).try_fold(0, |bits, _| Some(bits << 5 | digits.next()??));
        bits.filter(|_| digits.next().is_none()).map(Self).ok_or_else(|| {
            Refusal::new(Code::UnknownRoom, "That is not a room ID. One has 8 letters and digits, as in K7QM-2XPD.")
        })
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

    /// Reads the wire's form, as leniently as a typed one.
    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<RoomId> for String {
    /// The wire's form.
    fn from(id: RoomId) -> Self {
        id.to_string()
    }
}
