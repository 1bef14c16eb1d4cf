//! What the learnt evaluation of Odd Clusters looks at: how many safe squares each seat has and can still make, and what
//! a clear would cost it. A square is safe for a seat if a piece there would clear nothing.

use fearless_simd::Simd;

use super::rules::{OddClusters, cluster};
use crate::bitboard::board8;
use crate::learnt::{Counts, Features, Layout, Shape, Weights};
use crate::search::{Learnt, Node, Selectivity};

/// What one seat's pieces amount to. The other seat's moves never change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clusters {
    /// The squares that touch an odd number of the clusters.
    clearing: u64,
    /// The squares that touch any of the largest clusters, if those have three pieces or more.
    beside_largest: u64,
    /// The size of the largest cluster, if that is three or more.
    largest: u32,
    /// How many clusters have three pieces or more.
    large: u32,
}

impl Clusters {
    /// Finds the clusters of one seat's pieces.
    #[inline(always)]
    fn of(pieces: u64) -> Self {
        let mut joined = pieces & board8::beside(pieces);
        let mut clusters =
            Self { clearing: board8::beside_odd(pieces ^ joined), beside_largest: 0, largest: 0, large: 0 };
        while joined != 0 {
            let next = cluster(joined, joined & joined.wrapping_neg());
            let border = board8::beside(next);
            let size = next.count_ones();
            clusters.clearing ^= border;
            clusters.beside_largest &= if size > clusters.largest { 0 } else { u64::MAX };
            clusters.beside_largest |= if size >= clusters.largest { border } else { 0 };
            clusters.largest = clusters.largest.max(size);
            clusters.large += 1;
            joined ^= next;
        }
        clusters
    }

    /// The counts for the seat that has these clusters and `pieces`.
    #[inline(always)]
    fn counts(&self, pieces: u64, empty: u64, opponent: &Self) -> [u32; 17] {
        const DARK: u64 = 0xaa55_aa55_aa55_aa55;
        let touched = board8::beside(pieces);
        let joined = pieces & touched;
        let safe = empty & !self.clearing;
        let clearing = empty & self.clearing;
        let apart = empty & !touched;
        let joining = safe & touched;
        let beside_apart = board8::beside(apart);
        let enclosed = !board8::beside(empty);
        let count = |bits: u64| bits.count_ones();
        [
            count(pieces),
            count(joined),
            self.large,
            self.largest,
            count(pieces & DARK).abs_diff(count(pieces & !DARK)),
            count(apart),
            count(apart & beside_apart),
            count(apart & board8::beside(clearing)),
            count(apart & opponent.clearing),
            count(joining),
            count(joining & self.beside_largest),
            count(joining & opponent.clearing),
            count(safe & enclosed & opponent.clearing),
            count(safe & board8::beside(joining)),
            count(clearing & beside_apart),
            count(clearing & !board8::beside(joined)),
            count(clearing & self.beside_largest),
        ]
    }
}

impl OddClusters {
    /// The most moves that may be left for each network but the last. That one is for a game whose end is not in sight,
    /// and has learnt what the lead will be some tens of moves later.
    const NETWORK_LIMITS: [u32; 7] = [4, 10, 18, 28, 42, 64, 120];
}

impl Learnt for OddClusters {
    const SHAPE: Shape = Shape { layout: &Layout::NONE, periods: 0, splits_by_parity: false, unit: 4, networks: 8 };
    const WEIGHTS: Weights<'static> = Weights::embedded(&Self::SHAPE, include_bytes!("weights.bin"));
    const MASTER_NODES: u64 = 8_800_000;
    const COST_ERROR: i32 = 32;
    const SELECTIVITY: Selectivity = Selectivity { margin: 18, margin_per_move: 3, unreduced_moves: 3, noise: 0 };

    /// The mover's clusters and the opponent's.
    type Summary = [Clusters; 2];

    /// Finds both seats' clusters.
    fn summary(&self) -> Self::Summary {
        [self.mover, self.mover.other()].map(|seat| Clusters::of(self.pieces[seat]))
    }

    /// Finds the clusters of the seat that moved. The summary says whether the move clears, which most do not.
    #[inline(always)]
    fn after_with_summary(&self, _: impl Simd, [own, opposing]: &Self::Summary, code: u8) -> (Self, Self::Summary) {
        let placed = 1 << code;
        let mut pieces = self.pieces[self.mover] | placed;
        if own.clearing & placed != 0 {
            pieces ^= cluster(pieces, placed);
        }
        let mut next = Self { mover: self.mover.other(), ..*self };
        next.pieces[self.mover] = pieces;
        (next, [*opposing, Clusters::of(pieces)])
    }

    /// Counts for each seat, and then the squares that both want and the moves that are left.
    #[inline(always)]
    fn features(&self, _: impl Simd, [own, opposing]: &Self::Summary, moves_left: u32) -> Features {
        let empty = self.empty();
        let seats = [
            own.counts(self.pieces[self.mover], empty, opposing),
            opposing.counts(self.pieces[self.mover.other()], empty, own),
        ];
        let network = Self::NETWORK_LIMITS.partition_point(|&limit| moves_left > limit);
        let moves_left = if network == Self::NETWORK_LIMITS.len() { 0 } else { moves_left };
        let contested = empty & !own.clearing & !opposing.clearing;
        let shared = [
            moves_left,
            moves_left % 2,
            contested.count_ones() % 2,
            (contested & !board8::beside(empty)).count_ones(),
            board8::on_edges(empty).count_ones(),
            (self.lead().clamp(-1, 1) + 1) as u32,
        ];
        Features { lookups: None, counts: Some(Counts::new(network, seats, shared)) }
    }
}
