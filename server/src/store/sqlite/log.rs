//! The statements that write and read logs. `001.sql` explains the tables.

use oddclusters_protocol::{RoomId, Status};
use rusqlite::{Connection, OptionalExtension, params};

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

/// Writes a row at the end of its log, and its room's summary.
fn write(db: &Connection, append: &Append, end: End) -> rusqlite::Result<()> {
    let Append { room, row: Row { seq, at, entries }, status, deadline, claimant, .. } = append;
    let (id, seq) = (number(*room), seq.cast_signed());
    let previous = if let End::After { head, .. } = end { Some(head) } else { None };
    let mut insert = db.prepare_cached("INSERT INTO log (room, seq, previous, at, entries) VALUES (?, ?, ?, ?, ?)")?;
    let head = insert.insert(params![id, seq, previous, at, entries])?;
    let status = match status {
        Status::Waiting => 0,
        Status::Playing => 1,
        _ => 2,
    };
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
    let (last, head): (i64, i64) =
        summary.query_row([number(room)], |row| row.try_into()).optional()?.unwrap_or_default();
    let mut chain = db.prepare_cached(
        "WITH RECURSIVE chain AS (
             SELECT seq, previous, at, entries FROM log WHERE id = ?1 AND room = ?2 AND seq = ?3 AND seq > ?4
             UNION ALL
             SELECT log.seq, log.previous, log.at, log.entries FROM chain JOIN log ON log.id = chain.previous
             WHERE log.room = ?2 AND log.seq = chain.seq - 1 AND log.seq > ?4
         ) SELECT at, entries FROM chain",
    )?;
    let mut links = chain.query([head, number(room), last, after.cast_signed()])?;
    let mut rows = Vec::new();
    for seq in (after + 1..=last.cast_unsigned()).rev() {
        let link = links.next()?.ok_or(ReadError::Broken(seq))?;
        rows.push(Row { seq, at: link.get(0)?, entries: link.get(1)? });
    }
    rows.reverse();
    Ok(rows)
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

/// A room's ID as the tables hold it.
pub(super) fn number(room: RoomId) -> i64 {
    room.bits().cast_signed()
}

/// The inverse of [`number`].
pub(super) fn room_id(number: i64) -> RoomId {
    RoomId::from_bits(number.cast_unsigned())
}
