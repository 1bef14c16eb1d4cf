//! The entry points of the search: choosing a move, and comparing a move with the best.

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

/// How a move that was played compares with the best one. Both scores are the mover's, from the same depth.
pub(crate) struct MoveComparison {
    pub(crate) best: Square,
    pub(crate) best_score: i32,
    pub(crate) played_score: i32,
}

/// The search, in a form that a trait object can offer. Every [`Node`] has it, so a search costs one dynamic call,
/// and the code below that call is compiled for each game.
pub(crate) trait Searchable {
    /// The move that a search prefers. Somebody must be to move.
    fn search(&self, parameters: SearchParameters<'_>) -> Square;

    /// Scores a legal move and the best move. The game's limits allow `moves_left` more moves.
    fn compare_with_best(&self, played: Square, moves_left: u32, must_stop: &dyn Fn() -> bool) -> MoveComparison;
}

impl<N: Node> Searchable for N {
    /// Deepens until the budget is spent. If the game's solver may finish, most of the budget goes to that instead.
    fn search(&self, SearchParameters { effort, moves_left, rng, must_stop }: SearchParameters<'_>) -> Square {
        let with_noise = |code| RootMove { code, noise: rng.random_range(0..=i32::from(effort.noise)) };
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

    /// Searches with a small part of `expert`'s budget, so that analysing a whole game takes seconds.
    fn compare_with_best(&self, played: Square, moves_left: u32, must_stop: &dyn Fn() -> bool) -> MoveComparison {
        const DIVISOR: u64 = 16;
        let mut moves: Vec<_> = self.moves().map(|code| RootMove { code, noise: 0 }).collect();
        moves.sort_by_key(|root_move| N::square(root_move.code) != played);
        let mut budget = NodeBudget::new(N::EXPERT_NODES / DIVISOR, must_stop);
        let (best, [best_score, played_score]) = AlphaBeta::new(&mut budget).compare(self, &mut moves, moves_left);
        MoveComparison { best: N::square(best), best_score, played_score }
    }
}
