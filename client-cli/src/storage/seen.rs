//! How far a player has followed a room, so that they can be told what they missed.

use oddclusters_protocol::{State, Step};
use serde::{Deserialize, Serialize};

/// How far a player has followed a room. It is stored in saved seats.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Seen {
    pub(crate) seq: u64,
    step: Step,
    moves: u32,
}

/// How far a room has gone back, in moves from the start of its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rollback {
    pub(crate) from: u32,
    pub(crate) to: u32,
}

impl Seen {
    /// The mark of a player who has seen everything up to this state.
    pub(crate) fn of(state: &State) -> Self {
        Self { seq: state.seq, step: state.step, moves: state.moves }
    }

    /// How far the room has gone back, if its state is older than this mark. In play, `seq` and `step` only rise.
    pub(crate) fn rollback(self, now: &State) -> Option<Rollback> {
        (now.seq < self.seq || now.step < self.step).then_some(Rollback { from: self.moves, to: now.moves })
    }

    /// Compares a later state with this mark. Returns whether moves were taken back, and at most how many moves are
    /// new.
    pub(crate) fn changes(self, now: &State) -> (bool, u32) {
        let steps = u32::try_from(now.step.0.saturating_sub(self.step.0)).unwrap_or(u32::MAX);
        // A move adds one step and one move. A takeback adds a step, and removes at least one move.
        let is_taken_back = steps > 0 && u64::from(self.moves) + u64::from(steps) > u64::from(now.moves) + 1;
        let new = if is_taken_back { steps - 1 } else { now.moves.saturating_sub(self.moves) };
        (is_taken_back, new.min(now.moves))
    }
}
