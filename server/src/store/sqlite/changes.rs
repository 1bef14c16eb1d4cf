//! Finds the rooms whose logs other processes have added to.

use oddclusters_protocol::RoomId;
use rusqlite::Connection;

use crate::store::columns::room_id;

/// How far one connection has followed the other connections' commits.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// Changes when, and only when, another connection commits.
    data_version: i64,
    last_row: i64,
}

impl Cursor {
    /// The present end of the log.
    pub(super) fn now(db: &Connection) -> rusqlite::Result<Self> {
        let query = "SELECT data_version, (SELECT coalesce(max(id), 0) FROM log) FROM pragma_data_version";
        db.prepare_cached(query)?.query_row([], |row| Ok(Self { data_version: row.get(0)?, last_row: row.get(1)? }))
    }

    /// The present end and, if others have written at all, the rooms of the rows up to it. Call it in a transaction.
    pub(super) fn rooms_since(self, db: &Connection) -> rusqlite::Result<(Self, Option<Vec<RoomId>>)> {
        let now = Self::now(db)?;
        if now.data_version == self.data_version {
            return Ok((now, None));
        }
        let mut passed = db.prepare_cached("SELECT DISTINCT room FROM log WHERE id > ?")?;
        Ok((now, Some(passed.query_map([self.last_row], |row| row.get(0).map(room_id))?.collect::<Result<_, _>>()?)))
    }
}
