//! This node's heartbeats. They prove that the server is up, so that a gap between them can be refunded as an outage.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::store::{Heartbeat, UptimeStore, WriteError};

/// Stores this node's heartbeats, and remembers what the latest one said about past outages.
pub(crate) struct Uptime {
    store: Arc<dyn UptimeStore>,
    /// When the latest successful heartbeat was sent, and the store's answer to it.
    latest: Mutex<(i64, Heartbeat)>,
    /// Locked while a heartbeat is on its way. It holds the outcome of the last one, for those who waited.
    in_flight: tokio::sync::Mutex<Result<Heartbeat, WriteError>>,
    /// How many heartbeats have been answered, or have failed.
    completed: AtomicU64,
    /// Signalled whenever a room in memory has a deadline.
    clock_running: Notify,
}

impl Uptime {
    /// How long a heartbeat counts as recent. It is shorter than an outage, so none can have passed unnoticed.
    const RECENT_MS: u64 = Heartbeat::OUTAGE_MS as u64 * 2 / 3;

    /// Starts with no heartbeat, and so knows of no outage until the first is stored.
    pub(crate) fn new(store: Arc<dyn UptimeStore>) -> Self {
        Self {
            store,
            latest: Mutex::default(),
            in_flight: Ok(Heartbeat::default()).into(),
            completed: AtomicU64::new(0),
            clock_running: Notify::new(),
        }
    }

    /// The time that all nodes share, in milliseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.store.now()
    }

    /// The store's answer to the latest successful heartbeat, however old that is.
    pub(crate) fn last_heartbeat(&self) -> Heartbeat {
        self.latest.lock().1
    }

    /// Stores a heartbeat unless the last is recent. It is not after a start, a suspension or a time with no clocks.
    ///
    /// A heartbeat that was held up is already old when it is answered, and only the next one reveals the stall.
    pub(crate) async fn ensure_recent_heartbeat(&self) -> Result<(), WriteError> {
        const ATTEMPTS: usize = 4;
        for _ in 0..ATTEMPTS {
            let sent_at = self.latest.lock().0;
            if self.now().abs_diff(sent_at) <= Self::RECENT_MS {
                return Ok(());
            }
            self.heartbeat().await?;
        }
        Err(WriteError::Failed("its database is too slow".into()))
    }

    /// Stores that this node is alive. If a heartbeat is on its way already, this shares its outcome.
    ///
    /// Heartbeats that queued up during a stall would otherwise all be stored at its end, and so leave no gap.
    pub(crate) async fn heartbeat(&self) -> Result<Heartbeat, WriteError> {
        let completed_before = self.completed.load(Ordering::Relaxed);
        let mut outcome = self.in_flight.lock().await;
        if self.completed.load(Ordering::Relaxed) == completed_before {
            let now = self.now();
            *outcome = self.store.heartbeat(now).await;
            if let Ok(heartbeat) = *outcome {
                *self.latest.lock() = (now, heartbeat);
            }
            self.completed.fetch_add(1, Ordering::Relaxed);
        }
        outcome.clone()
    }

    /// Ends a wait in [`Self::wait_for_running_clock`], because some room has a deadline.
    pub(super) fn note_running_clock(&self) {
        self.clock_running.notify_one();
    }

    /// Waits until some room in memory has a running clock.
    pub(crate) async fn wait_for_running_clock(&self) {
        self.clock_running.notified().await;
    }
}
