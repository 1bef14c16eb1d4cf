//! The review of a whole game. Each position is searched on its own, so any number of threads can share the work.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use oddclusters_protocol::{Level, Verdict};

use super::verdicts::{Comparison, verdicts};
use crate::play::Game;
use crate::search::{AnalysisBudget, Score};

/// A review in progress. Call [`work`](Self::work) on each thread that is to help. The verdicts are the same however
/// many there are.
#[derive(Debug)]
pub struct Review {
    game: Game,
    budget: AnalysisBudget,
    /// For each move, how it compares with the best, once a thread has found that.
    comparisons: Vec<OnceLock<Comparison>>,
    /// How many moves threads have begun to compare, counting from the last.
    begun: AtomicUsize,
    finished: AtomicUsize,
}

impl Review {
    /// A longer game than this gets a smaller budget for each move, so that it takes no longer in all.
    const FULL_BUDGET_MOVES: u64 = 150;

    /// Prepares to review a game as thoroughly as a level allows. It searches nothing yet.
    pub fn new(game: Game, level: Level) -> Self {
        let moves = game.moves().len();
        let mut budget = AnalysisBudget::of(level, game.kind());
        budget.nodes = budget.nodes * Self::FULL_BUDGET_MOVES / Self::FULL_BUDGET_MOVES.max(moves as u64);
        Self { game, budget, comparisons: vec![OnceLock::new(); moves], begun: 0.into(), finished: 0.into() }
    }

    /// Searches positions until none is left. The call that finishes the last one returns the verdict on every move, and
    /// the others return `None`. Once any call's `must_stop` has said to stop, the review will never be finished.
    pub fn work(&self, must_stop: &dyn Fn() -> bool) -> Option<Vec<Verdict>> {
        self.work_until(&|| false, must_stop)
    }

    /// Whether some position is left that no thread has begun to search.
    pub fn has_work(&self) -> bool {
        self.begun.load(Ordering::Relaxed) < self.comparisons.len()
    }

    /// Like [`work`](Self::work), but asks `must_pause` after each position. A pause loses nothing: a later call goes on.
    pub fn work_until(&self, must_pause: &dyn Fn() -> bool, must_stop: &dyn Fn() -> bool) -> Option<Vec<Verdict>> {
        let total = self.comparisons.len();
        let mut game = None;
        loop {
            let begun = self.begun.fetch_add(1, Ordering::Relaxed);
            let Some(index) = total.checked_sub(begun + 1) else {
                // Only a game with no moves is finished by a call that searched nothing.
                return (begun == 0).then(Vec::new);
            };
            if must_stop() {
                return None;
            }
            let game = game.get_or_insert_with(|| self.game.clone());
            game.rewind(index);
            let comparison = Comparison::new(game, self.game.moves()[index], self.budget, must_stop)?;
            self.comparisons[index].get_or_init(|| comparison);
            if self.finished.fetch_add(1, Ordering::AcqRel) + 1 == total {
                let comparisons: Vec<_> = self.comparisons.iter().filter_map(OnceLock::get).copied().collect();
                let error = f64::from(game.position().estimator().cost_error()) / f64::from(Score::PIECE);
                return Some(verdicts(&comparisons, error));
            }
            if must_pause() {
                return None;
            }
        }
    }
}
