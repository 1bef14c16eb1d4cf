//! How the computer sees classic Othello. The weights were set by judgement.

use oddclusters_protocol::{Seat, Square};

use super::Othello8;
use crate::search::{Node, Score, Table};
use crate::{Discs, board8};

impl Othello8 {
    /// How many of the solver's nodes cost as much as one of the search's.
    const SOLVER_RATE: u64 = 2;
}

impl Node for Othello8 {
    const EXPERT_NODES: u64 = 7_000_000;

    /// A move is the index of its bit.
    fn square(code: u8) -> Square {
        board8::square(code)
    }

    /// The seat that owns `discs.own`.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// Any pass has been made already.
    fn is_over(&self) -> bool {
        self.moves == 0
    }

    /// Every move fills a square.
    fn longest(&self) -> Option<u32> {
        Some(self.discs.empty().count_ones())
    }

    /// Those that flip.
    fn moves(&self) -> impl Iterator<Item = u8> {
        board8::indices(self.moves)
    }

    /// Passes for an opponent who has no move.
    fn after(&self, code: u8) -> Self {
        let next = Self::new(self.discs.after(code.into()), self.mover.other());
        if next.moves == 0 { Self::new(next.discs.passed(), self.mover) } else { next }
    }

    /// Of both bitboards.
    fn key(&self) -> u64 {
        Table::key([self.discs.own, self.discs.opposing])
    }

    /// Empty squares count for nobody.
    fn lead(&self) -> i32 {
        self.discs.lead()
    }

    /// Position counts until a turn limit draws near, and then discs do.
    fn estimate(&self, left: u32) -> i32 {
        let (opponent, empties) = (self.discs.passed(), self.discs.empty().count_ones());
        let position = standing(self.discs, self.moves) - standing(opponent, opponent.moves());
        if left < empties {
            let far = left.min(12) as i32;
            (position * far + self.lead() * Score::PIECE * (13 - far)) / 13
        } else {
            position
        }
    }

    /// The solver knows no turn limit, and its work more than doubles with each empty square.
    fn is_solvable(&self, left: u32, nodes: u64) -> bool {
        let empties = self.discs.empty().count_ones();
        empties <= left && empties <= (nodes * Self::SOLVER_RATE).ilog2() * 5 / 6
    }

    /// The move with the best final score.
    fn solve(&self, nodes: u64, must_stop: &dyn Fn() -> bool) -> Option<u8> {
        let best = self.discs.solve(nodes * Self::SOLVER_RATE, must_stop)?.best?;
        Some(board8::bit(best).trailing_zeros() as u8)
    }
}

/// What the owner of `discs.own`, who has these moves, has in its favour.
fn standing(discs: Discs, moves: u64) -> i32 {
    /// Each further move is worth less than the one before.
    const MOBILITY: [i32; 16] = [0, 70, 125, 170, 208, 241, 270, 296, 319, 340, 359, 376, 392, 407, 421, 434];
    let count = |bits: u64| bits.count_ones() as i32;
    let (own, empty) = (discs.own, discs.empty());
    let open_corners = empty & Discs::CORNERS;
    let beside_corner = board8::beside(open_corners);
    let behind_corner = board8::grown(open_corners) & !beside_corner;
    let secure = match own & Discs::CORNERS {
        0 => 0,
        corners => 180 * count(corners) + 28 * count(discs.stable()),
    };
    MOBILITY[moves.count_ones().min(15) as usize] + secure + 50 * count(moves & Discs::CORNERS)
        - 140 * count(own & behind_corner)
        - 40 * count(own & beside_corner)
        - 10 * count(own & board8::grown(empty))
        - 8 * count(empty & board8::grown(own))
}
