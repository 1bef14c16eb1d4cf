//! Where the rooms' logs are kept. A store knows rows and their order, and nothing of what they mean.

mod sqlite;

use async_trait::async_trait;
use oddclusters_protocol::{RoomId, Status};

pub use self::sqlite::OpenError;
pub(crate) use self::sqlite::Sqlite;

/// A durable log for each room, which several processes may share.
#[async_trait]
pub(crate) trait Store: Send + Sync {
    /// Starts a log, and returns its room once it is on disk. A creator who has a room gets that one instead.
    ///
    /// Fails with [`WriteError::Conflict`] if the ID is taken.
    async fn create(&self, creator: String, first: Append) -> Result<RoomId, WriteError>;

    /// Adds a row if it is the next of its room, and returns once it is on disk.
    async fn append(&self, append: Append) -> Result<(), WriteError>;

    /// A room's rows after this `seq`, in order. An unknown room has none.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError>;

    /// Waits a while, and names the rooms that other processes may have changed since the last call.
    async fn changed_elsewhere(&self) -> Vec<RoomId>;
}

/// One decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Its place in the room's log, from 1.
    pub(crate) seq: u64,
    /// When it was made, in milliseconds since 1970.
    pub(crate) at: i64,
    pub(crate) entries: String,
}

/// A row to write, and what it makes of its room.
#[derive(Clone, Debug)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) row: Row,
    pub(crate) status: Status,
}

/// Why a row is not known to be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WriteError {
    /// Somebody else wrote that row first.
    #[error("the row exists")]
    Conflict,
    /// Nothing was stored.
    #[error("{0}")]
    Failed(String),
    /// The row may be stored, or may not.
    #[error("{0}, so the commit is in doubt")]
    InDoubt(String),
}

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    /// The store did not answer. It may later.
    #[error("{0}")]
    Failed(String),
    /// The rows are not all there.
    #[error("row {0} of the log is missing or damaged")]
    Broken(u64),
}
