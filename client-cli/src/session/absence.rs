//! What a player missed while they were not listening.

use std::time::Duration;

use futures_util::future::try_join_all;
use oddclusters_protocol::{ChatLine, Event, State, Step, Update};
use serde::{Deserialize, Serialize};
use tokio::time::timeout;

use super::Session;

/// How far a player has followed a room. It is stored in tickets.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Seen {
    seq: u64,
    step: Step,
    moves: u32,
}

impl Seen {
    /// Everything up to this state.
    pub(super) fn of(state: &State) -> Self {
        Self { seq: state.seq, step: state.step, moves: state.moves }
    }

    /// Whether moves were taken back on the way to a later state, and at most how many of its last moves are new.
    fn changes(self, now: &State) -> (bool, u32) {
        let steps = u32::try_from(now.step.0.saturating_sub(self.step.0)).unwrap_or(u32::MAX);
        // A move adds one step and one move. A takeback adds a step, and removes at least one move.
        let is_taken_back = steps > 0 && u64::from(self.moves) + u64::from(steps) > u64::from(now.moves) + 1;
        let new = if is_taken_back { steps - 1 } else { now.moves.saturating_sub(self.moves) };
        (is_taken_back, new.min(now.moves))
    }
}

/// What a welcome shows of the time for which a client was not listening.
#[derive(Default)]
pub(super) struct Absence {
    /// `None` in a room that is new to this client.
    since: Option<Seen>,
    /// The lines that it has not seen.
    pub(super) chat: Vec<Event>,
}

impl Absence {
    /// Keeps those of a welcome's lines that are new.
    pub(super) fn new(since: Option<Seen>, chat: Vec<ChatLine>) -> Self {
        let unseen = chat.into_iter().filter(|line| since.is_none_or(|seen| line.seq > seen.seq));
        Self { since, chat: unseen.map(|line| Event::Chat { seat: line.seat, text: line.text }).collect() }
    }
}

/// What to tell a player who returns, in this order.
pub(crate) struct Missed {
    pub(crate) is_taken_back: bool,
    /// How many moves come before `moves`, and are left out.
    pub(crate) untold: u32,
    /// The latest moves, the oldest first.
    pub(crate) moves: Vec<Update>,
    pub(crate) chat: Vec<Event>,
}

impl Session {
    /// What was missed before the latest welcome. It is given once, and never takes long.
    pub(crate) async fn catch_up(&mut self) -> Missed {
        const MAX_MOVES: u32 = 10;
        const PATIENCE: Duration = Duration::from_secs(2);
        let Absence { since, mut chat } = std::mem::take(&mut self.absence);
        chat.retain(|event| matches!(event, Event::Chat { seat, .. } if self.hears(*seat)));
        let (is_taken_back, new) = since.map_or((false, 0), |seen| seen.changes(&self.state));
        let past = self.past();
        let latest = (0..new.min(MAX_MOVES)).rev().map(|back| past.position(self.state.moves - back));
        let moves = timeout(PATIENCE, try_join_all(latest)).await.ok().and_then(Result::ok).unwrap_or_default();
        Missed { is_taken_back, untold: new - moves.len() as u32, moves, chat }
    }
}
