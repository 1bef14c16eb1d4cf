//! The solver's transposition table. It keeps whole positions and not hashes, so no collision can spoil an exact score.

use fearless_simd::Simd;

use crate::games::othello_8::Discs;

/// What has been proved of one position's score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub(super) lower: i8,
    pub(super) upper: i8,
    /// The bit index of the move to try first. If the lower bound has been raised, this move achieves it.
    pub(super) best: u8,
    /// The position's empty squares, which say how costly it would be to forget. Zero in a free slot.
    empties: u8,
}

/// Three positions that share a hash, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Bucket {
    positions: [Discs; 3],
    bounds: [Bounds; 3],
}

/// The bounds on the scores of the positions that were searched lately, or at most cost.
///
/// Positions near the end are many, and soon searched again, so a wait for main memory would cost more than they save.
/// They have a small part of the table to themselves, which stays in the processor's cache.
pub(super) struct Table(Vec<Bucket>);

impl Table {
    /// The most memory that a table takes.
    const MAX_BYTES: usize = 4 << 20;
    /// The most empty squares of a position that counts as near the end.
    const NEAR_END: u32 = 9;
    /// How many buckets those positions share.
    const NEAR_END_BUCKETS: usize = 1024;

    /// A table in proportion to the nodes that a search may visit.
    pub(super) fn new(nodes: u64) -> Self {
        let free = Bucket {
            positions: [Discs { own: 0, opposing: 0 }; 3],
            bounds: [Bounds { lower: -64, upper: 64, best: 0, empties: 0 }; 3],
        };
        let buckets = (nodes / 128).clamp(1, (Self::MAX_BYTES / size_of::<Bucket>()) as u64);
        Self(vec![free; buckets.next_power_of_two() as usize])
    }

    /// What is known of a position, unless others have displaced it.
    #[inline(always)]
    pub(super) fn get(&self, discs: Discs) -> Option<Bounds> {
        let bucket = &self.0[self.index(discs)];
        bucket.slot_of(discs).map(|slot| bucket.bounds[slot])
    }

    /// Starts to load a position's bucket from memory, so that a later [`get`](Self::get) need not wait for it.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn prefetch(&self, simd: impl Simd, discs: Discs) {
        #[cfg(target_arch = "x86_64")]
        if let Some(sse2) = simd.level().as_sse2() {
            prefetch(sse2, &self.0[self.index(discs)]);
        }
    }

    /// Records that a search for a score above `alpha` returned `score`, by the move at `best`.
    #[inline(always)]
    pub(super) fn put(&mut self, discs: Discs, alpha: i32, score: i32, best: u8) {
        let index = self.index(discs);
        let bucket = &mut self.0[index];
        let slot = bucket.slot_of(discs).unwrap_or_else(|| {
            let cheapest = (0..3).min_by_key(|&slot| bucket.bounds[slot].empties).unwrap_or(0);
            bucket.positions[cheapest] = discs;
            bucket.bounds[cheapest] = Bounds { lower: -64, upper: 64, best, empties: discs.empties() as u8 };
            cheapest
        });
        let bounds = &mut bucket.bounds[slot];
        if score > alpha {
            bounds.lower = score as i8;
            bounds.best = best;
        } else {
            bounds.upper = score as i8;
        }
    }

    /// The index of the bucket that a position belongs to.
    #[inline(always)]
    fn index(&self, discs: Discs) -> usize {
        let product =
            u128::from(discs.own ^ 0x243f_6a88_85a3_08d3) * u128::from(discs.opposing ^ 0x9e37_79b9_7f4a_7c15);
        let hash = (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32;
        let buckets = if discs.empties() <= Self::NEAR_END { Self::NEAR_END_BUCKETS } else { Self::MAX_BYTES };
        hash as usize & (buckets - 1) & (self.0.len() - 1)
    }
}

impl Bucket {
    /// Which of the slots holds this position.
    #[inline(always)]
    fn slot_of(&self, discs: Discs) -> Option<usize> {
        self.positions.iter().position(|&held| held == discs)
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// Asks the processor to bring a bucket into its cache.
    #[inline(always)]
    fn prefetch(sse2: Sse2, bucket: &Bucket) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(bucket).cast());
    }
);
