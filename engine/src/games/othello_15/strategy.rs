//! How the computer sees Othello 15. The weights were set by judgement.
//!
//! A move need not flip, so nobody runs short of moves. What lasts is the corners and the edges.

use oddclusters_protocol::{Seat, Square};

use super::{COLS, Grid, ROWS};
use crate::rules::Rules;
use crate::search::{Node, Score, Table};
use crate::{Squares, board8};

impl Node for Grid {
    const EXPERT_NODES: u64 = 4_500_000;

    /// A move is its row and its column, in four bits each.
    fn square(code: u8) -> Square {
        Square::new(code / 16, code % 16)
    }

    /// Turns alternate.
    fn mover(&self) -> Seat {
        self.mover
    }

    /// Only a full grid ends play.
    fn is_over(&self) -> bool {
        self.occupied() == Self::POINTS
    }

    /// Every move fills a point.
    fn longest(&self) -> Option<u32> {
        Some((Self::POINTS - self.occupied()).len().into())
    }

    /// Those that touch a stone.
    fn moves(&self) -> impl Iterator<Item = u8> {
        let words = self.legal().words().into_iter().zip([0, 64, 128, 192]);
        words.flat_map(|(word, first)| board8::indices(word).map(move |index| first + index))
    }

    /// By the rules' own move.
    fn after(&self, code: u8) -> Self {
        let mut next = *self;
        next.place(Self::square(code));
        next
    }

    /// Of both seats' stones.
    fn key(&self) -> u64 {
        Table::key(self.stones.iter().flat_map(|stones| stones.words()))
    }

    /// Counts stones.
    fn lead(&self) -> i32 {
        i32::from(self.stones[self.mover].len()) - i32::from(self.stones[self.mover.other()].len())
    }

    /// The edges, and the stones as the count draws near.
    fn estimate(&self, left: u32) -> i32 {
        let [own, opposing] = [self.mover, self.mover.other()].map(|seat| Edges::of(self.stones[seat]));
        let takes_corner = Edges::of(self.legal()).0 & Edges::ENDS != 0;
        let position = own.worth(opposing, 30) - opposing.worth(own, 90) + 400 * i32::from(takes_corner);
        let remaining = left.min((Self::POINTS - self.occupied()).len().into());
        position + self.lead() * Score::PIECE / (1 + remaining.min(60) as i32 / 4)
    }
}

/// The points of a set that lie on the four edges, in 16 bits to an edge. A corner is on two of them.
#[derive(Clone, Copy)]
struct Edges(u64);

impl Edges {
    const POINTS: u64 = 0x7fff_7fff_7fff_7fff;
    const ENDS: u64 = 0x4001_4001_4001_4001;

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

    /// The stones whose run has one of these points just below it, and those whose run has one just above it.
    fn runs_beside(self, points: u64) -> (u64, u64) {
        let from_below = self.0 & !(self.0 + (points << 1 & self.0));
        let (mut from_above, mut through) = (points >> 1 & self.0, self.0);
        for stride in [1, 2, 4, 8] {
            from_above |= from_above >> stride & through;
            through &= through >> stride;
        }
        (from_below, from_above)
    }

    /// What these stones are worth, less `danger` for each that one opposing move would flip.
    fn worth(self, opposing: Self, danger: i32) -> i32 {
        if self.0 == 0 {
            return 0;
        }
        let count = |bits: u64| bits.count_ones() as i32;
        let empty = Self::POINTS & !(self.0 | opposing.0);
        let ((foe_below, foe_above), (gap_below, gap_above)) = (self.runs_beside(opposing.0), self.runs_beside(empty));
        let anchored = self.0 & !((foe_below | gap_below) & (foe_above | gap_above));
        let exposed = foe_below & gap_above | gap_below & foe_above;
        // An opposing stone in a hole between two runs cannot be taken, and attacks both.
        let holes = empty & self.0 << 1 & self.0 >> 1;
        48 * count(self.0) + 48 * count(anchored) + 200 * count(self.0 & Self::ENDS)
            - danger * count(exposed)
            - 100 * count(holes)
    }
}
