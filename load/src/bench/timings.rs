//! Measured times, and their percentiles.

use std::fmt;
use std::io::{self, Write};
use std::time::Duration;

use anyhow::ensure;

/// Measured durations, sorted. There is at least one.
pub(super) struct Timings(Vec<Duration>);

impl Timings {
    /// Sorts the samples, and fails if there are none.
    pub(super) fn new(mut samples: Vec<Duration>) -> anyhow::Result<Self> {
        ensure!(!samples.is_empty(), "Nothing happened in that time. Run for longer.");
        samples.sort_unstable();
        Ok(Self(samples))
    }

    /// A percentile by the nearest-rank method, in milliseconds.
    pub(super) fn percentile(&self, percent: usize) -> f64 {
        self.0[(self.0.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3
    }
}

impl fmt::Display for Timings {
    /// Writes the median, the tail, and how many samples they come from.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [p50, p99, slowest] = [50, 99, 100].map(|percent| self.percentile(percent));
        write!(f, "p50 {p50:.3} ms, p99 {p99:.3} ms, slowest {slowest:.3} ms, of {}", self.0.len())
    }
}

/// The medians of a benchmark's first run, with which each later run is compared.
#[derive(Default)]
pub(super) struct Baseline(Vec<f64>);

impl Baseline {
    /// Writes a line for each of a run's named figures, which must come in the same order in every run.
    pub(super) fn report(&mut self, figures: &[(&str, Timings)], out: &mut impl Write) -> io::Result<()> {
        if self.0.is_empty() {
            self.0 = figures.iter().map(|(_, timings)| timings.percentile(50)).collect();
        }
        for ((what, timings), median) in figures.iter().zip(&self.0) {
            writeln!(out, "  {what}: {timings}; {:.2} times the first median", timings.percentile(50) / median)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentile_is_a_sample_by_nearest_rank() {
        let timings = Timings::new((1..=150).rev().map(Duration::from_millis).collect()).unwrap();
        assert_eq!(timings.to_string(), "p50 75.000 ms, p99 149.000 ms, slowest 150.000 ms, of 150");
    }
}
