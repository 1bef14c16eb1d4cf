//! Chooses a search's instructions at run time.

/// Runs `$work` with `$simd` as a token for the best vector instructions that it is compiled for.
///
/// On x86-64 those are AVX2 with `popcnt`, or else SSE2. `fearless_simd::dispatch` would compile each search for two more
/// sets of instructions there, which few processors would gain from and which lengthen every build.
macro_rules! with_simd {
    ($simd:ident => $work:expr) => {{
        let level = fearless_simd::Level::new();
        #[cfg(target_arch = "x86_64")]
        let result = if let Some($simd) = level.as_avx2() {
            fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $work,
            )
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
            $work
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}

pub(crate) use with_simd;
