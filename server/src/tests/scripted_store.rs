//! A real store whose time is set by the test, and whose writes can be held or made to fail.

use std::collections::VecDeque;
use std::sync::Mutex;

use async_trait::async_trait;

use super::*;

/// What becomes of one append.
pub(super) enum Outcome {
    Stored,
    Failed,
    /// Fails after five seconds on this clock, as when another process keeps the lock.
    FailedLate(Arc<AtomicI64>),
    StoredInDoubt,
    LostInDoubt,
    /// Says that it has arrived, and is stored once it is released.
    Held(oneshot::Sender<()>, oneshot::Receiver<()>),
}

/// The real store, whose next appends meet these outcomes.
pub(super) struct Scripted {
    time: Arc<AtomicI64>,
    pub(super) store: Sqlite,
    pub(super) outcomes: Mutex<VecDeque<Outcome>>,
    /// If set, the next note of presence fails after five seconds on this clock.
    pub(super) jam: Mutex<Option<Arc<AtomicI64>>>,
    /// If set, the next heartbeat takes five seconds on this clock.
    pub(super) stall: Mutex<Option<Arc<AtomicI64>>>,
}

impl Scripted {
    pub(super) fn new(store: Sqlite, time: Arc<AtomicI64>) -> Self {
        Self { store, time, outcomes: Mutex::default(), jam: Mutex::default(), stall: Mutex::default() }
    }
}

#[async_trait]
impl LogStore for Scripted {
    async fn start_all(&self, statements: Vec<Statement>, first_rows: Vec<Append>) -> Result<(), WriteError> {
        self.store.start_all(statements, first_rows).await
    }

    async fn append(&self, append: Append) -> Result<RoomId, WriteError> {
        let outcome = self.outcomes.lock().unwrap().pop_front();
        match outcome.unwrap_or(Outcome::Stored) {
            Outcome::Stored => self.store.append(append).await,
            Outcome::Failed => Err(WriteError::Failed("disk full".into())),
            Outcome::FailedLate(time) => {
                time.fetch_add(5_000, Ordering::Relaxed);
                Err(WriteError::Failed("locked".into()))
            }
            Outcome::StoredInDoubt => {
                self.store.append(append).await.and(Err(WriteError::OutcomeUnknown("no sync".into())))
            }
            Outcome::LostInDoubt => Err(WriteError::OutcomeUnknown("no sync".into())),
            Outcome::Held(arrived, released) => {
                arrived.send(()).unwrap();
                released.await.unwrap();
                self.store.append(append).await
            }
        }
    }

    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        self.store.read(room, after).await
    }

    async fn size(&self, room: RoomId) -> Result<usize, ReadError> {
        self.store.size(room).await
    }

    async fn room_of_key(&self, idempotency_key: String) -> Result<Option<RoomId>, ReadError> {
        self.store.room_of_key(idempotency_key).await
    }

    fn metrics(&self) -> CommitMetrics {
        self.store.metrics()
    }
}

#[async_trait]
impl UptimeStore for Scripted {
    fn now(&self) -> i64 {
        self.time.load(Ordering::Relaxed)
    }

    async fn heartbeat(&self, now: i64) -> Result<Heartbeat, WriteError> {
        if let Some(time) = self.stall.lock().unwrap().take() {
            time.fetch_add(5_000, Ordering::Relaxed);
        }
        tokio::task::yield_now().await;
        self.store.heartbeat(now).await
    }

    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError> {
        self.store.overdue(time).await
    }

    async fn clear_deadline(&self, room: RoomId, time: i64) -> Result<(), WriteError> {
        self.store.clear_deadline(room, time).await
    }
}

#[async_trait]
impl PresenceStore for Scripted {
    async fn publish(&self, room: RoomId, occupancy: Occupancy, entry: Option<LobbyEntry>) -> Result<(), WriteError> {
        if let Some(time) = self.jam.lock().unwrap().take() {
            time.fetch_add(5_000, Ordering::Relaxed);
            return Err(WriteError::Failed("locked".into()));
        }
        self.store.publish(room, occupancy, entry).await
    }

    async fn remote_presence(&self, room: RoomId) -> Result<Vec<RemotePresence>, ReadError> {
        self.store.remote_presence(room).await
    }

    async fn listings(&self, sections: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError> {
        self.store.listings(sections, limit).await
    }

    async fn lock_pairing(&self) -> Option<Lock> {
        self.store.lock_pairing().await
    }
}

#[async_trait]
impl ClusterStore for Scripted {
    async fn changed_elsewhere(&self, open: OpenRooms<'_>) -> Vec<RoomId> {
        self.store.changed_elsewhere(open).await
    }

    async fn probe(&self) -> Result<(), WriteError> {
        self.store.probe().await
    }
}

#[async_trait]
impl RetentionStore for Scripted {
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError> {
        self.store.unjoined(before, limit).await
    }

    async fn exempt_from_expiry(&self, room: RoomId) -> Result<(), WriteError> {
        self.store.exempt_from_expiry(room).await
    }

    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        self.store.delete(deletion).await
    }
}

#[async_trait]
impl SqlStore for Scripted {
    async fn select(&self, query: Statement) -> Result<Vec<serde_json::Value>, ReadError> {
        self.store.select(query).await
    }

    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError> {
        self.store.transact(statements).await
    }
}
