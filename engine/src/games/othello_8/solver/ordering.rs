//! The order in which the solver tries moves. A good first move refutes a line at once, and the rest are never searched.

use fearless_simd::Simd;

use super::Solver;
use super::guide::Guide;
use crate::bitboard::board8;
use crate::games::othello_8::Discs;

/// A position's moves, which are handed out from the lowest rank up.
pub(super) struct RankedMoves {
    /// Each is its rank, shifted left by a byte, plus its bit index.
    ranked: [i32; Self::CAPACITY],
    len: usize,
}

impl RankedMoves {
    /// More than the empty squares of any position, and so more than its moves.
    const CAPACITY: usize = 64;

    /// A list with no moves.
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { ranked: [0; Self::CAPACITY], len: 0 }
    }

    /// Adds the move at this bit index.
    #[inline(always)]
    fn push(&mut self, index: u8, rank: i32) {
        self.ranked[self.len % Self::CAPACITY] = rank << 8 | i32::from(index);
        self.len += 1;
    }

    /// Takes the move with the lowest rank. Most lists are dropped after one move, so sorting them would be wasted.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u8> {
        self.len = self.len.checked_sub(1)?;
        let mut lowest = self.ranked[self.len % Self::CAPACITY];
        for other in &mut self.ranked[..self.len] {
            (lowest, *other) = (lowest.min(*other), lowest.max(*other));
        }
        Some(lowest as u8)
    }
}

impl<S: Simd> Solver<'_, S> {
    /// Adds `moves` to `ranked`, by how little mobility each leaves the opponent and by what the guide makes of it.
    #[inline(always)]
    pub(super) fn rank(&mut self, discs: Discs, moves: u64, alpha: i32, ranked: &mut RankedMoves) {
        /// What a point of the opponent's mobility counts for, beside the guide's score.
        const MOBILITY_WEIGHT: i32 = 16;
        let odd = odd_quadrants(discs.empty());
        let is_guided = discs.empties() >= Guide::<S>::FROM_EMPTIES && moves.count_ones() > 1;
        if let Some(guide) = self.guide.as_mut().filter(|_| is_guided) {
            let position = Guide::<S>::track(discs, moves);
            for index in board8::indices(moves) {
                self.budget.count();
                let next = discs.after_with(self.simd, index.into());
                ranked
                    .push(index, MOBILITY_WEIGHT * mobility(self.simd, next) - guide.estimate(&position, index, alpha));
            }
        } else {
            for index in board8::indices(moves) {
                self.budget.count();
                let next = discs.after_with(self.simd, index.into());
                if discs.empties() > Self::SHALLOW + 1 {
                    self.table.prefetch(self.simd, next);
                }
                ranked.push(index, mobility(self.simd, next) - (odd >> index & 1) as i32);
            }
        }
    }
}

/// How much freedom the mover has: legal moves, potential moves and corners. The move that leaves the opponent the
/// least is both likely to be good and quick to search.
#[inline(always)]
fn mobility(simd: impl Simd, discs: Discs) -> i32 {
    let moves = discs.moves_with(simd);
    let potential = board8::grown(discs.opposing) & discs.empty();
    let corners = |bits: u64| (bits & Discs::CORNERS).count_ones();
    (4 * (moves.count_ones() + corners(moves)) + potential.count_ones() + 2 * corners(!discs.opposing)) as i32
}

/// The quarter of the board that holds this bit index.
#[inline(always)]
pub(super) fn quadrant(index: u8) -> u64 {
    0x0f0f_0f0f << (index & 0b10_0100)
}

/// The quarters that hold an odd number of these squares, where the mover can expect the last move.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let if_odd = |quarter: u64| quarter * u64::from((empty & quarter).count_ones() % 2);
    if_odd(quadrant(0)) | if_odd(quadrant(7)) | if_odd(quadrant(56)) | if_odd(quadrant(63))
}
