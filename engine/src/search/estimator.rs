//! The entry points of the learnt evaluation and of the selective search.

use fearless_simd::{Level, dispatch};
use oddclusters_protocol::Square;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::alpha_beta::RootMove;
use super::budget::NodeBudget;
use super::deepening::Estimate;
use super::learnt::{Learnt, Tracked};
use super::move_scores::{AnalysisBudget, MoveScore, score_moves};
use super::score::Score;
use super::selective::Selective;
use crate::learnt::{Features, Shape, Weights};
use crate::simd::with_simd;

/// What a selective search may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The weights, which must be for the game that is searched.
    pub weights: Weights<'a>,
    /// The most moves that it looks ahead: at least one.
    pub depth: u8,
    /// The most nodes that it visits.
    pub nodes: u64,
    /// Whether a little is added at random to each move's score, so that games differ.
    pub has_noise: bool,
    /// Asked every few thousand nodes. Once it returns true, the search returns its best move so far.
    pub must_stop: &'a dyn Fn() -> bool,
}

/// A game's learnt evaluation, in a form that a trait object can offer. Every [`Learnt`] game has it. Wherever
/// `moves_left` is asked for, it is how many more moves the game's limits allow.
pub(crate) trait Estimator {
    /// The sizes of the game's tables and networks.
    fn shape(&self) -> Shape;

    /// The weights that are built into the program.
    fn weights(&self) -> Weights<'static>;

    /// How many nodes the level `master` may visit for one move.
    fn master_nodes(&self) -> u64;

    /// What the weights would be applied to. The game must be unfinished.
    fn describe(&self, moves_left: u32) -> Features;

    /// The mover's score with no search: see [`Tracked::value`].
    fn value(&self, weights: Weights<'_>, moves_left: u32) -> i32;

    /// Searches an unfinished game. `rng` chooses among moves that are about equally good.
    fn estimate(&self, limits: Limits<'_>, moves_left: u32, rng: &mut dyn Rng) -> Estimate;

    /// By how much a review may well misjudge what a move cost, as a score.
    fn cost_error(&self) -> i32;

    /// Scores the best move of an unfinished game, which comes first, and each legal move that `is_wanted`. `None` if
    /// `must_stop` says to stop.
    fn score_moves(
        &self,
        is_wanted: &dyn Fn(Square) -> bool,
        budget: AnalysisBudget,
        moves_left: u32,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Vec<MoveScore>>;
}

impl<N: Learnt> Estimator for N {
    /// The game's constant.
    fn shape(&self) -> Shape {
        N::SHAPE
    }

    /// The game's constant.
    fn weights(&self) -> Weights<'static> {
        N::WEIGHTS
    }

    /// The game's constant.
    fn master_nodes(&self) -> u64 {
        N::MASTER_NODES
    }

    /// Summarises the board, and asks the game for its features.
    fn describe(&self, moves_left: u32) -> Features {
        with_simd!(simd => Tracked::new(*self, moves_left).features(simd))
    }

    /// Summarises the board, and applies the weights. It uses the instructions that every processor has, which makes
    /// it the reference for the searches.
    fn value(&self, weights: Weights<'_>, moves_left: u32) -> i32 {
        dispatch!(Level::baseline(), simd => Tracked::new(*self, moves_left).value(simd, weights))
    }

    /// Deepens from the moves in a random order. If the game's solver may finish, most of the budget goes to that, and the
    /// search's estimate stands only if it does not.
    fn estimate(&self, limits: Limits<'_>, moves_left: u32, rng: &mut dyn Rng) -> Estimate {
        let noise = if limits.has_noise { N::SELECTIVITY.noise } else { 0 };
        let mut moves: Vec<_> =
            self.moves().map(|code| RootMove { code, noise: rng.random_range(0..=noise) }).collect();
        moves.shuffle(rng);
        let root = Tracked::new(*self, moves_left);
        let until_end = root.until_end();
        let is_solvable = until_end <= limits.depth.into() && self.is_solvable(moves_left, limits.nodes);
        let (depth, nodes) =
            if is_solvable { (until_end as u8 / 2, limits.nodes / 4) } else { (limits.depth, limits.nodes) };
        // Clearing a large table would take longer than a shallow search.
        let table_nodes = nodes.min(256 << depth.min(32));
        let budget = NodeBudget::new(nodes, limits.must_stop);
        let (estimate, was_stopped) = with_simd!(simd => {
            let mut search = Selective::new(simd, limits.weights, budget, table_nodes);
            (search.deepen(&root, &mut moves, depth), search.budget.was_stopped())
        });
        if is_solvable
            && !was_stopped
            && let Some((code, lead)) = self.solution(limits.nodes - nodes, limits.must_stop)
        {
            let depth = until_end as u8;
            return Estimate { best: N::square(code), score: lead * Score::PIECE, depth, is_exact: true };
        }
        estimate
    }

    /// The game's constant.
    fn cost_error(&self) -> i32 {
        N::COST_ERROR
    }

    /// Chooses the vector instructions, and searches with those.
    fn score_moves(
        &self,
        is_wanted: &dyn Fn(Square) -> bool,
        budget: AnalysisBudget,
        moves_left: u32,
        must_stop: &dyn Fn() -> bool,
    ) -> Option<Vec<MoveScore>> {
        let root = Tracked::new(*self, moves_left);
        with_simd!(simd => score_moves(simd, &root, is_wanted, budget, must_stop).ok())
    }
}
