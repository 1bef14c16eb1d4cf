//! The embedded store: one SQLite file, one thread that writes, and one connection that reads.

mod changes;
mod copy;
mod link;
mod log;
mod nodes;
mod open;
mod packs;
mod presence;
mod retention;
#[cfg(test)]
mod tests;
mod uptime;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use rusqlite::{Connection, TransactionBehavior};
use tokio::sync::Mutex;

use self::changes::Cursor;
pub(crate) use self::copy::back_up;
use self::nodes::Node;
use self::presence::Snapshot;
use self::writer::Writer;
use super::{
    Append, ClusterStore, CommitMetrics, Deletion, Export, Heartbeat, LobbyEntry, Lock, LogStore, Occupancy, OpenError,
    OpenRooms, PresenceStore, ReadError, RemotePresence, RetentionStore, Row, Summary, UptimeRecord, UptimeStore,
    WriteError,
};

/// A store in a file, which other processes may have open too.
pub(crate) struct Sqlite {
    reader: Arc<Mutex<Connection>>,
    writer: Writer,
    node: Arc<Node>,
    /// The end of the log and the presence of other processes, as they were at the last poll.
    followed: Arc<Mutex<(Cursor, Snapshot)>>,
    /// Set until the first heartbeat if no other process was alive at the start. Then even a short gap is an outage.
    is_after_outage: AtomicBool,
}

impl Sqlite {
    /// How often to look for other processes' commits.
    const POLL: Duration = Duration::from_millis(100);
    /// The same while no other process is known, so that an idle game costs next to nothing.
    const POLL_ALONE: Duration = Duration::from_millis(500);

    /// Opens the file, creating or upgrading it as needed. A file that is not ours to use is left untouched.
    pub(crate) fn open(path: &Path) -> Result<Self, OpenError> {
        let open = || -> Result<Self, open::Fault> {
            let (mut db, node) = open::prepared(path)?;
            let tidying = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
            // On a full disk the dead rows stay, which is harmless.
            _ = presence::delete_dead_nodes(&tidying, &node.others()).and_then(|()| tidying.commit());
            Ok(Self {
                reader: Arc::new(Mutex::new(open::connect(path)?)),
                followed: Arc::new(Mutex::new((Cursor::now(&db)?, Snapshot::default()))),
                writer: Writer::start(db)?,
                is_after_outage: node.others().is_empty().into(),
                node: node.into(),
            })
        };
        open().map_err(|fault| OpenError::new(path.display(), fault))
    }

    /// All that is stored of a room.
    pub(crate) async fn export(&self, summary: Summary) -> Result<Export, ReadError> {
        self.query(move |db, _| copy::export(db, summary)).await
    }

    /// The record of outages and the ID of the log's last row, or `None` if another process has the file open.
    pub(crate) async fn state_if_alone(&self) -> Result<Option<(UptimeRecord, i64)>, ReadError> {
        self.query(|db, node| node.others().is_empty().then(|| copy::uptime_and_log_end(db)).transpose()).await
    }

    /// Runs a query on the reading connection, away from the async threads. It never waits for the writer.
    async fn query<T: Send + 'static, E: Into<ReadError>>(
        &self,
        query: impl FnOnce(&mut Connection, &Node) -> Result<T, E> + Send + 'static,
    ) -> Result<T, ReadError> {
        let mut reader = Arc::clone(&self.reader).lock_owned().await;
        let node = Arc::clone(&self.node);
        let read = tokio::task::spawn_blocking(move || query(&mut reader, &node).map_err(Into::into));
        read.await.map_err(|error| ReadError::Failed(error.to_string()))?
    }
}

#[async_trait]
impl LogStore for Sqlite {
    /// Joins the writer's next batch.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError> {
        self.writer.write(move |db| log::append(db, &append)).await?.ok_or(WriteError::Conflict)
    }

    /// Follows the room's rows back from its last one.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        self.query(move |db, _| log::read(db, room, after)).await
    }

    /// Looks the key up on the reading connection.
    async fn room_of_key(&self, idempotency_key: String) -> Result<Option<RoomId>, ReadError> {
        self.query(move |db, _| log::room_of_key(db, &idempotency_key)).await
    }

    /// The figures that the writer's thread keeps.
    fn metrics(&self) -> CommitMetrics {
        self.writer.metrics.clone()
    }
}

