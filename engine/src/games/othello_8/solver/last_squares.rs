//! The last three empty squares, where most of the solver's nodes are. Each square is simply tried, with no list of moves.

use fearless_simd::Simd;

use super::Solver;
use crate::games::othello_8::Discs;

impl<S: Simd> Solver<'_, S> {
    /// [`test`](Self::test) for three empty squares. One that is alone in its quadrant is tried first.
    #[inline(always)]
    pub(super) fn test_three(&mut self, discs: Discs, alpha: i32) -> i32 {
        let empty = discs.empty();
        let [a, b, c] = [empty.trailing_zeros(), (empty & (empty - 1)).trailing_zeros(), (empty | 1).ilog2()];
        let share_quadrant = |one: u32, other: u32| (one ^ other) & 0b10_0100 == 0;
        let (a, c) = if share_quadrant(a, b) { (c, a) } else { (a, c) };
        let (a, b) = if share_quadrant(a, c) { (b, a) } else { (a, b) };
        match self.try_three(discs, alpha, [a, b, c]) {
            Self::NO_SCORE => match self.try_three(discs.passed(), -alpha - 1, [a, b, c]) {
                Self::NO_SCORE => discs.final_score(),
                score => -score,
            },
            score => score,
        }
    }

    /// Tries the mover's moves on the last three squares. [`NO_SCORE`](Self::NO_SCORE) if there is none.
    #[inline(always)]
    fn try_three(&mut self, discs: Discs, alpha: i32, [a, b, c]: [u32; 3]) -> i32 {
        let mut best = Self::NO_SCORE;
        for (index, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
            let flips = discs.flips_with(self.simd, index);
            if flips != 0 {
                best = best.max(-self.test_two(discs.after_flipping(index, flips), -alpha - 1, rest));
                if best > alpha {
                    break;
                }
            }
        }
        best
    }

    /// [`test`](Self::test) for the two empty squares at these bit indices.
    #[inline(always)]
    fn test_two(&mut self, discs: Discs, alpha: i32, squares: [u32; 2]) -> i32 {
        self.budget.count();
        match self.try_two(discs, alpha, squares) {
            Self::NO_SCORE => match self.try_two(discs.passed(), -alpha - 1, squares) {
                Self::NO_SCORE => discs.final_score(),
                score => -score,
            },
            score => score,
        }
    }

    /// Tries the mover's moves on the last two squares. [`NO_SCORE`](Self::NO_SCORE) if there is none.
    #[inline(always)]
    fn try_two(&mut self, discs: Discs, alpha: i32, [a, b]: [u32; 2]) -> i32 {
        let mut best = Self::NO_SCORE;
        for (index, last) in [(a, b), (b, a)] {
            let flips = discs.flips_with(self.simd, index);
            if flips != 0 {
                self.budget.count();
                best = best.max(-LastSquare(last).score(discs.opposing ^ flips));
                if best > alpha {
                    break;
                }
            }
        }
        best
    }
}

/// The bit index of the only empty square. Every other square that is not one side's is the other's, so a table can
/// count the flips on each line from one side's discs alone.
#[derive(Clone, Copy)]
struct LastSquare(u32);

impl LastSquare {
    /// For each place on a full line and each byte of the mover's discs on it, how many discs a move there flips.
    const FLIPS: &[[u8; 256]; 8] = &Self::flips_on_lines();

    /// The final score of the side to move, whose discs are `own`.
    #[inline(always)]
    fn score(self, own: u64) -> i32 {
        let lead = 2 * own.count_ones() as i32 - 63;
        let won = self.count_flips(own);
        let lost = self.count_flips(!own);
        let after_pass = if lost == 0 { lead + lead.signum() } else { lead - 1 - 2 * lost };
        if won == 0 { after_pass } else { lead + 1 + 2 * won }
    }

    /// How many discs a move here flips, for the side whose discs are `own`.
    #[inline(always)]
    fn count_flips(self, own: u64) -> i32 {
        const COLUMN_A: u64 = 0x0101_0101_0101_0101;
        let index = self.0 as usize % 64;
        let (row, column) = (index / 8, index % 8);
        let rays = &Discs::RAYS[index];
        // Each multiplication gathers one line into the top byte.
        let diagonal = |axis: usize| (own & (rays[axis] | rays[axis + 4])).wrapping_mul(COLUMN_A) >> 56;
        let vertical = (own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        let lines = [(column, own >> (8 * row) & 0xff), (row, vertical), (column, diagonal(1)), (column, diagonal(3))];
        lines.iter().map(|&(place, line)| i32::from(Self::FLIPS[place][line as usize])).sum()
    }

    /// Builds [`FLIPS`](Self::FLIPS) at compile time.
    const fn flips_on_lines() -> [[u8; 256]; 8] {
        let mut table = [[0; 256]; 8];
        let mut entry: u32 = 0;
        while entry < 8 * 256 {
            let (place, own) = (entry / 256, entry % 256);
            let (above, below) = (own >> (place + 1), own & ((1 << place) - 1));
            let up = if above == 0 { 0 } else { above.trailing_zeros() };
            let down = if below == 0 { 0 } else { place - 1 - below.ilog2() };
            table[place as usize][own as usize] = (up + down) as u8;
            entry += 1;
        }
        table
    }
}
