//! How the computer evaluates Odd Clusters. The weights were set by judgement.
//!
//! When the game is about to be counted, only pieces and safe squares matter. Earlier, the board will still fill up and
//! force players to clear their own pieces, so a large cluster is penalised.

use oddclusters_protocol::{Seat, Square};

use super::rules::{OddClusters, cluster};
use crate::bitboard::board8;
use crate::rules::Rules;
use crate::search::{Node, Score, TranspositionTable};

impl Node for OddClusters {
    const EXPERT_NODES: u64 = 8_000_000;

    /// Decodes a move, whose code is the index of its square's bit.
    fn square(code: u8) -> Square {
        board8::square(code)
    }

    /// The seat whose turn it is.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// Only a full board ends play.
    fn is_over(&self) -> bool {
        self.empty() == 0
    }

    /// There is no bound, since clears can make a game last for ever.
    fn max_moves_left(&self) -> Option<u32> {
        None
    }

    /// Every empty square, since a clear is sometimes best.
    fn moves(&self) -> impl Iterator<Item = u8> {
        board8::indices(self.empty())
    }

    /// Plays the move on a copy of the position.
    fn after(&self, code: u8) -> Self {
        let mut next = *self;
        next.place(Self::square(code));
        next
    }

    /// Hashes both seats' pieces.
    fn hash(&self) -> u64 {
        TranspositionTable::hash(self.pieces)
    }

    /// The mover's pieces less the opponent's.
    #[inline(always)]
    fn lead(&self) -> i32 {
        self.pieces[self.mover].count_ones() as i32 - self.pieces[self.mover.other()].count_ones() as i32
    }

    /// Evaluates each seat alone and takes the difference, since neither can touch the other's pieces.
    fn evaluate(&self, moves_left: u32) -> i32 {
        let [own, opposing] = [self.mover, self.mover.other()].map(|seat| self.pieces[seat]);
        evaluate_seat(own, self.empty(), moves_left) - evaluate_seat(opposing, self.empty(), moves_left)
    }
}

/// What one seat's pieces are worth when the game will be counted after `moves_left` more moves.
fn evaluate_seat(pieces: u64, empty: u64, moves_left: u32) -> i32 {
    let count = |bits: u64| bits.count_ones() as i32;
    let touched = board8::beside(pieces);
    let mut joined = pieces & touched;
    let mut clearing = board8::beside_odd(pieces & !touched);
    let mut penalty = 0;
    while joined != 0 {
        let next = cluster(joined, 1 << joined.trailing_zeros());
        let size = count(next);
        clearing ^= board8::beside(next);
        penalty += (size - 1) * (6 + size.min(16));
        joined ^= next;
    }
    // The safe squares: those that start a new cluster, and those that join others without clearing them.
    let apart = count(empty & !touched);
    let joining = count(empty & touched & !clearing);
    // The moves that must still be made once the board could be full.
    let moves_past_full = (moves_left as i32 - count(empty)).clamp(0, 24);
    Score::PIECE * count(pieces) + 14 * apart + 10 * joining - penalty * moves_past_full / 24
}
