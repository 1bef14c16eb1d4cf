//! The table `log` has no index. Each row holds a link to its room's previous row, and a log is read by following those.

use rusqlite::{Connection, OptionalExtension, params};

use crate::store::Row;

/// A pointer to a row of the table `log`, with the room and the `seq` that the row must turn out to have.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) id: Option<i64>,
    pub(super) room: i64,
    pub(super) seq: u64,
}

impl Link {
    /// The row and the link to the one before it, unless the chain is broken here.
    pub(super) fn follow(self, db: &Connection) -> rusqlite::Result<Option<(Row, Self)>> {
        let mut query =
            db.prepare_cached("SELECT at, entries, previous FROM log WHERE id = ? AND room = ? AND seq = ?")?;
        let found = query.query_row(params![self.id, self.room, self.seq.cast_signed()], |row| {
            let before = Self { id: row.get(2)?, seq: self.seq - 1, ..self };
            Ok((Row { seq: self.seq, at: row.get(0)?, entries: row.get(1)? }, before))
        });
        found.optional()
    }
}
