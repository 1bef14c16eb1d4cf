//! The one search that plays every game: what it is asked, and how it spends its budget.

mod alpha_beta;
mod effort;
mod meter;
mod node;
mod table;

use oddclusters_protocol::Square;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use alpha_beta::{AlphaBeta, Candidate};
pub use effort::Effort;
pub(crate) use meter::Meter;
pub(crate) use node::{Node, Score};
pub(crate) use table::{Entry, Table};

/// One request for a move.
pub(crate) struct Task<'a> {
    pub(crate) effort: Effort,
    /// How many more moves the game's limits allow: at least one.
    pub(crate) left: u32,
    pub(crate) rng: &'a mut dyn Rng,
    pub(crate) must_stop: &'a dyn Fn() -> bool,
}

/// The one dynamic call of a search. Below it, the code is compiled for each game.
pub(crate) trait Searchable {
    /// The move that a search prefers. Somebody must be to move.
    fn search(&self, task: Task<'_>) -> Square;
}

impl<N: Node> Searchable for N {
    /// Deepens until the budget is spent. If the game's solver may finish, most of the budget goes to that instead.
    fn search(&self, Task { effort, left, rng, must_stop }: Task<'_>) -> Square {
        let candidate = |code| Candidate { code, bias: rng.random_range(0..=effort.noise) };
        let mut candidates: Vec<_> = self.moves().map(candidate).collect();
        if let [only] = candidates[..] {
            return N::square(only.code);
        }
        candidates.shuffle(rng);
        let nodes = effort.nodes(N::EXPERT_NODES);
        let solvable = effort.depth > 1 && self.is_solvable(left, nodes);
        let for_solver = if solvable { nodes / 4 * 3 } else { 0 };
        let mut meter = Meter::new(nodes - for_solver, must_stop);
        AlphaBeta::new(&mut meter).deepen(self, &mut candidates, effort.depth, left);
        let solved = (solvable && !meter.was_stopped()).then(|| self.solve(for_solver, must_stop)).flatten();
        N::square(solved.unwrap_or(candidates[0].code))
    }
}
