//! What the learnt evaluation of Othello 15 looks at: patterns along the edges and around the corners, and counts of
//! stones and of the moves that give nothing away.

use fearless_simd::Simd;

use super::edges::Edges;
use super::rules::{Grid, ROWS};
use crate::bitboard::Squares;
use crate::learnt::{Counts, Features, Layout, Lookups, PatternSums, Shape, Table, Weights};
use crate::rules::Rules;
use crate::search::{Learnt, Node, Selectivity};

impl Grid {
    /// A whole edge has too many forms for one table, so overlapping parts of it have one each.
    const LAYOUT: &Layout = &Layout::new(
        ROWS,
        &[
            Table::Pattern(&[(0, 0), (1, 1), (2, 2), (3, 3), (4, 4), (5, 5)]),
            Table::Pattern(&[(1, 4), (1, 5), (1, 6), (1, 7), (1, 8), (1, 9), (1, 10)]),
            Table::Pattern(&[(0, 2), (0, 3), (0, 4), (0, 5), (1, 2), (1, 3), (1, 4), (1, 5)]),
            Table::Pattern(&[(0, 5), (0, 6), (0, 7), (0, 8), (1, 5), (1, 6), (1, 7), (1, 8)]),
            Table::Pattern(&[(0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7), (0, 8), (0, 9)]),
            Table::Pattern(&[(0, 3), (0, 4), (0, 5), (0, 6), (0, 7), (0, 8), (0, 9), (0, 10), (0, 11)]),
            Table::Pattern(&[(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 0), (2, 1), (2, 2)]),
            Table::Pattern(&[(0, 0), (0, 1), (0, 2), (0, 3), (0, 4), (0, 5), (0, 6), (0, 7), (1, 1)]),
        ],
    );
    /// The most empty points in each period of the game but the first.
    const PERIOD_LIMITS: [u32; 3] = [24, 64, 128];
    const CORNERS: Squares = Squares::from_words([0x4001, 0, 0, 0x4001 << 32]);
    /// The points that are not on an edge.
    const INNER: Squares = Squares::inset(ROWS, 1);
    /// The points that are not on an edge or beside one.
    const CENTRE: Squares = Squares::inset(ROWS, 2);
}

impl Learnt for Grid {
    /// There is a network for each stage, and two for games that a turn limit will cut short.
    const SHAPE: Shape = Shape { layout: Self::LAYOUT, periods: 4, splits_by_parity: true, unit: 16, networks: 10 };
    const WEIGHTS: Weights<'static> = Weights::embedded(&Self::SHAPE, include_bytes!("weights.bin"));
    const MASTER_NODES: u64 = 3_400_000;
    const COST_ERROR: i32 = 128;
    const SELECTIVITY: Selectivity = Selectivity { margin: 144, margin_per_move: 24, unreduced_moves: 3, noise: 4 };

    /// The mover's stones and the opponent's.
    type Summary = [PatternSums; 2];

    /// Adds up each side's stones.
    fn summary(&self) -> Self::Summary {
        [self.mover, self.mover.other()].map(|seat| PatternSums::of(Self::LAYOUT, self.stones[seat].indices()))
    }

    /// Moves the flipped stones from one side's sums to the other's.
    #[inline(always)]
    fn after_with_summary(&self, _: impl Simd, summary: &Self::Summary, code: u8) -> (Self, Self::Summary) {
        let next = self.after(code);
        let flipped = self.stones[next.mover] ^ next.stones[next.mover];
        let flipped = PatternSums::of(Self::LAYOUT, flipped.indices());
        let [mover, opponent] = PatternSums::after_move(summary, Self::LAYOUT, code, &flipped);
        (next, [opponent, mover])
    }

    /// Whoever runs out of quiet moves must give a corner away, so their number and its parity are among the counts.
    #[inline(always)]
    fn features(&self, _: impl Simd, summary: &Self::Summary, moves_left: u32) -> Features {
        let count = |points: Squares| u32::from(points.len());
        let empty = Self::POINTS - self.occupied();
        let empties = count(empty);
        let beside_empty = empty.grown();
        let beside_open_corner = (empty & Self::CORNERS).grown();
        let [own, opposing] = [self.stones[self.mover], self.stones[self.mover.other()]];
        let [own_edges, opposing_edges] = [Edges::of(own), Edges::of(opposing)];
        let sides = [
            side_counts(own, beside_empty, own_edges, opposing_edges),
            side_counts(opposing, beside_empty, opposing_edges, own_edges),
        ];
        let remaining = moves_left.min(empties);
        let quiet = count(empty - beside_open_corner);
        let legal_edges = Edges::of(self.legal()).0;
        let shared = [
            remaining,
            remaining % 2,
            quiet.min(12),
            quiet % 2,
            count(empty & Self::INNER).min(12),
            count(empty & Self::INNER) % 2,
            count(empty & Self::CORNERS),
            (legal_edges & Edges::CORNERS).count_ones(),
            legal_edges.count_ones(),
            own_edges.gaps_to(opposing_edges).count_ones(),
        ];
        if moves_left < empties {
            let network = Self::SHAPE.stages() + usize::from(moves_left > 8);
            return Features { lookups: None, counts: Some(Counts::new(network, sides, shared)) };
        }
        let period = Self::PERIOD_LIMITS.partition_point(|&limit| empties > limit);
        let stage = 2 * period + empties as usize % 2;
        let lookups = Lookups { stage, indices: PatternSums::indices(summary) };
        Features { lookups: Some(lookups), counts: Some(Counts::new(stage, sides, shared)) }
    }
}

/// The counts for the side that has these stones, of which `edges` are on the edges.
#[inline(always)]
fn side_counts(stones: Squares, beside_empty: Squares, edges: Edges, opposing_edges: Edges) -> [u32; 12] {
    let [inner, centre, frontier] =
        [(stones & Grid::INNER).len(), (stones & Grid::CENTRE).len(), (stones & beside_empty).len()];
    let prospects = edges.prospects(opposing_edges);
    let empty = Edges::POINTS & !(edges.0 | opposing_edges.0);
    let count = |bits: u64| bits.count_ones();
    [
        (inner - centre).into(),
        centre.into(),
        frontier.into(),
        count(edges.0),
        count(edges.0 & Edges::CORNERS),
        count(edges.wedged(opposing_edges)),
        count(prospects.safe),
        count(prospects.exposed),
        count(prospects.holes),
        count(edges.0 & empty << 1) + count(edges.0 & empty >> 1),
        count(edges.0 << 1 & empty & empty >> 1 & edges.0 >> 2),
        count(empty & Edges::CORNERS & (prospects.exposed << 1 | prospects.exposed >> 1)),
    ]
}
