//! Where the rooms' logs are kept. A store knows rows and their order, and nothing of what they mean.

mod columns;
mod database;
mod error;
mod meter;
mod postgres;
mod sqlite;
#[cfg(test)]
mod tests;
mod values;

use std::time::{SystemTime, UNIX_EPOCH};

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use tokio_util::sync::CancellationToken;

pub use self::database::Database;
pub use self::error::OpenError;
pub(crate) use self::error::{ReadError, WriteError};
pub(crate) use self::meter::CommitMeter;
pub(crate) use self::postgres::Postgres;
pub(crate) use self::sqlite::{Sqlite, back_up};
pub(crate) use self::values::{Append, Card, Crowd, Deletion, Export, Life, Pulse, Row, Sighting, Summary, Uptime};

/// Lists the rooms that this process has in memory.
pub(crate) type OpenRooms<'a> = &'a (dyn Fn() -> Vec<RoomId> + Sync);

/// Held until it is dropped.
pub(crate) type Lock = Box<dyn Send>;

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
    async fn changed_elsewhere(&self, open: OpenRooms<'_>) -> Vec<RoomId>;

    /// Notes that this process is alive. A gap in which none was is added to the downtime.
    async fn pulse(&self, now: i64) -> Result<Pulse, WriteError>;

    /// The rooms whose deadlines come before this time.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError>;

    /// Says who is in a room through this process, and where the lobby lists it. That lasts as long as the process.
    ///
    /// Somebody in a room that is not stored is a conflict.
    async fn publish(&self, room: RoomId, crowd: Crowd, card: Option<Card>) -> Result<(), WriteError>;

    /// Who is in a room through each other process, and who was when one died.
    async fn sightings(&self, room: RoomId) -> Result<Vec<Sighting>, ReadError>;

    /// The listings on these shelves, the longest there first.
    async fn shelved(&self, shelves: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError>;

    /// Keeps other processes from pairing strangers. `None` if the lock cannot be had within a second.
    async fn lock_pairing(&self) -> Option<Lock>;

    /// Some rooms that nobody may ever have joined, that nobody has open, and that last changed before this time.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError>;

    /// Keeps a room out of [`unjoined`](Self::unjoined), and forgets its deadline if that is before this time.
    async fn set_aside(&self, room: RoomId, time: i64) -> Result<(), WriteError>;

    /// Deletes a room's log and all that points to it. If the deletion's terms do not hold, that is a conflict.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError>;

    /// The summaries of the rooms from this ID on, in order.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError>;

    /// How many rooms there are.
    async fn count(&self) -> Result<u64, ReadError>;

    /// The figures of its commits.
    fn meter(&self) -> CommitMeter;

    /// The time that all of its processes share, in milliseconds since 1970.
    fn now(&self) -> i64 {
        SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
    }

    /// Whether its processes stand in for each other, so that each must watch the clocks that the others start.
    fn has_nodes(&self) -> bool {
        false
    }

    /// Whether it is worth asking anything.
    fn is_reachable(&self) -> bool {
        true
    }

    /// Cancelled when this process loses touch with the store, and all that it has published ceases to count.
    fn tenure(&self) -> CancellationToken {
        CancellationToken::new()
    }

    /// Has the other processes count this one as dead from now on.
    async fn retire(&self) {}
}

/// Counts back from a time of the store's.
pub(crate) fn days_before(time: i64, days: u32) -> i64 {
    const DAY_MS: i64 = 86_400_000;
    time - i64::from(days) * DAY_MS
}
