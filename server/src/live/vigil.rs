//! Keeps the time, and proves that the server is up while any clock runs.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::store::{Pulse, Store, WriteError};

/// Milliseconds since 1970. Tests supply their own.
pub(crate) type Time = Box<dyn Fn() -> i64 + Send + Sync>;

/// One process's view of the time and of past outages.
pub(super) struct Vigil {
    store: Arc<dyn Store>,
    time: Time,
    /// The last pulse, and when it was taken.
    latest: Mutex<(i64, Pulse)>,
    /// Held while a pulse is on its way. It keeps how the last one fared.
    turn: tokio::sync::Mutex<Result<Pulse, WriteError>>,
    /// How many pulses have returned.
    returned: AtomicU64,
    /// Signalled while a room in memory has a deadline.
    needed: Notify,
}

impl Vigil {
    /// How long a pulse may be relied on. It is shorter than an outage, so none can have passed unnoticed.
    const FRESH_MS: u64 = Pulse::OUTAGE_MS as u64 * 2 / 3;

    /// Has taken no pulse yet.
    pub(super) fn new(store: Arc<dyn Store>, time: Time) -> Self {
        let (turn, returned) = (Ok(Pulse::default()).into(), AtomicU64::new(0));
        Self { store, time, latest: Mutex::default(), turn, returned, needed: Notify::new() }
    }

    /// The time.
    pub(super) fn now(&self) -> i64 {
        (self.time)()
    }

    /// The last pulse, however old.
    pub(super) fn last_pulse(&self) -> Pulse {
        self.latest().1
    }

    /// Makes sure that the last pulse is recent, as it is not after a start, a suspension or a quiet spell.
    ///
    /// A pulse that was held up is already old when it returns, and only the next one reveals the stall.
    pub(super) async fn freshen(&self) -> Result<(), WriteError> {
        const ATTEMPTS: usize = 4;
        for _ in 0..ATTEMPTS {
            let taken_at = self.latest().0;
            if self.now().abs_diff(taken_at) <= Self::FRESH_MS {
                return Ok(());
            }
            self.pulse().await?;
        }
        Err(WriteError::Failed("its database is too slow".into()))
    }

    /// Stores that this process is alive, or shares the pulse that is on its way.
    ///
    /// Pulses that queued up in a stall would otherwise all be stored at its end, and so leave no gap.
    pub(super) async fn pulse(&self) -> Result<Pulse, WriteError> {
        let earlier = self.returned.load(Ordering::Relaxed);
        let mut outcome = self.turn.lock().await;
        if self.returned.load(Ordering::Relaxed) == earlier {
            let now = self.now();
            *outcome = self.store.pulse(now).await.inspect(|&pulse| *self.latest() = (now, pulse));
            self.returned.fetch_add(1, Ordering::Relaxed);
        }
        outcome.clone()
    }

    /// Says that a clock is running.
    pub(super) fn rouse(&self) {
        self.needed.notify_one();
    }

    /// Waits until somebody says so.
    pub(super) async fn roused(&self) {
        self.needed.notified().await;
    }

    /// The last pulse and its time.
    fn latest(&self) -> MutexGuard<'_, (i64, Pulse)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
