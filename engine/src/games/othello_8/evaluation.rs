//! How the computer evaluates classic Othello, and when it uses the endgame solver. The weights were set by judgement.

use oddclusters_protocol::{Seat, Square};

use super::discs::Discs;
use super::rules::Othello8;
use crate::bitboard::board8;
use crate::search::{Node, Score, TranspositionTable};

impl Othello8 {
    /// How many of the solver's nodes cost as much as one of the search's.
    const SOLVER_RATE: u64 = 2;
}

impl Node for Othello8 {
    const EXPERT_NODES: u64 = 7_000_000;

    /// Decodes a move, whose code is the index of its square's bit.
    fn square(code: u8) -> Square {
        board8::square(code)
    }

    /// The seat that owns `discs.own`.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// The game is over if the mover has no move, since any forced pass has been made already.
    fn is_over(&self) -> bool {
        self.moves == 0
    }

    /// The number of empty squares, since every move fills one.
    fn max_moves_left(&self) -> Option<u32> {
        Some(self.discs.empty().count_ones())
    }

    /// The codes of the squares that flip something.
    fn moves(&self) -> impl Iterator<Item = u8> {
        board8::indices(self.moves)
    }

    /// Plays the move on a copy of the position, and passes for an opponent who then has no move.
    fn after(&self, code: u8) -> Self {
        let next = Self::new(self.discs.after(code.into()), self.mover.other());
        if next.moves == 0 { Self::new(next.discs.passed(), self.mover) } else { next }
    }

    /// Hashes both sides' discs.
    fn hash(&self) -> u64 {
        TranspositionTable::hash([self.discs.own, self.discs.opposing])
    }

    /// The mover's discs less the opponent's. Empty squares count for nobody.
    fn lead(&self) -> i32 {
        self.discs.lead()
    }

    /// Scores mobility, corners and stability. As a turn limit draws near, the lead in discs takes their place.
    fn evaluate(&self, moves_left: u32) -> i32 {
        let opponent = self.discs.passed();
        let empties = self.discs.empty().count_ones();
        let position = evaluate_side(self.discs, self.moves) - evaluate_side(opponent, opponent.moves());
        if moves_left < empties {
            let position_weight = moves_left.min(12) as i32;
            (position * position_weight + self.lead() * Score::PIECE * (13 - position_weight)) / 13
        } else {
            position
        }
    }

    /// Whether the board will fill before any turn limit, which the solver ignores, and has few enough empty squares
    /// for the budget. The solver's work more than doubles with each of them.
    fn is_solvable(&self, moves_left: u32, nodes: u64) -> bool {
        let empties = self.discs.empty().count_ones();
        empties <= moves_left && empties <= (nodes * Self::SOLVER_RATE).ilog2() * 5 / 6
    }

    /// Asks the endgame solver for the move with the best final score.
    fn solve(&self, nodes: u64, must_stop: &dyn Fn() -> bool) -> Option<u8> {
        let best = self.discs.solve_unguided(nodes * Self::SOLVER_RATE, must_stop)?.best?;
        Some(board8::bit(best).trailing_zeros() as u8)
    }
}

/// Scores the position for the owner of `discs.own`, whose legal squares are `moves`.
///
/// Mobility, corners and stable discs count for it. Frontier discs count against it, as do discs next to an empty
/// corner: diagonally (X-squares) or along an edge (C-squares).
fn evaluate_side(discs: Discs, moves: u64) -> i32 {
    /// Each further move is worth less than the one before.
    const MOBILITY: [i32; 16] = [0, 70, 125, 170, 208, 241, 270, 296, 319, 340, 359, 376, 392, 407, 421, 434];
    let count = |bits: u64| bits.count_ones() as i32;
    let own = discs.own;
    let empty = discs.empty();
    let open_corners = empty & Discs::CORNERS;
    let c_squares = board8::beside(open_corners);
    let x_squares = board8::grown(open_corners) & !c_squares;
    let stability = match own & Discs::CORNERS {
        0 => 0,
        corners => 180 * count(corners) + 28 * count(discs.stable()),
    };
    MOBILITY[moves.count_ones().min(15) as usize] + stability + 50 * count(moves & Discs::CORNERS)
        - 140 * count(own & x_squares)
        - 40 * count(own & c_squares)
        - 10 * count(own & board8::grown(empty))
        - 8 * count(empty & board8::grown(own))
}
