//! Whoever asks for a seat: a guest with a token, or a player who is signed in.

use std::sync::Arc;

use oddclusters_protocol::{Code, Refusal, Token};

use super::decide::refuse;
use super::entry::{Account, PlayerId, SecretHash};

/// Somebody who asks for a seat. A new seat goes to their account if they have one, and otherwise to their token.
#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub(crate) token: Token,
    /// The token's hash.
    pub(super) key: SecretHash,
    pub(super) player: Option<Arc<SignedInPlayer>>,
}

/// What a room needs to know of a player who is signed in.
#[derive(Debug)]
pub(super) struct SignedInPlayer {
    pub(super) account: Account,
    /// Those whom this player has blocked, or who have blocked this player.
    pub(super) blocks: Vec<PlayerId>,
}

impl From<Token> for Entrant {
    /// A guest.
    fn from(token: Token) -> Self {
        Self { token, key: SecretHash::of(token), player: None }
    }
}

impl Entrant {
    /// A player who is signed in, and who is not to be seated with any of `blocks`.
    pub(crate) fn signed_in(token: Token, account: Account, blocks: Vec<PlayerId>) -> Self {
        Self { player: Some(Arc::new(SignedInPlayer { account, blocks })), ..token.into() }
    }

    /// The same entrant, whose token counts only when this ssh visitor shows it, if there is one.
    pub(crate) fn held_by(self, ssh_visitor: Option<&SecretHash>) -> Self {
        Self { key: self.key.held_by(ssh_visitor), ..self }
    }

    /// The account, unless this is a guest.
    pub(crate) fn account(&self) -> Option<&Account> {
        self.player.as_ref().map(|player| &player.account)
    }

    /// Refuses to seat two players together if either has blocked the other.
    pub(super) fn allow_meeting(&self, other: &Account) -> Result<(), Refusal> {
        if self.player.as_ref().is_some_and(|player| player.blocks.contains(&other.id)) {
            return refuse(
                Code::NotAllowed,
                &format!("You cannot play {}: one of you has blocked the other.", other.name),
            );
        }
        Ok(())
    }

    /// What identifies a repeated `create` or `quick`. A player's differs from that of a guest with the same token, so
    /// the token alone does not even lead to the room.
    pub(crate) fn idempotency_key(&self) -> String {
        match self.account() {
            Some(account) => format!("{} {}", self.key.as_str(), account.id.0),
            None => self.key.as_str().to_owned(),
        }
    }
}

/// The tokens' hashes and the accounts that open some seat of a room.
#[derive(Debug, Default)]
pub(crate) struct SeatHolders {
    pub(super) keys: Vec<SecretHash>,
    pub(super) players: Vec<PlayerId>,
}

impl SeatHolders {
    /// Whether somebody has a seat.
    pub(crate) fn includes(&self, entrant: &Entrant) -> bool {
        self.keys.contains(&entrant.key) || entrant.account().is_some_and(|account| self.players.contains(&account.id))
    }
}
