//! The entry point of the full-width search, which chooses a move.

use oddclusters_protocol::Square;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::alpha_beta::{AlphaBeta, RootMove};
use super::budget::NodeBudget;
use super::effort::Effort;
use super::node::Node;

/// What a search needs besides its position.
pub(crate) struct SearchParameters<'a> {
    pub(crate) effort: Effort,
    /// How many more moves the game's limits allow: at least one.
    pub(crate) moves_left: u32,
    pub(crate) rng: &'a mut dyn Rng,
    /// Asked every few thousand nodes. Once it returns true, the search returns its best move so far.
    pub(crate) must_stop: &'a dyn Fn() -> bool,
}

/// The search, in a form that a trait object can offer. Every [`Node`] has it, so a search costs one dynamic call,
/// and the code below that call is compiled for each game.
pub(crate) trait Searchable {
    /// The move that a search prefers. Somebody must be to move.
    fn search(&self, parameters: SearchParameters<'_>) -> Square;
}

impl<N: Node> Searchable for N {
    /// Deepens until the budget is spent. If the game's solver may finish, most of the budget goes to that instead.
    fn search(&self, SearchParameters { effort, moves_left, rng, must_stop }: SearchParameters<'_>) -> Square {
        let with_noise = |code| RootMove { code, noise: rng.random_range(0..=effort.noise) };
        let mut moves: Vec<_> = self.moves().map(with_noise).collect();
        if let [only] = moves[..] {
            return N::square(only.code);
        }
        moves.shuffle(rng);
        let nodes = effort.nodes(N::EXPERT_NODES);
        let is_solvable = effort.depth > 1 && self.is_solvable(moves_left, nodes);
        let solver_nodes = if is_solvable { nodes / 4 * 3 } else { 0 };
        let mut budget = NodeBudget::new(nodes - solver_nodes, must_stop);
        AlphaBeta::new(&mut budget).deepen(self, &mut moves, effort.depth, moves_left);
        if is_solvable
            && !budget.was_stopped()
            && let Some(perfect) = self.solve(solver_nodes, must_stop)
        {
            return N::square(perfect);
        }
        N::square(moves[0].code)
    }
}
