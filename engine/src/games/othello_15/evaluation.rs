//! How the computer evaluates Othello 15. The weights were set by judgement.
//!
//! A move need not flip, so nobody runs short of moves and mobility is worth nothing. The evaluation counts the corners
//! and the edges, whose stones are the hardest to flip.

use oddclusters_protocol::{Seat, Square};

use super::rules::{COLS, Grid, ROWS};
use crate::bitboard::{Squares, board8};
use crate::rules::Rules;
use crate::search::{Node, Score, TranspositionTable};

impl Node for Grid {
    const EXPERT_NODES: u64 = 4_500_000;

    /// Decodes a move, whose code is its row and its column, in four bits each.
    fn square(code: u8) -> Square {
        Square::new(code / 16, code % 16)
    }

    /// The seat whose turn it is.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// Only a full grid ends play.
    fn is_over(&self) -> bool {
        self.occupied() == Self::POINTS
    }

    /// The number of empty points, since every move fills one.
    fn max_moves_left(&self) -> Option<u32> {
        Some((Self::POINTS - self.occupied()).len().into())
    }

    /// The codes of the empty points that touch a stone.
    fn moves(&self) -> impl Iterator<Item = u8> {
        let words = self.legal().words().into_iter().zip([0, 64, 128, 192]);
        words.flat_map(|(word, first)| board8::indices(word).map(move |index| first + index))
    }

    /// Plays the move on a copy of the position.
    fn after(&self, code: u8) -> Self {
        let mut next = *self;
        next.place(Self::square(code));
        next
    }

    /// Hashes both seats' stones.
    fn hash(&self) -> u64 {
        TranspositionTable::hash(self.stones.iter().flat_map(|stones| stones.words()))
    }

    /// The mover's stones less the opponent's.
    fn lead(&self) -> i32 {
        i32::from(self.stones[self.mover].len()) - i32::from(self.stones[self.mover.other()].len())
    }

    /// Scores the edges and corners, and adds the lead in stones, which weighs more as the end draws near.
    fn evaluate(&self, moves_left: u32) -> i32 {
        let [own, opposing] = [self.mover, self.mover.other()].map(|seat| Edges::of(self.stones[seat]));
        let takes_corner = Edges::of(self.legal()).0 & Edges::CORNERS != 0;
        let position = own.worth(opposing, 30) - opposing.worth(own, 90) + 400 * i32::from(takes_corner);
        let remaining = moves_left.min((Self::POINTS - self.occupied()).len().into());
        position + self.lead() * Score::PIECE / (1 + remaining.min(60) as i32 / 4)
    }
}

/// The points of a set that lie on the four edges, in 16 bits to an edge. A corner is on two of them.
#[derive(Clone, Copy)]
struct Edges(u64);

impl Edges {
    /// The 15 points of each edge.
    const POINTS: u64 = 0x7fff_7fff_7fff_7fff;
    /// The first and the last point of each edge.
    const CORNERS: u64 = 0x4001_4001_4001_4001;

    /// Gathers the top and bottom rows, and the outer columns.
    fn of(points: Squares) -> Self {
        let words = points.words();
        let row = |row: u8| words[usize::from(row / 4)] >> (row % 4 * 16) & 0xffff;
        let column = |column: u8| {
            let four_rows = |word: u64| (word >> column & 0x0001_0001_0001_0001).wrapping_mul(0x1000_2000_4000_8000);
            words.iter().rev().fold(0, |gathered, &word| gathered << 4 | four_rows(word) >> 60)
        };
        Self(row(0) | row(ROWS - 1) << 16 | column(0) << 32 | column(COLS - 1) << 48)
    }

    /// Finds the stones whose run (an unbroken line along an edge) ends beside one of `points`. Returns those with such
    /// a point at the run's low end, and those with one at its high end.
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

    /// What these edge stones are worth, less `exposure_penalty` for each that one opposing move would flip.
    fn worth(self, opposing: Self, exposure_penalty: i32) -> i32 {
        if self.0 == 0 {
            return 0;
        }
        let count = |bits: u64| bits.count_ones() as i32;
        let empty = Self::POINTS & !(self.0 | opposing.0);
        let (opposing_below, opposing_above) = self.runs_beside(opposing.0);
        let (gap_below, gap_above) = self.runs_beside(empty);
        let safe = self.0 & !((opposing_below | gap_below) & (opposing_above | gap_above));
        let exposed = opposing_below & gap_above | gap_below & opposing_above;
        // An opposing stone in a hole between two runs cannot be taken, and attacks both.
        let holes = empty & self.0 << 1 & self.0 >> 1;
        48 * count(self.0) + 48 * count(safe) + 200 * count(self.0 & Self::CORNERS)
            - exposure_penalty * count(exposed)
            - 100 * count(holes)
    }
}
