//! What a game supplies so that the computer can learn it, and a position that its learnt weights can value quickly.

use fearless_simd::Simd;

use super::budget::Aborted;
use super::move_scores::Candidate;
use super::node::Node;
use super::score::Score;
use crate::learnt::{Features, Shape, Weights};

/// A game with a learnt evaluation. Its methods that take `simd` are inlined into a search that is compiled for those
/// vector instructions.
pub(crate) trait Learnt: Node {
    /// The sizes of its tables and networks.
    const SHAPE: Shape;
    /// The weights that are built into the program.
    const WEIGHTS: Weights<'static>;
    /// How many nodes the level `master` may visit for one move.
    const MASTER_NODES: u64;
    /// How boldly a search of this game may prune.
    const SELECTIVITY: Selectivity;
    /// By how much a review may well misjudge what a move cost, as a score. It reports no smaller estimate.
    const COST_ERROR: i32;

    /// Whatever the features need that is quicker to update after a move than to work out from the board.
    type Summary: Copy;

    /// Works out the summary from the board.
    fn summary(&self) -> Self::Summary;

    /// The position after a legal move, as [`Node::after`] gives it, with its summary.
    fn after_with_summary(&self, simd: impl Simd, summary: &Self::Summary, code: u8) -> (Self, Self::Summary);

    /// Describes an unfinished position, when the game's limits allow `moves_left` more moves.
    fn features(&self, simd: impl Simd, summary: &Self::Summary, moves_left: u32) -> Features;

    /// The lead that the mover is credited with if the game is counted now.
    fn final_lead(&self) -> i32 {
        self.lead()
    }

    /// A perfect move and the final lead that it gets, if the game's own solver finishes in the time that the search
    /// would take for this many nodes.
    fn solution(&self, _nodes: u64, _must_stop: &dyn Fn() -> bool) -> Option<(u8, i32)> {
        None
    }

    /// The number of empty squares, if the game has a solver that applies when its limits allow `moves_left` more moves.
    fn empties_to_solve(&self, _moves_left: u32) -> Option<u32> {
        None
    }

    /// Has the game's solver replace the estimated scores of the wanted moves and of the best one with exact ones, and
    /// puts the best first. It fails if the game has no solver, or if `must_stop` says to stop.
    fn solve_candidates(&self, _candidates: &mut [Candidate], _must_stop: &dyn Fn() -> bool) -> Result<(), Aborted> {
        Err(Aborted)
    }
}

/// The settings of a selective search that depend on the game. They were chosen by matches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Selectivity {
    /// How far outside the window a shallow search's score must be for the deep search to be left out.
    pub(crate) margin: i32,
    /// What is added to the margin for each move by which the deep search is deeper.
    pub(crate) margin_per_move: i32,
    /// How many of a position's moves are searched to the full depth at once. Later ones must first do well at less.
    pub(crate) unreduced_moves: usize,
    /// The largest random amount that is added to a move's score, so that games differ.
    pub(crate) noise: i32,
}

/// A position with its summary, and with how long the game's limits let it go on.
#[derive(Clone, Copy)]
pub(crate) struct Tracked<N: Learnt> {
    pub(crate) node: N,
    summary: N::Summary,
    /// How many more moves the game's limits allow before it is counted.
    pub(crate) moves_left: u32,
}

impl<N: Learnt> Tracked<N> {
    /// Summarises a position.
    pub(crate) fn new(node: N, moves_left: u32) -> Self {
        Self { node, summary: node.summary(), moves_left }
    }

    /// The position after a legal move.
    #[inline(always)]
    pub(crate) fn after(&self, simd: impl Simd, code: u8) -> Self {
        let (node, summary) = self.node.after_with_summary(simd, &self.summary, code);
        Self { node, summary, moves_left: self.moves_left - 1 }
    }

    /// Whether the game is counted here.
    #[inline(always)]
    pub(crate) fn is_finished(&self) -> bool {
        self.moves_left == 0 || self.node.is_over()
    }

    /// The most moves that the game can still last.
    #[inline(always)]
    pub(crate) fn until_end(&self) -> u32 {
        self.node.max_moves_left().unwrap_or(u32::MAX).min(self.moves_left)
    }

    /// Describes the position, which must be unfinished.
    #[inline(always)]
    pub(crate) fn features(&self, simd: impl Simd) -> Features {
        self.node.features(simd, &self.summary, self.moves_left)
    }

    /// The mover's final lead, at [`Score::PIECE`] to a piece: exact in a finished game, and otherwise what the weights
    /// expect. There is no bonus for winning.
    #[inline(always)]
    pub(crate) fn value(&self, simd: impl Simd, weights: Weights<'_>) -> i32 {
        if self.is_finished() {
            self.node.final_lead() * Score::PIECE
        } else {
            weights.score(&N::SHAPE, &self.features(simd)).clamp(-Score::MAX_EVALUATION, Score::MAX_EVALUATION)
        }
    }
}
