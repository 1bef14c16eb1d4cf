//! How the computer sees Odd Clusters. The weights were set by judgement.
//!
//! Near the count, pieces and safe squares are all that matter. Far from it the board will fill and force clears,
//! so a large cluster is a debt.

use oddclusters_protocol::{Seat, Square};

use super::{OddClusters, cluster};
use crate::board8;
use crate::rules::Rules;
use crate::search::{Node, Score, Table};

impl Node for OddClusters {
    const EXPERT_NODES: u64 = 8_000_000;

    /// A move is the index of its bit.
    fn square(code: u8) -> Square {
        board8::square(code)
    }

    /// Turns alternate.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// Only a full board ends play.
    fn is_over(&self) -> bool {
        self.empty() == 0
    }

    /// Clears can make a game last for ever.
    fn longest(&self) -> Option<u32> {
        None
    }

    /// Every empty square, since a clear is sometimes best.
    fn moves(&self) -> impl Iterator<Item = u8> {
        board8::indices(self.empty())
    }

    /// By the rules' own move.
    fn after(&self, code: u8) -> Self {
        let mut next = *self;
        next.place(Self::square(code));
        next
    }

    /// Of both seats' pieces.
    fn key(&self) -> u64 {
        Table::key(self.pieces)
    }

    /// Counts pieces.
    fn lead(&self) -> i32 {
        self.pieces[self.mover].count_ones() as i32 - self.pieces[self.mover.other()].count_ones() as i32
    }

    /// Each seat is judged alone, since neither can touch the other's pieces.
    fn estimate(&self, left: u32) -> i32 {
        let [own, opposing] = [self.mover, self.mover.other()].map(|seat| self.pieces[seat]);
        standing(own, self.empty(), left) - standing(opposing, self.empty(), left)
    }
}

/// What one seat's pieces are worth when the count is `left` moves away.
fn standing(pieces: u64, empty: u64, left: u32) -> i32 {
    let count = |bits: u64| bits.count_ones() as i32;
    let touched = board8::beside(pieces);
    let (mut joined, mut clearing) = (pieces & touched, beside_odd(pieces & !touched));
    let mut debt = 0;
    while joined != 0 {
        let next = cluster(joined, 1 << joined.trailing_zeros());
        let size = count(next);
        clearing ^= board8::beside(next);
        debt += (size - 1) * (6 + size.min(16));
        joined ^= next;
    }
    let (apart, joining) = (count(empty & !touched), count(empty & touched & !clearing));
    // The moves that must still be made once the board could be full.
    let overtime = (left as i32 - count(empty)).clamp(0, 24);
    Score::PIECE * count(pieces) + 14 * apart + 10 * joining - debt * overtime / 24
}

/// The squares that lie side to side with an odd number of these: the XOR of the borders of lone pieces.
fn beside_odd(bits: u64) -> u64 {
    const COLUMN_A: u64 = 0x0101_0101_0101_0101;
    (bits & !COLUMN_A) >> 1 ^ (bits << 1) & !COLUMN_A ^ bits >> 8 ^ bits << 8
}
