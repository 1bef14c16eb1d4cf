//! The rules of Odd Clusters.

use oddclusters_protocol::{Seat, Square};

use crate::bitboard::{Squares, board8};
use crate::rules::{Effect, Forbidden, Illegal, Rules};

/// A position. Every cluster on the board is odd.
#[derive(Clone, Copy, Debug)]
pub(super) struct OddClusters {
    pub(super) pieces: [u64; 2],
    pub(super) mover: Seat,
}

impl OddClusters {
    /// The empty board, with Player 1 to move.
    pub(super) fn start() -> Self {
        Self { pieces: [0; 2], mover: Seat::First }
    }

    /// The position with these pieces, unless some cluster is even.
    pub(super) fn set_up(squares: [Squares; 2], mover: Seat) -> Result<Self, Forbidden> {
        let pieces = squares.map(board8::bits);
        for seat in Seat::BOTH {
            let is_even = |&square: &Square| cluster(pieces[seat], board8::bit(square)).count_ones().is_multiple_of(2);
            if let Some(square) = squares[seat].iter().find(is_even) {
                return Err(Forbidden { square, fault: "is in a cluster of even size, which would have been cleared" });
            }
        }
        Ok(Self { pieces, mover })
    }

    /// The squares without a piece.
    pub(super) fn empty(self) -> u64 {
        !(self.pieces[0] | self.pieces[1])
    }
}

/// The cluster of `pieces` that holds `seed`, grown outwards a ring at a time.
#[inline(always)]
pub(super) fn cluster(pieces: u64, seed: u64) -> u64 {
    let mut cluster = seed;
    loop {
        let grown = cluster | board8::beside(cluster) & pieces;
        if grown == cluster {
            return cluster;
        }
        cluster = grown;
    }
}

impl Rules for OddClusters {
    /// All 64 squares.
    fn board(&self) -> Squares {
        board8::squares(u64::MAX)
    }

    /// The seat's pieces that are still on the board.
    fn pieces(&self, seat: Seat) -> Squares {
        board8::squares(self.pieces[seat])
    }

    /// Turns alternate until the board is full after any clearing.
    fn to_move(&self) -> Option<Seat> {
        (self.empty() != 0).then_some(self.mover)
    }

    /// Any empty square.
    fn legal(&self) -> Squares {
        board8::squares(self.empty())
    }

    /// Finds the squares that would make an even cluster. Every cluster is odd, so those are the squares that touch an
    /// odd number of the mover's clusters: the XOR of the clusters' borders.
    fn clearing(&self) -> Squares {
        let mut unvisited = self.pieces[self.mover];
        let mut clearing = 0;
        while unvisited != 0 {
            let next = cluster(unvisited, 1 << unvisited.trailing_zeros());
            clearing ^= board8::beside(next);
            unvisited ^= next;
        }
        board8::squares(clearing & self.empty())
    }

    /// Never needed, since every empty square is legal.
    fn why_illegal(&self) -> Illegal {
        Illegal::Occupied
    }

    /// Places the mover's piece, and removes its cluster if that is now even.
    fn place(&mut self, square: Square) -> Effect {
        let pieces = &mut self.pieces[self.mover];
        *pieces |= board8::bit(square);
        let joined = cluster(*pieces, board8::bit(square));
        let cleared = if joined.count_ones().is_multiple_of(2) { joined } else { 0 };
        *pieces ^= cleared;
        self.mover = self.mover.other();
        Effect::Cleared(board8::squares(cleared))
    }

    /// Copies the position.
    fn clone_boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
