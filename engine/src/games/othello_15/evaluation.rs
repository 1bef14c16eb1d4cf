//! How the computer evaluates Othello 15. The weights were set by judgement.
//!
//! A move need not flip, so nobody runs short of moves and mobility is worth nothing. The evaluation counts the corners
//! and the edges, whose stones are the hardest to flip.

use oddclusters_protocol::{Seat, Square};

use super::edges::{Edges, Prospects};
use super::rules::Grid;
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
    #[inline(always)]
    fn is_over(&self) -> bool {
        self.occupied() == Self::POINTS
    }

    /// The number of empty points, since every move fills one.
    fn max_moves_left(&self) -> Option<u32> {
        Some((Self::POINTS - self.occupied()).len().into())
    }

    /// The codes of the empty points that touch a stone.
    #[inline(always)]
    fn moves(&self) -> impl Iterator<Item = u8> {
        self.legal().indices()
    }

    /// Plays the move on a copy of the position.
    #[inline(always)]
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
    #[inline(always)]
    fn lead(&self) -> i32 {
        i32::from(self.stones[self.mover].len()) - i32::from(self.stones[self.mover.other()].len())
    }

    /// Scores the edges and corners, and adds the lead in stones, which weighs more as the end draws near.
    fn evaluate(&self, moves_left: u32) -> i32 {
        let [own, opposing] = [self.mover, self.mover.other()].map(|seat| Edges::of(self.stones[seat]));
        let takes_corner = Edges::of(self.legal()).0 & Edges::CORNERS != 0;
        let position = worth(own, opposing, 30) - worth(opposing, own, 90) + 400 * i32::from(takes_corner);
        let remaining = moves_left.min((Self::POINTS - self.occupied()).len().into());
        position + self.lead() * Score::PIECE / (1 + remaining.min(60) as i32 / 4)
    }
}

/// What one side's edge stones are worth, less `exposure_penalty` for each that one opposing move would flip.
fn worth(own: Edges, opposing: Edges, exposure_penalty: i32) -> i32 {
    if own.0 == 0 {
        return 0;
    }
    let count = |bits: u64| bits.count_ones() as i32;
    let Prospects { safe, exposed, holes } = own.prospects(opposing);
    48 * count(own.0) + 48 * count(safe) + 200 * count(own.0 & Edges::CORNERS)
        - exposure_penalty * count(exposed)
        - 100 * count(holes)
}
