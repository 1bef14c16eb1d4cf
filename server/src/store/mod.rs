//! Where the rooms' logs and the players are kept: in SQLite or in PostgreSQL. A store knows rows and their order, but not their meaning.

mod columns;
mod commit_metrics;
mod database;
mod error;
mod postgres;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod traits;
mod values;

pub(crate) use self::columns::{number as room_number, room_id};
pub(crate) use self::commit_metrics::CommitMetrics;
pub use self::database::Database;
pub use self::error::OpenError;
pub(crate) use self::error::{ReadError, WriteError};
pub(crate) use self::postgres::Import;
pub(crate) use self::sql::{Statement, portable_tables, statement};
pub(crate) use self::sqlite::{Sqlite, SqliteAdmin, back_up};
pub(crate) use self::traits::{
    Access, AdminStore, ClusterStore, Lock, LogStore, OpenRooms, PresenceStore, RetentionStore, SqlStore, Store,
    UptimeStore,
};
pub(crate) use self::values::{
    Append, Deletion, Export, Heartbeat, LobbyEntry, NodeStatus, Occupancy, RemotePresence, Row, Summary, UptimeRecord,
    days_before,
};
