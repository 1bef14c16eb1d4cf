//! The strength of each level: its budget, its depth and its randomness.

use oddclusters_protocol::Level;

/// How hard a search tries. The figures were set by judgement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effort {
    pub(crate) method: Method,
    /// The budget is the game's budget for the method, divided by this.
    divisor: u64,
    /// The most moves that it looks ahead.
    pub(crate) depth: u8,
    /// The largest random amount that is added to a move's score, so that games differ. A selective search has
    /// an amount for each game instead.
    pub(super) noise: i32,
    /// The percentage of moves that it plays at random, without searching.
    pub(crate) random_move_percent: u32,
}

/// Which of the two searches a level uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Every move to the same depth, over weights that were set by judgement. Its full budget is `expert`'s.
    FullWidth,
    /// Promising moves more deeply, over learnt weights. Its full budget is `master`'s.
    Selective,
}

impl Effort {
    /// How many nodes a search visits before it asks again whether it must stop.
    pub const NODES_PER_STOP_CHECK: u64 = 2048;

    /// A level's effort, or `None` for a level that does not search.
    pub fn of(level: Level) -> Option<Self> {
        let (divisor, depth, noise, random_move_percent) = match level {
            Level::Easy => (u64::MAX, 1, 48, 20),
            Level::Medium => (2000, 3, 24, 0),
            Level::Hard => (50, 60, 8, 0),
            Level::Expert | Level::Master => (1, 60, 2, 0),
            _ => return None,
        };
        let method = if level == Level::Master { Method::Selective } else { Method::FullWidth };
        Some(Self { method, divisor, depth, noise, random_move_percent })
    }

    /// The same effort with its budget of nodes divided by `by`.
    #[must_use]
    pub fn cut(self, by: u32) -> Self {
        Self { divisor: self.divisor.saturating_mul(by.max(1).into()), ..self }
    }

    /// The budget of nodes in a game that gives the method this many. It is always enough to evaluate every move once.
    pub(crate) fn nodes(self, full: u64) -> u64 {
        (full / self.divisor).max(256)
    }
}
