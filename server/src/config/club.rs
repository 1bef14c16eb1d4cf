//! A club's controls: who may sign up, play and create rooms, and what is allowed in them.

use oddclusters_protocol::{Code, Level, Refusal, SignUp};

use crate::room::SecretHash;

/// The features that an operator may restrict. The default restricts nothing.
#[derive(Clone, Debug, Default)]
pub struct Club {
    /// The hash of the key without which nobody can create a room.
    key: Option<SecretHash>,
    pub(crate) is_chat_off: bool,
    /// Whether the computer gives its opinion of finished rooms only.
    pub(crate) is_study_off: bool,
    max_level: Option<Level>,
    pub(crate) sign_up: SignUp,
    /// Whether only players who are signed in may take a seat.
    pub(crate) is_members_only: bool,
}

impl Club {
    /// Takes the club's key as it was typed, and keeps only its hash. Signing up needs the key, if there is one.
    pub fn new(key: Option<&str>, is_chat_off: bool, max_level: Option<Level>) -> Self {
        let sign_up = if key.is_some() { SignUp::Key } else { SignUp::Open };
        Self { key: key.map(SecretHash::of_phrase), is_chat_off, max_level, sign_up, ..Self::default() }
    }

    /// Sets whether the computer gives values and hints, and reviews games other than those of finished rooms.
    #[must_use]
    pub fn allowing_study(self, is_allowed: bool) -> Self {
        Self { is_study_off: !is_allowed, ..self }
    }

    /// Sets who may sign up, if that is not to follow from there being a key, and whether guests are kept from playing.
    pub fn admitting(self, sign_up: Option<SignUp>, is_members_only: bool) -> Result<Self, &'static str> {
        if sign_up == Some(SignUp::Key) && self.key.is_none() {
            return Err("--sign-up key needs the club's key. Set ODDCLUSTERS_KEY, or choose open or closed.");
        }
        Ok(Self { sign_up: sign_up.unwrap_or(self.sign_up), is_members_only, ..self })
    }

    /// Whether somebody who has shown this key, or none, may sign up.
    pub(crate) fn allow_sign_up(&self, shown: Option<&SecretHash>) -> Result<(), Refusal> {
        match self.sign_up {
            SignUp::Open => Ok(()),
            SignUp::Key if shown.is_none() => {
                Err(Refusal::new(Code::BadKey, "This server needs its key to sign up. Ask whoever runs it."))
            }
            SignUp::Key => self.allow_creator(shown),
            _ => {
                Err(Refusal::new(Code::NotAllowed, "Sign-up is closed here. Ask whoever runs this server to add you."))
            }
        }
    }

    /// Whether a guest may take a new seat.
    pub(crate) fn allow_guest(&self) -> Result<(), Refusal> {
        if self.is_members_only {
            return Err(Refusal::new(Code::NotSignedIn, "This server admits no guests. Sign in to play."));
        }
        Ok(())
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

    /// Whether the club has a key.
    pub(crate) fn has_key(&self) -> bool {
        self.key.is_some()
    }

    /// Whether somebody who has shown this key, or none, may organise a tournament.
    pub(crate) fn allow_organiser(&self, shown: Option<&SecretHash>) -> Result<(), Refusal> {
        if self.has_key() && shown.is_none() {
            return Err(Refusal::new(Code::BadKey, "This server needs its key to organise. Ask whoever runs it."));
        }
        self.allow_creator(shown)
    }

    /// Whether players may chat.
    pub(crate) fn allow_chat(&self) -> Result<(), Refusal> {
        if self.is_chat_off {
            Err(Refusal::new(Code::NotAllowed, "Chat is switched off on this server."))
        } else {
            Ok(())
        }
    }

    /// Whether the computer may give its opinion of a position that is not a finished room's.
    pub(crate) fn allow_study(&self) -> Result<(), Refusal> {
        if self.is_study_off {
            let fault = "On this server, the computer gives no values or hints. It reviews only games that ended here.";
            return Err(Refusal::new(Code::NotAllowed, fault));
        }
        Ok(())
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

    /// The level of hints, values and reviews: the highest allowed, but at least `medium`, which costs next to nothing.
    pub(crate) fn advice_level(&self) -> Level {
        let mut above_medium = Level::ALL.iter().copied().rev().take_while(|&level| level != Level::Medium);
        above_medium.find(|&level| self.allow_level(level).is_ok()).unwrap_or(Level::Medium)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_is_at_the_highest_level_allowed_but_never_below_medium() {
        let advice = |max_level| Club::new(None, false, max_level).advice_level();
        assert_eq!(advice(None), Level::Master);
        let levels = [Level::Random, Level::Medium, Level::Hard, Level::Expert, Level::Master];
        assert_eq!(
            levels.map(Some).map(advice),
            [Level::Medium, Level::Medium, Level::Hard, Level::Expert, Level::Master]
        );
    }
}
