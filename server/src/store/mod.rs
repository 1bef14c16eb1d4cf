//! Where the rooms' logs are kept. A store knows rows and their order, and nothing of what they mean.

mod meter;
mod sqlite;

use async_trait::async_trait;
use oddclusters_protocol::{RoomId, Status};

pub(crate) use self::meter::CommitMeter;
pub use self::sqlite::OpenError;
pub(crate) use self::sqlite::Sqlite;

/// A durable log for each room, which several processes may share, and what those processes tell each other.
#[async_trait]
pub(crate) trait Store: Send + Sync {
    /// Adds a row if it is the next of its room, and returns the room once the row is on disk. Row 1 starts a log.
    ///
    /// If the row's claimant has a room already, nothing is written and that room is returned.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError>;

    /// A room's rows after this `seq`, in order. An unknown room has none from its start, and is `Gone` after any row.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError>;

    /// The room that an append gave to this claimant.
    async fn room_of(&self, claimant: String) -> Result<Option<RoomId>, ReadError>;

    /// Waits a while, and names the rooms whose logs or crowds other processes may have changed since the last call.
    async fn changed_elsewhere(&self) -> Vec<RoomId>;

    /// Notes that this process is alive. A gap in which none was is added to the downtime.
    async fn pulse(&self, now: i64) -> Result<Pulse, WriteError>;

    /// The rooms whose deadlines come before this time.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError>;

    /// Says who is in a room through this process, and where the lobby lists it. That lasts as long as the process.
    ///
    /// Somebody in a room that is not stored is a conflict.
    async fn publish(&self, room: RoomId, crowd: Crowd, card: Option<Card>) -> Result<(), WriteError>;

    /// Who is in a room through other processes.
    async fn crowd_elsewhere(&self, room: RoomId) -> Result<Crowd, ReadError>;

    /// The listings on these shelves, the longest there first.
    async fn shelved(&self, shelves: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError>;

    /// Some rooms that nobody may ever have joined, that nobody has open, and that last changed before this time.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError>;

    /// Keeps a room out of [`unjoined`](Self::unjoined), and forgets its deadline if that is before this time.
    async fn set_aside(&self, room: RoomId, time: i64) -> Result<(), WriteError>;

    /// Deletes a room's log and all that points to it. If the deletion's terms do not hold, that is a conflict.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError>;

    /// The figures of its commits.
    fn meter(&self) -> CommitMeter;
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
    pub(crate) deadline: Option<i64>,
    /// The key of somebody who gets a seat without having named a room, so that asking again finds it.
    pub(crate) claimant: Option<String>,
    /// The first row of a rematch. Both rows are written, or neither.
    pub(crate) sequel: Option<Box<Append>>,
}

impl Append {
    /// A row with no deadline, claimant or sequel.
    pub(crate) fn new(room: RoomId, row: Row, status: Status) -> Self {
        Self { room, row, status, deadline: None, claimant: None, sequel: None }
    }
}

/// A room to delete, unless it has changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deletion {
    pub(crate) room: RoomId,
    /// The row that must be its last.
    pub(crate) seq: u64,
    /// Whether it goes although somebody is connected to it.
    pub(crate) even_if_open: bool,
}

/// What the store knows of time. All of it is in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pulse {
    /// The total length of all outages.
    pub(crate) downtime: i64,
    /// When the last one ended.
    pub(crate) back_at: i64,
    /// The earliest deadline of any room.
    pub(crate) next_deadline: Option<i64>,
}

impl Pulse {
    /// A longer gap between pulses is an outage.
    pub(crate) const OUTAGE_MS: i64 = 3_000;
}

/// The sockets in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crowd {
    /// Whether each seat is open on any.
    pub(crate) seats: [bool; 2],
    pub(crate) watchers: u32,
}

/// A room's entry in the lobby.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) shelf: String,
    pub(crate) listing: String,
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
    /// The room has been deleted.
    #[error("the room has been deleted")]
    Gone,
}
