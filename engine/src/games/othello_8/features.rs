//! What the learnt evaluation of classic Othello looks at: patterns along lines and around corners, and mobility.
//!
//! Those say nothing of a game that a turn limit will cut short. For that there are networks over a few counts.

use fearless_simd::Simd;

use super::discs::Discs;
use super::rules::Othello8;
use crate::bitboard::board8;
use crate::learnt::{Counts, Features, Layout, Lookups, PatternSums, Shape, Table, Weights};
use crate::search::{Aborted, Candidate, Learnt, Node, Selectivity};

impl Othello8 {
    /// The first two tables are for each side's number of moves. The largest is last, which spares the lookups in the
    /// others a check of their bounds.
    const LAYOUT: &Layout = &Layout::new(
        8,
        &[
            Table::Numbered(4 * 32),
            Table::Numbered(4 * 32),
            Table::Pattern(&[(0, 3), (1, 2), (2, 1), (3, 0)]),
            Table::Pattern(&[(0, 4), (1, 3), (2, 2), (3, 1), (4, 0)]),
            Table::Pattern(&[(0, 5), (1, 4), (2, 3), (3, 2), (4, 1), (5, 0)]),
            Table::Pattern(&[(0, 6), (1, 5), (2, 4), (3, 3), (4, 2), (5, 1), (6, 0)]),
            Table::Pattern(&[(0, 7), (1, 6), (2, 5), (3, 4), (4, 3), (5, 2), (6, 1), (7, 0)]),
            Table::Pattern(&[(1, 0), (1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (1, 7)]),
            Table::Pattern(&[(2, 0), (2, 1), (2, 2), (2, 3), (2, 4), (2, 5), (2, 6), (2, 7)]),
            Table::Pattern(&[(3, 0), (3, 1), (3, 2), (3, 3), (3, 4), (3, 5), (3, 6), (3, 7)]),
            Table::Pattern(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]),
            Table::Pattern(&[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (1, 0), (1, 1), (1, 2), (1, 3), (1, 4)]),
            Table::Pattern(&[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7), (1, 1), (1, 6)]),
        ],
    );
}

impl Learnt for Othello8 {
    const SHAPE: Shape = Shape { layout: Self::LAYOUT, periods: 14, splits_by_parity: false, unit: 4, networks: 2 };
    const WEIGHTS: Weights<'static> = Weights::embedded(&Self::SHAPE, include_bytes!("weights.bin"));
    const MASTER_NODES: u64 = 13_000_000;
    const COST_ERROR: i32 = 64;
    const SELECTIVITY: Selectivity = Selectivity { margin: 80, margin_per_move: 10, unreduced_moves: 4, noise: 8 };

    /// The mover's discs and the opponent's.
    type Summary = [PatternSums; 2];

    /// Adds up each side's discs.
    fn summary(&self) -> Self::Summary {
        [self.discs.own, self.discs.opposing].map(|discs| PatternSums::of(Self::LAYOUT, board8::indices(discs)))
    }

    /// Moves the flipped discs from one side's sums to the other's.
    #[inline(always)]
    fn after_with_summary(&self, simd: impl Simd, summary: &Self::Summary, code: u8) -> (Self, Self::Summary) {
        let flips = self.discs.flips_with(simd, code.into());
        let discs = self.discs.after_flipping(code.into(), flips);
        let flipped = PatternSums::of(Self::LAYOUT, board8::indices(flips));
        let [mover, opponent] = PatternSums::after_move(summary, Self::LAYOUT, code, &flipped);
        match discs.moves_with(simd) {
            0 => (Self::new(discs.passed(), self.mover), [mover, opponent]),
            moves => (Self { discs, mover: self.mover.other(), moves }, [opponent, mover]),
        }
    }

    /// A stage lasts four moves, and the tables for mobility tell those four apart.
    #[inline(always)]
    fn features(&self, simd: impl Simd, summary: &Self::Summary, moves_left: u32) -> Features {
        let empties = self.discs.empties();
        if moves_left < empties {
            let sides = [side_counts(simd, self.discs), side_counts(simd, self.discs.passed())];
            let counts = Counts::new(usize::from(moves_left > 6), sides, [moves_left, moves_left % 2]);
            return Features { lookups: None, counts: Some(counts) };
        }
        let mobility = |moves: u64| (empties % 4 * 32 + moves.count_ones().min(31)) as u16;
        let mut indices = PatternSums::indices(summary);
        // These two are zero so far. Overwriting them would let the compiler split the vectors that hold them.
        indices[0] += mobility(self.moves);
        indices[1] += mobility(self.discs.passed().moves_with(simd));
        let stage = (empties.clamp(4, 59) as usize - 4) / 4;
        Features { lookups: Some(Lookups { stage, indices }), counts: None }
    }

    /// If nobody can move, the empty squares go to the winner, as the solver has it.
    #[inline(always)]
    fn final_lead(&self) -> i32 {
        if self.is_over() { self.discs.final_score() } else { self.lead() }
    }

    /// Asks the endgame solver.
    fn solution(&self, nodes: u64, must_stop: &dyn Fn() -> bool) -> Option<(u8, i32)> {
        /// How many of the solver's nodes cost as much as one of the selective search's.
        const SOLVER_RATE: u64 = 4;
        let solution = self.discs.solve(nodes * SOLVER_RATE, must_stop)?;
        Some((board8::bit(solution.best?).trailing_zeros() as u8, solution.score))
    }

    /// The solver knows nothing of a turn limit, so it applies only if the board will fill first.
    fn empties_to_solve(&self, moves_left: u32) -> Option<u32> {
        Some(self.discs.empties()).filter(|&empties| empties <= moves_left)
    }

    /// Asks the endgame solver.
    fn solve_candidates(&self, candidates: &mut [Candidate], must_stop: &dyn Fn() -> bool) -> Result<(), Aborted> {
        self.discs.solve_candidates(candidates, must_stop)
    }
}

/// The counts for the owner of `discs.own`, in a game that will end at its turn limit.
#[inline(always)]
fn side_counts(simd: impl Simd, discs: Discs) -> [u32; 12] {
    let count = |bits: u64| bits.count_ones();
    let empty = discs.empty();
    let open_corners = empty & Discs::CORNERS;
    let moves = discs.moves_with(simd);
    [
        count(discs.own),
        count(board8::on_edges(discs.own)),
        count(discs.own & Discs::CORNERS),
        count(discs.own & board8::grown(empty)),
        count(discs.own & board8::grown(moves)),
        count(discs.own & board8::grown(open_corners)),
        count(discs.own & board8::beside(open_corners)),
        count(discs.stable()),
        count(moves),
        count(board8::on_edges(moves)),
        count(moves & Discs::CORNERS),
        count(empty & board8::grown(discs.own)),
    ]
}
