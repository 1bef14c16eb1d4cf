//! Who a visitor is: the holder of a key, or a guest with a secret name.

use rand::seq::IndexedRandom;
use russh::keys::{HashAlg, PublicKey};

/// What a visitor has proved. Their seats, settings and session are kept under it.
#[derive(Clone)]
pub(super) enum Identity {
    /// The fingerprint of a key whose signature has been verified.
    Key(String),
    /// The user name that brings a visitor with no key back.
    Guest {
        name: String,
        /// Whether it was made for this visit, so that they have yet to be told it.
        is_new: bool,
    },
}

impl Identity {
    const GUEST_PREFIX: &str = "guest-";
    /// What a guest's name is made of: none that is easily taken for another.
    const GUEST_ALPHABET: &[u8] = b"0123456789abcdefghjkmnpqrstvwxyz";
    /// How many of those follow the prefix, for 80 random bits.
    const GUEST_LENGTH: usize = 16;

    /// The holder of a key. The caller must have verified their signature.
    pub(super) fn of_key(key: &PublicKey) -> Self {
        Self::Key(key.fingerprint(HashAlg::Sha256).to_string())
    }

    /// A guest who has not been here before.
    pub(super) fn new_guest() -> Self {
        let letters = (0..Self::GUEST_LENGTH).filter_map(|_| Self::GUEST_ALPHABET.choose(&mut rand::rng()));
        let letters: String = letters.map(|&letter| char::from(letter)).collect();
        Self::Guest { name: format!("{}{letters}", Self::GUEST_PREFIX), is_new: true }
    }

    /// The guest who logs in with this user name, if it has the form of one that was given out.
    pub(super) fn returning_guest(user: &str) -> Option<Self> {
        let letters = user.strip_prefix(Self::GUEST_PREFIX)?.as_bytes();
        let is_name = letters.len() == Self::GUEST_LENGTH && letters.iter().all(|it| Self::GUEST_ALPHABET.contains(it));
        is_name.then(|| Self::Guest { name: user.to_owned(), is_new: false })
    }

    /// The text that no other visitor has. A fingerprint and a name start differently.
    pub(super) fn as_str(&self) -> &str {
        match self {
            Self::Key(text) | Self::Guest { name: text, .. } => text,
        }
    }

    /// The user name to come back with, if it matters.
    pub(super) fn user(&self) -> Option<&str> {
        match self {
            Self::Key(_) => None,
            Self::Guest { name, .. } => Some(name),
        }
    }

    /// What the visitor is called among a player's sessions.
    pub(super) fn device(&self) -> String {
        match self {
            Self::Key(fingerprint) => format!("ssh key {fingerprint}"),
            Self::Guest { .. } => "ssh, with no key".to_owned(),
        }
    }
}
