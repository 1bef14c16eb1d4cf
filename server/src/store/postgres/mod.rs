//! The store of many nodes: one PostgreSQL database, which does all of their coordination.

mod address;
mod admin;
mod batch;
mod clock;
mod connection;
mod connector;
mod dialer;
mod failure;
mod host;
mod import;
mod lease;
mod log;
mod notifications;
mod parameters;
mod presence;
mod retention;
mod schema;
mod session;
mod sql;
#[cfg(test)]
mod tests;
mod tls;
mod uptime;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use deadpool_postgres::Client;
use oddclusters_protocol::RoomId;
use serde_json::Value;
use tokio::sync::{Mutex, oneshot};
use tokio::time::{Interval, MissedTickBehavior};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

pub(super) use self::address::Address;
pub(super) use self::admin::PostgresAdmin;
use self::connector::Connector;
use self::failure::ConnectError;
pub(crate) use self::import::Import;
use self::schema::Fault;
use self::session::SessionManager;
use super::{
    Append, ClusterStore, CommitMetrics, Deletion, Heartbeat, LobbyEntry, Lock, LogStore, Occupancy, OpenError,
    OpenRooms, PresenceStore, ReadError, RemotePresence, RetentionStore, Row, SqlStore, Statement, UptimeStore,
    WriteError,
};

/// One node's handle on the database.
pub(crate) struct Postgres {
    sessions: Arc<SessionManager>,
    /// When the next share of the open rooms is polled, and how many shares have been.
    poll: Mutex<(Interval, u64)>,
    /// Set when an append fails, and cleared by a probe that can write.
    has_failed: AtomicBool,
    _session_task: AbortOnDropHandle<()>,
}

impl Postgres {
    /// Every open room is polled once in this time, in case a notification was lost.
    const POLL_PERIOD: Duration = Duration::from_secs(5);
    /// In how many shares, so that the polls do not all come at once.
    const SHARES: u32 = 25;

    /// Connects, and creates or migrates the schema as needed. From then on it reconnects by itself.
    pub(crate) async fn connect(address: &Address) -> Result<Self, OpenError> {
        let connect = async {
            let mut connector = Connector::new(address).await?;
            schema::check_settings(&mut connector).await?;
            schema::prepare(&connector.connect(|_| {}).await?.client).await?;
            SessionManager::start(connector).await.map_err(|cause| Fault::from(ConnectError::Unreachable(cause)))
        };
        let (sessions, session_task) = connect.await.map_err(|fault| OpenError::new(address, fault))?;
        let period = Self::POLL_PERIOD / Self::SHARES;
        let mut ticks = tokio::time::interval_at(tokio::time::Instant::now() + period, period);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self {
            sessions,
            poll: Mutex::new((ticks, 0)),
            has_failed: AtomicBool::new(false),
            _session_task: AbortOnDropHandle::new(tokio::spawn(session_task)),
        })
    }

    /// Joins the next batch of appends. One that writes to other tables too needs a transaction of its own.
    async fn write(&self, append: Append) -> Result<RoomId, WriteError> {
        let room = append.room;
        let writes_more =
            append.idempotency_key.is_some() || append.rematch.is_some() || !append.consequences.is_empty();
        if append.row.seq == 1 || writes_more {
            return self.announce(room, self.run(|db| log::append(db, &append)).await);
        }
        self.sessions.session()?.appends.ask(append).await?.then_some(room).ok_or(WriteError::Conflict)
    }

    /// Runs statements that are in no batch.
    async fn run<T, F>(&self, work: impl FnOnce(Client) -> F) -> Result<T, WriteError>
    where
        F: Future<Output = Result<T, tokio_postgres::Error>>,
    {
        self.sessions.session()?.pool.run(work).await
    }

    /// Has the other nodes notified of a write to a room, and turns a write that found nothing to change into a
    /// conflict.
    fn announce<T>(&self, room: RoomId, written: Result<Option<T>, WriteError>) -> Result<T, WriteError> {
        self.sessions.changed_here.add([room]);
        written?.ok_or(WriteError::Conflict)
    }
}

#[async_trait]
impl LogStore for Postgres {
    /// Writes the row, and notes a failure for the next probe.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError> {
        let written = self.write(append).await;
        if let Err(WriteError::Failed(_)) = written {
            self.has_failed.store(true, Ordering::Relaxed);
        }
        written
    }

    /// Writes in a transaction of its own, and has the other nodes notified of the rooms.
    async fn start_all(&self, statements: Vec<Statement>, first_rows: Vec<Append>) -> Result<(), WriteError> {
        let is_stored = self.run(|db| log::start_all(db, &statements, &first_rows)).await;
        self.sessions.changed_here.add(first_rows.iter().map(|first_row| first_row.room));
        is_stored?.then_some(()).ok_or(WriteError::Conflict)
    }

    /// A tail joins the next batch. A whole log may be long, and is read alone.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        let tail = match after {
            0 => self.run(|db| async move { log::tails(db, &[(room, 0)]).await }).await?.remove(0),
            _ => self.sessions.session()?.tails.ask((room, after)).await?,
        };
        tail.checked(after)
    }

    /// Reads the room's summary, and the length of its first row.
    async fn size(&self, room: RoomId) -> Result<usize, ReadError> {
        Ok(self.run(|db| log::size(db, room)).await?)
    }

    /// Looks the key up on the shared pool.
    async fn room_of_key(&self, idempotency_key: String) -> Result<Option<RoomId>, ReadError> {
        Ok(self.run(|db| async move { log::room_of_key(&db, &idempotency_key).await }).await?)
    }

    /// The figures of the batches of appends.
    fn metrics(&self) -> CommitMetrics {
        self.sessions.metrics.clone()
    }
}

