//! The statements that write and read logs. `001.sql` explains the tables.

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, OptionalExtension, params};

use super::packs::Pack;
use crate::store::columns::{number, room_id, status_code};
use crate::store::{Append, ReadError, Row};

/// Adds a row, or finds the room that its claimant has already. `None`, with nothing written, for a conflict.
pub(super) fn append(db: &Connection, append: &Append) -> rusqlite::Result<Option<RoomId>> {
    if let Some(earlier) = append.claimant.as_ref().map(|claimant| room_of(db, claimant)).transpose()?.flatten() {
        return Ok(Some(earlier));
    }
    let Some(end) = end_before(db, append)? else { return Ok(None) };
    if let Some(sequel) = &append.sequel {
        let Some(start) = end_before(db, sequel)? else { return Ok(None) };
        write(db, sequel, start)?;
    }
    write(db, append, end)?;
    Ok(Some(append.room))
}

/// The room that a claimant was given.
pub(super) fn room_of(db: &Connection, claimant: &str) -> rusqlite::Result<Option<RoomId>> {
    let mut query = db.prepare_cached("SELECT room FROM claimants WHERE key = ?")?;
    query.query_row([claimant], |row| row.get(0).map(room_id)).optional()
}

/// Where a log ends.
#[derive(Clone, Copy)]
enum End {
    /// It has no row yet.
    Start,
    After {
        summary: i64,
        head: i64,
    },
}

/// The end of a room's log, if this row is the one that follows it.
fn end_before(db: &Connection, append: &Append) -> rusqlite::Result<Option<End>> {
    let mut query = db.prepare_cached("SELECT seq, number, head FROM rooms WHERE id = ?")?;
    let found = query.query_row([number(append.room)], |row| {
        Ok((row.get(0)?, End::After { summary: row.get(1)?, head: row.get(2)? }))
    });
    let (last, end): (i64, End) = found.optional()?.unwrap_or((0, End::Start));
    Ok((last + 1 == append.row.seq.cast_signed()).then_some(end))
}

/// Writes a row at the end of its log, its room's summary, and the pack that the row completes.
fn write(db: &Connection, append: &Append, end: End) -> rusqlite::Result<()> {
    let Append { room, row: Row { seq, at, entries }, status, deadline, claimant, .. } = append;
    let (id, seq) = (number(*room), seq.cast_signed());
    let previous = if let End::After { head, .. } = end { Some(head) } else { None };
    let mut insert = db.prepare_cached("INSERT INTO log (room, seq, previous, at, entries) VALUES (?, ?, ?, ?, ?)")?;
    let head = insert.insert(params![id, seq, previous, at, entries])?;
    let link = Link { id: Some(head), room: id, seq: append.row.seq };
    if Pack::ends_at(link, 0) {
        Pack::write(db, link)?;
    }
    let status = status_code(*status);
    match end {
        End::Start => db
            .prepare_cached("INSERT INTO rooms (id, seq, head, status, deadline, active_at) VALUES (?, ?, ?, ?, ?, ?)")?
            .execute(params![id, seq, head, status, deadline, at])?,
        End::After { summary, .. } => db
            .prepare_cached(
                "UPDATE rooms SET seq = ?, head = ?, status = ?, deadline = ?, active_at = ? WHERE number = ?",
            )?
            .execute(params![seq, head, status, deadline, at, summary])?,
    };
    if let Some(claimant) = claimant {
        db.prepare_cached("INSERT INTO claimants (key, room) VALUES (?, ?)")?.execute(params![claimant, id])?;
    }
    Ok(())
}

/// Walks a room's chain back from its head, in one snapshot. A link to the wrong room or row breaks it.
pub(super) fn read(db: &mut Connection, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
    let db = db.transaction()?;
    let mut summary = db.prepare_cached("SELECT seq, head FROM rooms WHERE id = ?")?;
    let (last, head): (i64, Option<i64>) =
        summary.query_row([number(room)], |row| row.try_into()).optional()?.unwrap_or_default();
    if head.is_none() && after > 0 {
        return Err(ReadError::Gone);
    }
    let (mut link, mut rows) = (Link { id: head, room: number(room), seq: last.cast_unsigned() }, Vec::new());
    while link.seq > after {
        if Pack::ends_at(link, after)
            && let Some(pack) = Pack::read(&db, link)?
        {
            rows.extend(pack.rows);
            link = pack.before;
        } else {
            let (row, before) = link.follow(&db)?.ok_or(ReadError::Broken(link.seq))?;
            rows.push(row);
            link = before;
        }
    }
    rows.reverse();
    Ok(rows)
}

/// Where a row is said to be, and which row it must be.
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

impl From<rusqlite::Error> for ReadError {
    /// Keeps SQLite's words for the log.
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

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
