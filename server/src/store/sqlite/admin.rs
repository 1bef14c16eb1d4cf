//! A SQLite file as an operator's jobs open it. Their statements work on every version, so it is never migrated.

use std::path::Path;

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use rusqlite::Connection;

use super::fault::Fault;
use super::files::DatabaseFiles;
use super::nodes::NodeFolder;
use super::reader::Reader;
use super::schema::Format;
use super::writer::Writer;
use super::{clock, log, network, open, retention};
use crate::store::columns::number;
use crate::store::{Access, AdminStore, Deletion, OpenError, ReadError, Row, Summary, UptimeRecord, WriteError};

/// A file that may be served meanwhile. This process does not count as one of its nodes.
pub(crate) struct SqliteAdmin {
    reader: Reader,
    /// It is there only for [`Access::Delete`].
    writer: Option<Writer>,
    nodes: NodeFolder,
    /// See [`clock`].
    skew: i64,
}

impl SqliteAdmin {
    /// Opens a file that exists.
    pub(crate) fn open(path: &Path, access: Access) -> Result<Self, OpenError> {
        const FIRST_WITH_SKEW: u32 = 3;
        let open = || -> Result<Self, Fault> {
            let (reader, version) = open::for_reading(path)?;
            if version > Format::VERSION && access != Access::Read {
                return Err(Fault::TooNew(version));
            }
            let skew = if version >= FIRST_WITH_SKEW { clock::starting_skew(&reader, true)? } else { 0 };
            let writer = if access == Access::Delete { Some(start_writer(path)?) } else { None };
            Ok(Self { reader: Reader::new(reader), writer, nodes: NodeFolder::of(path), skew })
        };
        open().map_err(|fault| OpenError::new(path.display(), fault))
    }

    /// The idempotency keys that lead to a room.
    pub(crate) async fn claimants(&self, room: RoomId) -> Result<Vec<String>, ReadError> {
        let read = move |db: &mut Connection| -> rusqlite::Result<_> {
            let mut claims = db.prepare_cached("SELECT key FROM claimants WHERE room = ?")?;
            claims.query_map([number(room)], |row| row.get(0))?.collect()
        };
        self.reader.query(read).await
    }

    /// The record of outages and a number that changes whenever any log does, or `None` if a server has the file open.
    pub(crate) async fn state_if_unused(&self) -> Result<Option<(UptimeRecord, i64)>, ReadError> {
        const STATE: &str = "SELECT alive_at, downtime, back_at, (SELECT coalesce(max(id), 0) FROM log) FROM uptime";
        if !self.nodes.living().is_empty() {
            return Ok(None);
        }
        let state = |row: &rusqlite::Row| {
            Ok(Some((UptimeRecord { alive_at: row.get(0)?, downtime: row.get(1)?, back_at: row.get(2)? }, row.get(3)?)))
        };
        self.reader.query(move |db| db.query_row(STATE, [], state)).await
    }
}

/// Opens the file for writing, on a thread of its own.
fn start_writer(path: &Path) -> Result<Writer, Fault> {
    network::require_local_disk(path)?;
    let connection = open::for_writing(path)?;
    Writer::start(connection, DatabaseFiles::of(path)?)
}

#[async_trait]
impl AdminStore for SqliteAdmin {
    /// The machine's clock, with the skew that a server would start with.
    async fn now(&self) -> Result<i64, ReadError> {
        Ok(clock::machine_time() + self.skew)
    }

    /// Counts the rows of the table `rooms`.
    async fn count(&self) -> Result<u64, ReadError> {
        let count = |db: &mut Connection| db.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0));
        self.reader.query(count).await.map(i64::cast_unsigned)
    }

    /// Reads the index of IDs.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError> {
        self.reader.query(move |db| retention::summaries(db, from, limit)).await
    }

    /// Follows the room's rows back from its last one.
    async fn log(&self, room: RoomId) -> Result<Vec<Row>, ReadError> {
        self.reader.query(move |db| log::read(db, room, 0)).await
    }

    /// Reads the rows of the processes whose lock files show them to be alive.
    async fn is_open(&self, room: RoomId) -> Result<bool, ReadError> {
        let nodes = self.nodes.clone();
        self.reader.query(move |db| retention::is_open(db, &nodes.living(), room)).await
    }

    /// Joins the writer's next batch, and asks who is alive only under the write lock.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        let writer = self.writer.as_ref().ok_or_else(|| WriteError::Failed("it was opened only for reading".into()))?;
        let nodes = self.nodes.clone();
        let is_deleted = writer.write(move |db| retention::delete(db, &nodes.living(), deletion)).await?;
        is_deleted.then_some(()).ok_or(WriteError::Conflict)
    }
}
