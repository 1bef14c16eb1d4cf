//! A club's controls: who may create rooms, and what is allowed in them.

use oddclusters_protocol::{Code, Level, Refusal};

use crate::room::SecretHash;

/// The features that an operator may restrict. The default restricts nothing.
#[derive(Clone, Debug, Default)]
pub struct Club {
    /// The hash of the key without which nobody can create a room.
    key: Option<SecretHash>,
    pub(crate) is_chat_off: bool,
    max_level: Option<Level>,
}

impl Club {
    /// Takes the club's key as it was typed, and keeps only its hash.
    pub fn new(key: Option<&str>, is_chat_off: bool, max_level: Option<Level>) -> Self {
        Self { key: key.map(SecretHash::of_phrase), is_chat_off, max_level }
    }

    /// Whether somebody who has shown this key, or none, may create a room.
    pub(crate) fn allow_creator(&self, shown: Option<&SecretHash>) -> Result<(), Refusal> {
        let fault = match (&self.key, shown) {
            (Some(_), None) => "This server needs its key to start a game. An invitation needs none.",
            (Some(key), Some(shown)) if key != shown => "That is not this server's key. Ask whoever runs it.",
            _ => return Ok(()),
        };
        Err(Refusal::new(Code::BadKey, fault))
    }

    /// Whether players may chat.
    pub(crate) fn allow_chat(&self) -> Result<(), Refusal> {
        if self.is_chat_off {
            Err(Refusal::new(Code::NotAllowed, "Chat is switched off on this server."))
        } else {
            Ok(())
        }
    }

    /// Whether a new room may have the computer at this level.
    pub(crate) fn allow_level(&self, level: Level) -> Result<(), Refusal> {
        let rank = |level| Level::ALL.iter().position(|&it| it == level);
        match self.max_level.filter(|&most| rank(level) > rank(most)) {
            Some(most) => {
                let message = format!("This server's highest level is {most}. Choose that, or a lower one.");
                Err(Refusal::new(Code::NotAllowed, message))
            }
            None => Ok(()),
        }
    }

    /// The level of a hint: the highest allowed, but at least `medium`, which costs next to nothing.
    pub(crate) fn hint_level(&self) -> Level {
        let allowed = [Level::Expert, Level::Hard].into_iter().find(|&level| self.allow_level(level).is_ok());
        allowed.unwrap_or(Level::Medium)
    }
}
