//! The embedded store: one SQLite file, one thread that writes, and two connections that read.

mod admin;
mod backup;
mod changes;
mod clock;
mod fault;
mod files;
mod link;
mod log;
mod network;
mod nodes;
mod open;
mod packs;
mod presence;
mod reader;
mod retention;
mod schema;
mod sql;
#[cfg(test)]
mod tests;
mod uptime;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use rusqlite::{Connection, TransactionBehavior};
use serde_json::Value;
use tokio::sync::Mutex;

pub(crate) use self::admin::SqliteAdmin;
pub(crate) use self::backup::back_up;
use self::changes::Cursor;
use self::clock::Clock;
use self::fault::Fault;
use self::files::DatabaseFiles;
use self::nodes::Node;
use self::presence::Snapshot;
use self::reader::Reader;
use self::writer::Writer;
use super::{
    Append, ClusterStore, CommitMetrics, Deletion, Heartbeat, LobbyEntry, Lock, LogStore, Occupancy, OpenError,
    OpenRooms, PresenceStore, ReadError, RemotePresence, RetentionStore, Row, SqlStore, Statement, UptimeStore,
    WriteError,
};

/// A store in a file, which other processes may have open too.
pub(crate) struct Sqlite {
    reader: Reader,
    /// Runs long queries, so that no room waits behind a list of games.
    list_reader: Reader,
    writer: Writer,
    node: Arc<Node>,
    clock: Clock,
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
        Self::start(path).map_err(|fault| OpenError::new(path.display(), fault))
    }

    /// Does the same as [`open`](Self::open), but refuses a file on a network file system.
    pub(crate) fn open_on_local_disk(path: &Path) -> Result<Self, OpenError> {
        network::require_local_disk(path).map_err(|fault| OpenError::new(path.display(), fault))?;
        Self::open(path)
    }

    /// Opens the file, sets the clock by it, and clears up after the processes that have died.
    fn start(path: &Path) -> Result<Self, Fault> {
        let (mut db, node) = open::for_serving(path)?;
        let tidying = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let others = node.others();
        let skew = clock::starting_skew(&tidying, others.is_empty())?;
        // On a full disk none of this is stored. The dead rows are harmless, and a heartbeat stores the skew later.
        _ = presence::delete_dead_nodes(&tidying, &others)
            .and_then(|()| tidying.execute("UPDATE uptime SET skew = ?1 WHERE skew <> ?1", [skew]))
            .and_then(|_| tidying.commit());
        Ok(Self {
            reader: Reader::new(open::connect(path)?),
            list_reader: Reader::new(open::connect(path)?),
            followed: Arc::new(Mutex::new((Cursor::now(&db)?, Snapshot::default()))),
            writer: Writer::start(db, DatabaseFiles::of(path)?)?,
            node: node.into(),
            clock: Clock::new(clock::machine_time, skew),
            is_after_outage: others.is_empty().into(),
        })
    }

    /// Runs a query on the reading connection, and gives it the means to tell which processes are alive.
    async fn query<T: Send + 'static, E: Into<ReadError>>(
        &self,
        query: impl FnOnce(&mut Connection, &Node) -> Result<T, E> + Send + 'static,
    ) -> Result<T, ReadError> {
        let node = Arc::clone(&self.node);
        self.reader.query(move |db| query(db, &node)).await
    }
}

#[async_trait]
impl LogStore for Sqlite {
    /// Joins the writer's next batch.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError> {
        self.writer.write(move |db| log::append(db, &append)).await?.ok_or(WriteError::Conflict)
    }

    /// Joins the writer's next batch.
    async fn start_all(&self, statements: Vec<Statement>, first_rows: Vec<Append>) -> Result<(), WriteError> {
        let is_stored = self.writer.write(move |db| log::start_all(db, &statements, &first_rows)).await?;
        is_stored.then_some(()).ok_or(WriteError::Conflict)
    }

    /// Follows the room's rows back from its last one.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        self.query(move |db, _| log::read(db, room, after)).await
    }

    /// Reads the room's summary, and the length of its first row.
    async fn size(&self, room: RoomId) -> Result<usize, ReadError> {
        self.query(move |db, _| log::size(db, room)).await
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
    /// This machine's clock, less its steps back.
    fn now(&self) -> i64 {
        self.clock.now()
    }

    /// Joins the writer's next batch, in which the processes also agree on the clock's skew.
    async fn heartbeat(&self, now: i64) -> Result<Heartbeat, WriteError> {
        let tolerance = if self.is_after_outage.load(Ordering::Relaxed) { 0 } else { Heartbeat::OUTAGE_MS };
        let node = self.node.id;
        let skew = self.clock.measure_skew();
        let write =
            move |db: &Connection| Ok((uptime::heartbeat(db, node, now, tolerance)?, uptime::share_skew(db, skew)?));
        let (heartbeat, shared_skew) = self.writer.write(write).await?;
        self.clock.raise_skew(shared_skew);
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

    /// Looks at the files and their disk. Only if they are out of place, or the last commit failed, does it commit.
    async fn probe(&self) -> Result<(), WriteError> {
        let files = Arc::clone(&self.writer.files);
        let look = tokio::task::spawn_blocking(move || files.require_space().map(|()| files.are_in_place()));
        let are_in_place = look.await.map_err(|error| WriteError::Failed(error.to_string()))??;
        if are_in_place && !self.writer.has_failed() { Ok(()) } else { self.writer.write(schema::mark_as_ours).await }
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
}

#[async_trait]
impl SqlStore for Sqlite {
    /// A long query is read on a connection of its own.
    async fn select(&self, query: Statement) -> Result<Vec<Value>, ReadError> {
        let reader = if query.is_long { &self.list_reader } else { &self.reader };
        reader.query(move |db| sql::query(db, &query)).await
    }

    /// Joins the writer's next batch.
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError> {
        self.writer.write(move |db| sql::transact(db, &statements)).await?.then_some(()).ok_or(WriteError::Conflict)
    }
}
