//! The jobs of a store, one trait each. Several server processes, called nodes, may share one store.

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::commit_metrics::CommitMetrics;
use super::error::{ReadError, WriteError};
use super::sql::Statement;
use super::values::{Append, Deletion, Heartbeat, LobbyEntry, Occupancy, RemotePresence, Row, Summary};

/// A store that does every job of a server. Each of its users holds only the traits that it needs.
pub(crate) trait Store:
    LogStore + UptimeStore + PresenceStore + ClusterStore + RetentionStore + SqlStore
{
}

impl<S: LogStore + UptimeStore + PresenceStore + ClusterStore + RetentionStore + SqlStore> Store for S {}

/// Keeps a durable log for each room.
#[async_trait]
pub(crate) trait LogStore: Send + Sync {
    /// Adds a row if it is the next of its room, and returns the room once the row is on disk. Row 1 starts a log.
    ///
    /// If the append's idempotency key has a room already, nothing is written and that room is returned.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError>;

    /// Runs statements of portable SQL and starts several logs, in one transaction. It is a conflict, and nothing is stored,
    /// if a statement's condition fails or a room's ID is taken.
    async fn start_all(&self, statements: Vec<Statement>, first_rows: Vec<Append>) -> Result<(), WriteError>;

    /// A room's rows after this `seq`, in order. An unknown room gives no rows if `after` is 0, and otherwise `Gone`.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError>;

    /// Roughly how many bytes a room's log has, found without reading it. An unknown room has none.
    async fn size(&self, room: RoomId) -> Result<usize, ReadError>;

    /// The room of the earlier append that had this idempotency key, if there was one.
    async fn room_of_key(&self, idempotency_key: String) -> Result<Option<RoomId>, ReadError>;

    /// The durations and sizes of this process's commits.
    fn metrics(&self) -> CommitMetrics;
}

/// Keeps the time that all nodes share, the record of outages, and an index of the rooms' deadlines.
#[async_trait]
pub(crate) trait UptimeStore: Send + Sync {
    /// The time, in milliseconds since 1970. It neither runs backwards nor stands still when a machine's clock is set
    /// back, even across a restart, and is ahead of that clock from then on.
    fn now(&self) -> i64;

    /// Records that this node is alive. A gap in which no node did so is added to the total downtime.
    async fn heartbeat(&self, now: i64) -> Result<Heartbeat, WriteError>;

    /// The rooms whose deadlines come before this time, the earliest first.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError>;

    /// Takes a room out of the index of deadlines, if its deadline comes before this time.
    async fn clear_deadline(&self, room: RoomId, time: i64) -> Result<(), WriteError>;
}

/// Held until it is dropped.
pub(crate) type Lock = Box<dyn Send>;

/// Keeps who is connected to each room, and the lobby. What a node says here counts only while it is alive.
#[async_trait]
pub(crate) trait PresenceStore: Send + Sync {
    /// Says who is connected to a room through this node, and how the lobby lists the room.
    ///
    /// It is a conflict if somebody is connected to a room that is not stored.
    async fn publish(&self, room: RoomId, occupancy: Occupancy, entry: Option<LobbyEntry>) -> Result<(), WriteError>;

    /// Who is connected to a room through each other node, or was when that node died.
    async fn remote_presence(&self, room: RoomId) -> Result<Vec<RemotePresence>, ReadError>;

    /// The listings in these sections of the lobby, as JSON, the oldest first.
    async fn listings(&self, sections: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError>;

    /// Keeps other nodes from pairing strangers. `None` if the lock cannot be had within a second.
    async fn lock_pairing(&self) -> Option<Lock>;
}

/// Lists the rooms that this node has in memory.
pub(crate) type OpenRooms<'a> = &'a (dyn Fn() -> Vec<RoomId> + Sync);

/// Connects a node to the others: what they have changed, and whether this one still counts as alive.
#[async_trait]
pub(crate) trait ClusterStore: Send + Sync {
    /// Waits a while, and names the rooms whose logs or presence other nodes may have changed since the last call.
    async fn changed_elsewhere(&self, open: OpenRooms<'_>) -> Vec<RoomId>;

    /// Whether nodes stand in for each other, so that each must watch the clocks that the others start.
    fn has_nodes(&self) -> bool {
        false
    }

    /// Fails if this node could not store a move now. It needs no move to notice that the store has recovered.
    async fn probe(&self) -> Result<(), WriteError>;

    /// A token that is cancelled when this node loses touch with the store, and the others count it as dead.
    /// `None` for a store that has no leases.
    fn lease_lost(&self) -> Option<CancellationToken> {
        None
    }

    /// Has the other nodes count this one as dead from now on.
    async fn retire(&self) {}
}

/// Finds the rooms that may expire, and deletes them.
#[async_trait]
pub(crate) trait RetentionStore: Send + Sync {
    /// The oldest rooms whose summaries say that they are unjoined, that nobody has open, and that last changed before
    /// this time.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError>;

    /// Keeps a room out of [`unjoined`](Self::unjoined), until its next row says otherwise.
    async fn exempt_from_expiry(&self, room: RoomId) -> Result<(), WriteError>;

    /// Deletes a room's log and all that points to it. If the deletion's conditions do not hold, that is a conflict.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError>;
}

/// Runs [portable SQL](super::sql), so that the players' tables need only one implementation.
#[async_trait]
pub(crate) trait SqlStore: Send + Sync {
    /// The rows of a query, each as an array of its columns.
    async fn select(&self, query: Statement) -> Result<Vec<Value>, ReadError>;

    /// Runs statements in one transaction, and returns once it is on disk. If the condition of one fails, nothing is
    /// stored, and that is a conflict.
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError>;
}

/// What an operator's job is going to do with a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    /// Reads its rooms, so it may be read-only.
    Read,
    /// Reads all of it. A newer format is refused, since it may hold more than this version would copy.
    Copy,
    /// Deletes rooms, or changes players. A newer format is refused, since more may refer to them than this version knows.
    Write,
}

/// Serves an operator's jobs. It is no node, and it leaves the database in the format that it has. A transaction of
/// portable SQL needs [`Access::Write`].
#[async_trait]
pub(crate) trait AdminStore: SqlStore {
    /// Whether the format is recent enough to have the players' tables, and snapshots.
    fn has_players(&self) -> bool;

    /// The time that the nodes share, in milliseconds since 1970.
    async fn now(&self) -> Result<i64, ReadError>;

    /// How many rooms there are.
    async fn count(&self) -> Result<u64, ReadError>;

    /// The summaries of the rooms from this ID on, in order.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError>;

    /// All of a room's rows, in order. An unknown room has none.
    async fn log(&self, room: RoomId) -> Result<Vec<Row>, ReadError>;

    /// Whether anybody is connected to a room.
    async fn is_open(&self, room: RoomId) -> Result<bool, ReadError>;

    /// Does what [`RetentionStore::delete`] does. It needs [`Access::Write`].
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError>;
}
