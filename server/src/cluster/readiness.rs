//! Finds out whether this node can store a move, for a load balancer that asks.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use crate::store::ClusterStore;

/// Probes the store on demand. Anybody may ask, so those who ask together share one probe.
pub(crate) struct Readiness {
    store: Arc<dyn ClusterStore>,
    /// It is locked while a probe runs.
    probes: Mutex<Probes>,
}

/// What the probes so far have shown.
struct Probes {
    /// The earliest time for the next probe.
    next_at: Instant,
    /// When the latest probe that came to an end began.
    answered_at: Option<Instant>,
    is_ready: bool,
}

impl Readiness {
    /// The least time between two probes.
    const INTERVAL: Duration = Duration::from_millis(100);

    /// Makes no probe until somebody asks.
    pub(crate) fn new(store: Arc<dyn ClusterStore>) -> Self {
        Self { store, probes: Probes { next_at: Instant::now(), answered_at: None, is_ready: true }.into() }
    }

    /// The outcome of a probe that began after this call did. Each change of the outcome is logged.
    pub(crate) async fn is_ready(&self) -> bool {
        let asked_at = Instant::now();
        let mut probes = self.probes.lock().await;
        if probes.answered_at.is_some_and(|at| at > asked_at) {
            return probes.is_ready;
        }
        sleep_until(probes.next_at).await;
        let began_at = Instant::now();
        probes.next_at = began_at + Self::INTERVAL;
        let outcome = self.store.probe().await;
        match (&outcome, probes.is_ready) {
            (Err(error), true) => tracing::error!(%error, "this node is not ready"),
            (Ok(()), false) => tracing::info!("this node is ready again"),
            _ => {}
        }
        probes.answered_at = Some(began_at);
        probes.is_ready = outcome.is_ok();
        probes.is_ready
    }
}
