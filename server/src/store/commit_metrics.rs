//! What a store measures of its own commits.

use std::time::Duration;

use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

/// The time and the size of each commit. A clone counts into the same figures.
#[derive(Clone)]
pub(crate) struct CommitMetrics {
    pub(crate) seconds: Histogram,
    pub(crate) writes: Histogram,
}

impl Default for CommitMetrics {
    /// From a fast disk's sync to several seconds, and from one write to a full queue.
    fn default() -> Self {
        Self {
            seconds: Histogram::new(exponential_buckets(0.000_25, 2.0, 15)),
            writes: Histogram::new(exponential_buckets(1.0, 2.0, 13)),
        }
    }
}

impl CommitMetrics {
    /// Counts one commit.
    pub(super) fn observe(&self, time: Duration, writes: usize) {
        self.seconds.observe(time.as_secs_f64());
        self.writes.observe(writes as f64);
    }
}