#[async_trait]
impl UptimeStore for Postgres {
    /// The database's clock, as this node tracks it between readings.
    fn now(&self) -> i64 {
        self.sessions.clock.now()
    }

    /// While the database refuses moves, as on a full disk, all time is an outage, even if it takes the heartbeat.
    async fn heartbeat(&self, now: i64) -> Result<Heartbeat, WriteError> {
        let tolerance = if self.sessions.session()?.is_refused() { 0 } else { Heartbeat::OUTAGE_MS };
        self.run(|db| uptime::heartbeat(db, now, tolerance)).await
    }

    /// Reads the index of deadlines.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError> {
        Ok(self.run(|db| uptime::overdue(db, time)).await?)
    }

    /// Runs one statement on the shared pool.
    async fn clear_deadline(&self, room: RoomId, time: i64) -> Result<(), WriteError> {
        self.run(|db| uptime::clear_deadline(db, room, time)).await
    }
}

#[async_trait]
impl PresenceStore for Postgres {
    /// Writes this node's row for the room. If deleting a row fails, nobody would try again, so the node gives up its
    /// lease, which voids all its rows.
    async fn publish(&self, room: RoomId, occupancy: Occupancy, entry: Option<LobbyEntry>) -> Result<(), WriteError> {
        let session = self.sessions.session()?;
        let published = session.pool.run(|db| presence::publish(db, session.node, room, occupancy, entry)).await;
        if published.is_err() && occupancy == Occupancy::default() {
            session.ended.cancel();
        }
        self.announce(room, published.map(|is_stored| is_stored.then_some(())))
    }

    /// Joins the next batch.
    async fn remote_presence(&self, room: RoomId) -> Result<Vec<RemotePresence>, ReadError> {
        Ok(self.sessions.session()?.remote_presence.ask(room).await?)
    }

    /// Reads the index of the lobby's sections.
    async fn listings(&self, sections: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError> {
        Ok(self.run(|db| presence::listings(db, &sections, limit)).await?)
    }

    /// Takes an advisory lock, which a task holds until the returned value is dropped.
    async fn lock_pairing(&self) -> Option<Lock> {
        let (pool, (taken, lock)) = (self.sessions.session().ok()?.pool.clone(), oneshot::channel());
        tokio::spawn(async move { pool.run(|db| presence::hold_pairing(db, taken)).await });
        Some(Box::new(lock.await.ok()?))
    }
}

#[async_trait]
impl ClusterStore for Postgres {
    /// The rooms that other nodes have named, or the next share of the open ones.
    async fn changed_elsewhere(&self, open: OpenRooms<'_>) -> Vec<RoomId> {
        let (ticks, polled) = &mut *self.poll.lock().await;
        let shares = u64::from(Self::SHARES);
        tokio::select! {
            biased;
            _ = ticks.tick() => {
                *polled += 1;
                open().into_iter().filter(|room| room.bits() % shares == *polled % shares).collect()
            }
            notified = self.sessions.changed_elsewhere.take() => notified.map_or_else(open, Vec::from_iter),
        }
    }

    /// Any node may serve any room of a PostgreSQL database.
    fn has_nodes(&self) -> bool {
        true
    }

    /// Requires a lease. After an append has failed, as on a full disk, it also tries a write until one succeeds.
    async fn probe(&self) -> Result<(), WriteError> {
        self.sessions.session()?;
        if self.has_failed.load(Ordering::Relaxed) {
            self.run(log::try_writing).await?;
            self.has_failed.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    /// The token of the present lease or, between two, of the next.
    fn lease_lost(&self) -> Option<CancellationToken> {
        Some(self.sessions.lease_lost())
    }

    /// Ends the lease, but leaves the connections open for the last writes.
    async fn retire(&self) {
        self.sessions.retired.cancel();
        if let Ok(session) = self.sessions.session() {
            let node = session.node;
            _ = session.pool.run(|db| async move { lease::end(&db, node).await }).await;
        }
    }
}

#[async_trait]
impl RetentionStore for Postgres {
    /// Reads a partial index.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError> {
        Ok(self.run(|db| retention::unjoined(db, before, limit)).await?)
    }

    /// Runs one statement on the shared pool.
    async fn exempt_from_expiry(&self, room: RoomId) -> Result<(), WriteError> {
        self.run(|db| retention::exempt_from_expiry(db, room)).await
    }

    /// Deletes the room in one transaction, and has the other nodes notified.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        let deleted = self.run(|db| retention::delete(db, deletion)).await;
        self.announce(deletion.room, deleted.map(|is_deleted| is_deleted.then_some(())))
    }
}

#[async_trait]
impl SqlStore for Postgres {
    /// A long query is read on a pool of its own.
    async fn select(&self, query: Statement) -> Result<Vec<Value>, ReadError> {
        let session = self.sessions.session()?;
        let pool = if query.is_long { &session.list_pool } else { &session.pool };
        Ok(pool.run(|db| async move { sql::query(&db, &query).await }).await?)
    }

    /// Writes on the shared pool.
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError> {
        let have_held = self.run(|db| sql::transact(db, &statements)).await?;
        have_held.then_some(()).ok_or(WriteError::Conflict)
    }
}
