//! The learnt evaluation's advice to the solver. Far from the end a bad choice of move is costly, so it pays to look ahead.

use fearless_simd::Simd;
use oddclusters_protocol::Seat;

use crate::bitboard::board8;
use crate::games::othello_8::{Discs, Othello8};
use crate::search::{Learnt, NodeBudget, Score, Selective, Tracked};

/// Estimates moves by shallow searches. Its errors can slow the solver, but never change a score.
pub(super) struct Guide<S>(Selective<'static, S>);

impl<S: Simd> Guide<S> {
    /// With fewer empty squares than this, its advice costs more than it saves.
    pub(super) const FROM_EMPTIES: u32 = 12;

    /// Prepares to advise on `root` and the positions that follow it.
    pub(super) fn new(simd: S, root: Discs) -> Self {
        let table_nodes = 1 << root.empties().saturating_sub(4).min(19);
        Self(Selective::new(simd, Othello8::WEIGHTS, NodeBudget::new(u64::MAX, &|| false), table_nodes))
    }

    /// A position whose mover has these moves, in the form that [`estimate`](Self::estimate) takes.
    #[inline(always)]
    pub(super) fn track(discs: Discs, moves: u64) -> Tracked<Othello8> {
        Tracked::new(Othello8 { discs, mover: Seat::First, moves }, discs.empties())
    }

    /// The mover's likely score after a move, at [`Score::PIECE`] to a disc. Far from `alpha` it is only a bound.
    #[inline(always)]
    pub(super) fn estimate(&mut self, position: &Tracked<Othello8>, index: u8, alpha: i32) -> i32 {
        /// Within how many discs of `alpha` it is worth telling moves apart.
        const REACH: i32 = 12;
        let depth = 1 + position.moves_left.saturating_sub(Self::FROM_EMPTIES).min(15) / 3;
        let window = ((alpha - REACH) * Score::PIECE, (alpha + REACH) * Score::PIECE);
        self.search(position, index, depth as u8, window)
    }

    /// The mover's likely score, in discs.
    pub(super) fn guess(&mut self, discs: Discs) -> i32 {
        let position = Self::track(discs, discs.moves());
        let depth = 1 + discs.empties().saturating_sub(Self::FROM_EMPTIES).min(12) / 2;
        let mut best = -64 * Score::PIECE;
        for index in board8::indices(discs.moves()) {
            best = best.max(self.search(&position, index, depth as u8, (best, best + 128 * Score::PIECE)));
        }
        best / Score::PIECE
    }

    /// Scores a move to a depth, within a window. Nothing ever aborts the guide's searches, which are short.
    #[inline(always)]
    fn search(&mut self, position: &Tracked<Othello8>, index: u8, depth: u8, window: (i32, i32)) -> i32 {
        self.0.score_move(position, index, depth, window).unwrap_or(0)
    }
}
