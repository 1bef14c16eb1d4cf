//! Fetches the moves that a player missed while they were away or disconnected.

use std::time::Duration;

use futures_util::future::try_join_all;
use oddclusters_protocol::{Event, Update};
use tokio::time::timeout;

use super::Session;
use super::unseen::Unseen;

/// What to tell a player who returns, in this order.
pub(crate) struct Missed {
    pub(crate) is_taken_back: bool,
    /// How many moves come before `moves`, and are left out.
    pub(crate) omitted: u32,
    /// The latest moves, the oldest first.
    pub(crate) moves: Vec<Update>,
    pub(crate) chat: Vec<Event>,
}

impl Session {
    /// Fetches what the player missed before the latest welcome. A second call returns nothing. Moves that do not come
    /// within two seconds are only counted.
    pub(crate) async fn catch_up(&mut self) -> Missed {
        const MAX_MOVES: u32 = 10;
        const TIMEOUT: Duration = Duration::from_secs(2);
        let Unseen { since, mut chat } = std::mem::take(&mut self.unseen);
        chat.retain(|event| matches!(event, Event::Chat { seat, .. } if self.room.shows_chat_of(*seat)));
        let (is_taken_back, new) = since.map_or((false, 0), |seen| seen.changes(&self.room.state));
        let history = self.history();
        let latest = (0..new.min(MAX_MOVES)).rev().map(|back| history.position(self.room.state.moves - back));
        let moves = timeout(TIMEOUT, try_join_all(latest)).await.ok().and_then(Result::ok).unwrap_or_default();
        Missed { is_taken_back, omitted: new - moves.len() as u32, moves, chat }
    }
}
