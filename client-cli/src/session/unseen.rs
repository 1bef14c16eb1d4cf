//! What a player missed while they were not listening.

use oddclusters_protocol::{ChatLine, Event};

use crate::storage::Seen;

/// What happened in a room before the latest welcome, and has not been shown to the player.
#[derive(Default)]
pub(super) struct Unseen {
    /// `None` in a room that is new to this client.
    pub(super) since: Option<Seen>,
    /// The lines that it has not seen.
    pub(super) chat: Vec<Event>,
}

impl Unseen {
    /// Keeps those of a welcome's chat lines that came after `since`.
    pub(super) fn new(since: Option<Seen>, chat: Vec<ChatLine>) -> Self {
        let unseen = chat.into_iter().filter(|line| since.is_none_or(|seen| line.seq > seen.seq));
        Self { since, chat: unseen.map(|line| Event::Chat { seat: line.seat, text: line.text }).collect() }
    }
}
