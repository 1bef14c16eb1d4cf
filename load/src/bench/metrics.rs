//! The Prometheus metrics that a server reports about itself.

use crate::players::Addresses;

/// What some nodes reported at one time, in Prometheus's text format.
pub(super) struct Metrics(String);

impl Metrics {
    /// Fetches the metrics of every node.
    pub(super) async fn fetch(nodes: &Addresses) -> anyhow::Result<Self> {
        let mut text = String::new();
        for node in 0..nodes.count() {
            text += &nodes.get(node, "/metrics").await?;
        }
        Ok(Self(text))
    }

    /// How much a counter has grown, over all nodes and labels. `None` if no node reports it.
    pub(super) fn growth(&self, since: &Self, name: &str) -> Option<f64> {
        Some(self.total(name)? - since.total(name).unwrap_or_default())
    }

    /// The mean of the values that a histogram has observed since an earlier reading. `None` if there are none.
    pub(super) fn mean(&self, since: &Self, name: &str) -> Option<f64> {
        let count = self.growth(since, &format!("{name}_count")).filter(|&count| count > 0.0)?;
        Some(self.growth(since, &format!("{name}_sum"))? / count)
    }

    /// The sum of the samples of this name.
    fn total(&self, name: &str) -> Option<f64> {
        let samples = self.0.lines().filter(|line| line.split([' ', '{']).next() == Some(name));
        samples.filter_map(|line| line.rsplit(' ').next()?.parse().ok()).reduce(|sum: f64, one| sum + one)
    }
}
