//! The four edges of Othello 15's grid, where a stone can be flipped only along the edge.

use super::rules::{COLS, ROWS};
use crate::bitboard::Squares;

/// The points of a set that lie on the four edges, in 16 bits to an edge. A corner is on two of them.
#[derive(Clone, Copy)]
pub(super) struct Edges(pub(super) u64);

/// What may become of one side's stones on the edges.
pub(super) struct Prospects {
    /// The stones whose run reaches a corner, and so can never be flipped.
    pub(super) safe: u64,
    /// The stones that one opposing move would flip.
    pub(super) exposed: u64,
    /// The single empty points between two runs. An opposing stone there cannot be taken, and attacks both.
    pub(super) holes: u64,
}

impl Edges {
    /// The 15 points of each edge.
    pub(super) const POINTS: u64 = 0x7fff_7fff_7fff_7fff;
    /// The first and the last point of each edge.
    pub(super) const CORNERS: u64 = 0x4001_4001_4001_4001;

    /// Gathers the top and bottom rows, and the outer columns.
    #[inline(always)]
    pub(super) fn of(points: Squares) -> Self {
        let words = points.words();
        let row = |row: u8| words[usize::from(row / 4)] >> (row % 4 * 16) & 0xffff;
        let column = |column: u8| {
            let four_rows = |word: u64| (word >> column & 0x0001_0001_0001_0001).wrapping_mul(0x1000_2000_4000_8000);
            let part = |word: usize| four_rows(words[word]) >> 60 << (4 * word);
            part(0) | part(1) | part(2) | part(3)
        };
        Self(row(0) | row(ROWS - 1) << 16 | column(0) << 32 | column(COLS - 1) << 48)
    }

    /// Finds the stones whose run (an unbroken line along an edge) ends beside one of `points`. Returns those with such
    /// a point at the run's low end, and those with one at its high end.
    #[inline(always)]
    fn runs_beside(self, points: u64) -> (u64, u64) {
        let from_below = self.0 & !(self.0 + (points << 1 & self.0));
        let mut from_above = points >> 1 & self.0;
        let mut through = self.0;
        for stride in [1, 2, 4, 8] {
            from_above |= from_above >> stride & through;
            through &= through >> stride;
        }
        (from_below, from_above)
    }

    /// Sorts these stones by what the opponent can do to them.
    #[inline(always)]
    pub(super) fn prospects(self, opposing: Self) -> Prospects {
        let empty = Self::POINTS & !(self.0 | opposing.0);
        let (opposing_below, opposing_above) = self.runs_beside(opposing.0);
        let (gap_below, gap_above) = self.runs_beside(empty);
        Prospects {
            safe: self.0 & !((opposing_below | gap_below) & (opposing_above | gap_above)),
            exposed: opposing_below & gap_above | gap_below & opposing_above,
            holes: empty & self.0 << 1 & self.0 >> 1,
        }
    }

    /// The stones whose run has an opposing stone at each end, so that no one move can flip it.
    #[inline(always)]
    pub(super) fn wedged(self, opposing: Self) -> u64 {
        let (below, above) = self.runs_beside(opposing.0);
        below & above
    }

    /// The single empty points between one of these stones and an opposing one.
    #[inline(always)]
    pub(super) fn gaps_to(self, opposing: Self) -> u64 {
        let empty = Self::POINTS & !(self.0 | opposing.0);
        empty & (self.0 << 1 & opposing.0 >> 1 | opposing.0 << 1 & self.0 >> 1)
    }
}
