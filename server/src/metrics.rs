//! What a server counts, for Prometheus.

use oddclusters_protocol::Code;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::store::CommitMetrics;

/// One process's figures. A clone counts into the same ones.
#[derive(Clone)]
pub(crate) struct Metrics {
    pub(crate) connections: Gauge,
    pub(crate) ssh_sessions: Gauge,
    pub(crate) rooms: Gauge,
    pub(crate) rooms_created: Counter,
    pub(crate) moves: Counter,
    pub(crate) computer_queue: Gauge,
    pub(crate) search_nodes: Histogram,
    pub(crate) searches_cut_short: Counter,
    refusals: Family<[(&'static str, String); 1], Counter>,
    commits: CommitMetrics,
}

impl Metrics {
    /// Starts every figure at zero, and includes the store's figures for its commits.
    pub(crate) fn new(commits: CommitMetrics) -> Self {
        Self {
            connections: Gauge::default(),
            ssh_sessions: Gauge::default(),
            rooms: Gauge::default(),
            rooms_created: Counter::default(),
            moves: Counter::default(),
            computer_queue: Gauge::default(),
            search_nodes: Histogram::new(exponential_buckets(2048.0, 2.0, 13)),
            searches_cut_short: Counter::default(),
            refusals: Family::default(),
            commits,
        }
    }

    /// Counts a refusal, under the wire's name for its code.
    pub(crate) fn refused(&self, code: Code) {
        let name = serde_json::json!(code).as_str().unwrap_or_default().to_owned();
        self.refusals.get_or_create(&[("code", name)]).inc();
    }

    /// Every figure, in the OpenMetrics text format.
    pub(crate) fn encode(&self) -> String {
        let all = self.clone();
        let mut registry = Registry::with_prefix("oddclusters");
        registry.register("connections", "Open connections, WebSockets included", all.connections);
        registry.register("ssh_sessions", "Open ssh sessions", all.ssh_sessions);
        registry.register("rooms", "Rooms in memory", all.rooms);
        registry.register("rooms_created", "Rooms made by create or quick", all.rooms_created);
        registry.register("moves", "Moves that this process stored", all.moves);
        registry.register("refusals", "Refused messages, requests and connections", all.refusals);
        registry.register("commit_seconds", "The time that a batch took to store", all.commits.seconds);
        registry.register("batch_writes", "The writes that shared a commit", all.commits.writes);
        registry.register("computer_queue", "Searches that wait for a thread", all.computer_queue);
        registry.register("search_nodes", "The nodes of a search for a move or a hint", all.search_nodes);
        registry.register("searches_cut_short", "Searches that ran out of time first", all.searches_cut_short);
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any text");
        text
    }
}
