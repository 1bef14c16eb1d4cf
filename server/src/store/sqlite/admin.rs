//! A SQLite file as an operator's jobs open it. Their statements work on every version, so it is never migrated.

use std::path::Path;

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use rusqlite::Connection;
use serde_json::Value;

use super::fault::Fault;
use super::files::DatabaseFiles;
use super::nodes::NodeFolder;
use super::reader::Reader;
use super::schema::Format;
use super::writer::Writer;
use super::{clock, log, network, open, retention, sql};
use crate::store::columns::number;
use crate::store::{
    Access, AdminStore, Deletion, OpenError, ReadError, Row, SqlStore, Statement, Summary, UptimeRecord, WriteError,
};

/// A file that may be served meanwhile. This process does not count as one of its nodes.
pub(crate) struct SqliteAdmin {
    reader: Reader,
    /// It is there only for [`Access::Write`].
    writer: Option<Writer>,
    nodes: NodeFolder,
    /// See [`clock`].
    skew: i64,
    version: u32,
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
            let writer = if access == Access::Write { Some(start_writer(path)?) } else { None };
            Ok(Self { reader: Reader::new(reader), writer, nodes: NodeFolder::of(path), skew, version })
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

    /// Some rows of a table, each as an object, with its `rowid`. They are those that follow the `rowid` given.
    pub(crate) async fn table_rows(&self, table: &str, after: i64) -> Result<Vec<(i64, Value)>, ReadError> {
        const PAGE: u32 = 5_000;
        let query = format!("SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {PAGE}");
        let read = move |db: &mut Connection| -> rusqlite::Result<_> {
            let mut query = db.prepare_cached(&query)?;
            let columns: Vec<String> = query.column_names().skip(1).map(String::from).collect();
            let numbered = |row: &rusqlite::Row| {
                let field = |(index, name): (usize, &String)| Ok((name.clone(), sql::value(row.get_ref(index)?)));
                Ok((row.get(0)?, (1..).zip(&columns).map(field).collect::<rusqlite::Result<Value>>()?))
            };
            query.query_map([after], numbered)?.collect()
        };
        self.reader.query(read).await
    }

    /// The record of outages and a number that changes with every commit, or `None` if a server has the file open.
    pub(crate) async fn state_if_unused(&self) -> Result<Option<(UptimeRecord, i64)>, ReadError> {
        const STATE: &str = "SELECT alive_at, downtime, back_at, data_version FROM uptime, pragma_data_version";
        if !self.nodes.living().is_empty() {
            return Ok(None);
        }
        let state = |row: &rusqlite::Row| {
            Ok(Some((UptimeRecord { alive_at: row.get(0)?, downtime: row.get(1)?, back_at: row.get(2)? }, row.get(3)?)))
        };
        self.reader.query(move |db| db.query_row(STATE, [], state)).await
    }

    /// The writer, if the file was opened for writing.
    fn writer(&self) -> Result<&Writer, WriteError> {
        self.writer.as_ref().ok_or_else(|| WriteError::Failed("it was opened only for reading".into()))
    }
}

/// Opens the file for writing, on a thread of its own.
fn start_writer(path: &Path) -> Result<Writer, Fault> {
    network::require_local_disk(path)?;
    let connection = open::for_writing(path)?;
    Writer::start(connection, DatabaseFiles::of(path)?)
}

#[async_trait]
impl SqlStore for SqliteAdmin {
    /// Reads on the one reading connection.
    async fn select(&self, query: Statement) -> Result<Vec<Value>, ReadError> {
        self.reader.query(move |db| sql::query(db, &query)).await
    }

    /// Joins the writer's next batch.
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError> {
        self.writer()?.write(move |db| sql::transact(db, &statements)).await?.then_some(()).ok_or(WriteError::Conflict)
    }
}

#[async_trait]
impl AdminStore for SqliteAdmin {
    /// Goes by the version that the file had when it was opened.
    fn has_players(&self) -> bool {
        const FIRST_WITH_PLAYERS: u32 = 4;
        self.version >= FIRST_WITH_PLAYERS
    }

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
        let nodes = self.nodes.clone();
        let is_deleted = self.writer()?.write(move |db| retention::delete(db, &nodes.living(), deletion)).await?;
        is_deleted.then_some(()).ok_or(WriteError::Conflict)
    }
}
