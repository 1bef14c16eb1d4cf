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
use super::selective::Selective;
use crate::learnt::{Features, Shape, Weights};

/// What a selective search may use.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    /// The weights, which must be for the game that is searched.
    pub weights: Weights<'a>,
    /// The most moves that it looks ahead: at least one.
    pub depth: u8,
    /// The most nodes that it visits.
    pub nodes: u64,
    /// The largest random amount that is added to a move's score, so that games differ.
    pub noise: u8,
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
        dispatch!(Level::new(), simd => Tracked::new(*self, moves_left).features(simd))
    }

    /// Summarises the board, and applies the weights.
    fn value(&self, weights: Weights<'_>, moves_left: u32) -> i32 {
        dispatch!(Level::new(), simd => Tracked::new(*self, moves_left).value(simd, weights))
    }

    /// Deepens from the moves in a random order. A shallow search gets a small table, since clearing a large one would
    /// take longer than the search.
    fn estimate(&self, limits: Limits<'_>, moves_left: u32, rng: &mut dyn Rng) -> Estimate {
        let with_noise = |code| RootMove { code, noise: rng.random_range(0..=limits.noise).into() };
        let mut moves: Vec<_> = self.moves().map(with_noise).collect();
        moves.shuffle(rng);
        let table_nodes = limits.nodes.min(256 << limits.depth.min(32));
        let budget = NodeBudget::new(limits.nodes, limits.must_stop);
        let root = Tracked::new(*self, moves_left);
        dispatch!(Level::new(), simd => {
            Selective::new(simd, limits.weights, budget, table_nodes).deepen(&root, &mut moves, limits.depth)
        })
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
        dispatch!(Level::new(), simd => score_moves(simd, &root, is_wanted, budget, must_stop).ok())
    }
}