#[async_trait]
impl UptimeStore for Sqlite {
    /// This machine's clock.
    fn now(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
    }

    /// Joins the writer's next batch.
    async fn heartbeat(&self, now: i64) -> Result<Heartbeat, WriteError> {
        let tolerance = if self.is_after_outage.load(Ordering::Relaxed) { 0 } else { Heartbeat::OUTAGE_MS };
        let node = self.node.id;
        let heartbeat = self.writer.write(move |db| uptime::heartbeat(db, node, now, tolerance)).await?;
        self.is_after_outage.store(false, Ordering::Relaxed);
        Ok(heartbeat)
    }

    /// Reads the index of deadlines.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError> {
        self.query(move |db, _| uptime::overdue(db, time)).await
    }

    /// Joins the writer's next batch.
    async fn clear_deadline(&self, room: RoomId, time: i64) -> Result<(), WriteError> {
        self.writer.write(move |db| uptime::clear_deadline(db, room, time)).await
    }
}

#[async_trait]
impl PresenceStore for Sqlite {
    /// Joins the writer's next batch.
    async fn publish(&self, room: RoomId, occupancy: Occupancy, entry: Option<LobbyEntry>) -> Result<(), WriteError> {
        let node = self.node.id;
        let is_stored =
            self.writer.write(move |db| presence::publish(db, node, room, occupancy, entry.as_ref())).await?;
        is_stored.then_some(()).ok_or(WriteError::Conflict)
    }

    /// Reads the other processes' rows, and tests their lock files to see which are alive.
    async fn remote_presence(&self, room: RoomId) -> Result<Vec<RemotePresence>, ReadError> {
        self.query(move |db, node| presence::remote_presence(db, node, room)).await
    }

    /// Reads the rows of the processes whose lock files show them to be alive.
    async fn listings(&self, sections: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError> {
        self.query(move |db, node| presence::listings(db, &node.all(), &sections, limit)).await
    }

    /// Locks a file. It polls and never blocks, since the lock's holder may be suspended.
    async fn lock_pairing(&self) -> Option<Lock> {
        const PAUSE: Duration = Duration::from_millis(5);
        for _ in 0..200 {
            if let Some(file) = self.node.try_lock_pairing() {
                return Some(Box::new(file));
            }
            tokio::time::sleep(PAUSE).await;
        }
        None
    }
}

#[async_trait]
impl ClusterStore for Sqlite {
    /// Polls, since SQLite has no way to notify. A poll that fails is made up for by the next.
    async fn changed_elsewhere(&self, _: OpenRooms<'_>) -> Vec<RoomId> {
        let is_alone = self.followed.lock().await.1.is_empty();
        tokio::time::sleep(if is_alone { Self::POLL_ALONE } else { Self::POLL }).await;
        let mut followed = Arc::clone(&self.followed).lock_owned().await;
        let node = Arc::clone(&self.node);
        let look = move |db: &mut Connection| {
            let db = db.transaction()?;
            let (cursor, snapshot) = &mut *followed;
            let (now, logged) = cursor.rooms_since(&db)?;
            let mut rooms = snapshot.advance(&db, node.others(), logged.is_some())?;
            rooms.extend(logged.into_iter().flatten());
            *cursor = now;
            Ok::<_, rusqlite::Error>(rooms)
        };
        self.writer.read(look).await.and_then(Result::ok).unwrap_or_default()
    }
}

#[async_trait]
impl RetentionStore for Sqlite {
    /// Reads a partial index.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError> {
        self.query(move |db, node| retention::unjoined(db, &node.all(), before, limit)).await
    }

    /// Joins the writer's next batch.
    async fn exempt_from_expiry(&self, room: RoomId) -> Result<(), WriteError> {
        self.writer.write(move |db| retention::exempt_from_expiry(db, room)).await
    }

    /// Joins the writer's next batch, and asks who is alive only under the write lock.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        let node = Arc::clone(&self.node);
        let is_deleted = self.writer.write(move |db| retention::delete(db, &node.all(), deletion)).await?;
        is_deleted.then_some(()).ok_or(WriteError::Conflict)
    }

    /// Reads the index of IDs.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError> {
        self.query(move |db, _| retention::summaries(db, from, limit)).await
    }

    /// Counts the rows of the table `rooms`.
    async fn count(&self) -> Result<u64, ReadError> {
        self.query(|db, _| db.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0)).map(i64::cast_unsigned))
            .await
    }
}
