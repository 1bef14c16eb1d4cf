//! Moves and flips with AVX2, which follows the board's four axes at once, one in each lane of a vector.
//!
//! A caller chooses its instructions once, with `with_simd!`, and passes the token down. Where there is no
//! AVX2, these functions are the portable ones in [`Discs`].

use fearless_simd::Simd;

use super::discs::Discs;

impl Discs {
    /// [`moves`](Self::moves), with the instructions that `simd` allows.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn moves_with(self, simd: impl Simd) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return avx2::moves(avx2, self);
        }
        self.moves()
    }

    /// [`flips`](Self::flips), with the instructions that `simd` allows.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn flips_with(self, simd: impl Simd, index: u32) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = simd.level().as_avx2() {
            return avx2::flips(avx2, self, index);
        }
        self.flips(index)
    }

    /// [`after`](Self::after), with the instructions that `simd` allows.
    #[inline(always)]
    pub(super) fn after_with(self, simd: impl Simd, index: u32) -> Self {
        self.after_flipping(index, self.flips_with(simd, index))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{_mm_cvtsi128_si64, _mm_or_si128, _mm_unpackhi_epi64, _mm256_andnot_si256};
    use std::arch::x86_64::{_mm256_castsi256_si128, _mm256_cmpeq_epi64, _mm256_extracti128_si256};

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx2, kernel, u64x4};

    use super::Discs;

    /// One bitboard for each axis, in the order of [`Discs::RAYS`].
    type Axes = u64x4<Avx2>;

    /// How many bits apart neighbours are, on each axis.
    #[inline(always)]
    fn steps(avx2: Avx2) -> Axes {
        [1, 7, 8, 9].simd_into(avx2)
    }

    /// The squares where the mover would flip something: the empty ones just past a run of opposing discs that starts
    /// beside one of the mover's.
    #[inline(always)]
    pub(super) fn moves(avx2: Avx2, discs: Discs) -> u64 {
        const INNER: u64 = Discs::INNER_COLUMNS;
        let step = steps(avx2);
        let stride = step + step;
        let own = Axes::splat(avx2, discs.own);
        let between = Axes::splat(avx2, discs.opposing) & Axes::simd_from(avx2, [INNER, INNER, u64::MAX, INNER]);
        let mut up = between & own << step;
        let mut down = between & own >> step;
        up |= between & up << step;
        down |= between & down >> step;
        let pairs = between & between << step;
        for _ in 0..2 {
            up |= pairs & up << stride;
            down |= pairs >> step & down >> stride;
        }
        union(avx2, up << step | down >> step) & discs.empty()
    }

    /// The discs that a move at this bit index flips. A ray's run of opposing discs ends at its first stop, which is any
    /// other square, and flips if that is the mover's.
    #[inline(always)]
    pub(super) fn flips(avx2: Avx2, discs: Discs, index: u32) -> u64 {
        let (rising, falling) = Discs::RAYS[index as usize % 64].split_at(4);
        let rising = Axes::from_slice(avx2, rising);
        let falling = Axes::from_slice(avx2, falling);
        let own = Axes::splat(avx2, discs.own);
        let not_opposing = !Axes::splat(avx2, discs.opposing);
        let step = steps(avx2);

        // Subtracting one sets every bit below the lowest stop, and clears that stop.
        let stops = rising & not_opposing;
        let below = stops - 1;
        let up = unless_zero(avx2, stops & own & !below, rising & below & !stops);

        // No subtraction finds the highest stop, so each stop is spread to the far end of its ray.
        let mut past = falling & not_opposing;
        past |= past >> step;
        past |= past >> (step << 1);
        past |= past >> (step << 2);
        let run = falling & !past;
        let down = unless_zero(avx2, run >> step & (falling & own), run);
        union(avx2, up | down)
    }

    kernel!(
        /// The lanes of `kept`, but zero in each lane in which `test` is zero.
        #[inline(always)]
        fn unless_zero(avx2: Avx2, test: Axes, kept: Axes) -> Axes {
            let is_zero = _mm256_cmpeq_epi64(test.into(), Axes::splat(avx2, 0).into());
            _mm256_andnot_si256(is_zero, kept.into()).simd_into(avx2)
        }
    );

    kernel!(
        /// The squares that are in any lane.
        #[inline(always)]
        fn union(avx2: Avx2, axes: Axes) -> u64 {
            let halves = _mm_or_si128(_mm256_castsi256_si128(axes.into()), _mm256_extracti128_si256::<1>(axes.into()));
            _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_unpackhi_epi64(halves, halves))).cast_unsigned()
        }
    );
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::bitboard::board8;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn the_vector_and_portable_paths_find_the_same_moves_and_flips(bits: [u64; 6], density in 0..3_usize) {
            // Long runs need boards that are nearly full, and mostly of one colour.
            let taken = bits[..=density].iter().fold(0, |all, more| all | more);
            let opposing = taken & bits[3..=3 + density].iter().fold(0, |all, more| all | more);
            let discs = Discs { own: taken ^ opposing, opposing };
            for discs in [discs, discs.passed()] {
                prop_assert_eq!(dispatch!(Level::new(), simd => discs.moves_with(simd)), discs.moves());
                for index in board8::indices(discs.empty()).map(u32::from) {
                    prop_assert_eq!(dispatch!(Level::new(), simd => discs.after_with(simd, index)), discs.after(index));
                }
            }
        }
    }
}
