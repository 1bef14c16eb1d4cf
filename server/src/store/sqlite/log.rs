//! The statements that write and read logs. `001.sql` explains the tables.

use oddclusters_protocol::{RoomId, Status};
use rusqlite::{Connection, OptionalExtension, params};

use crate::store::{Append, ReadError, Row};

/// Starts a log, or finds the one that this creator started. `None` if the ID is taken.
pub(super) fn create(db: &Connection, creator: &str, first: &Append) -> rusqlite::Result<Option<RoomId>> {
    let mut earlier = db.prepare_cached("SELECT room FROM creators WHERE key = ?")?;
    if let Some(room) = earlier.query_row([creator], |row| row.get(0)).optional()? {
        return Ok(Some(room_id(room)));
    }
    let room = number(first.room);
    let claim = "INSERT INTO rooms (id, seq, head, status, active_at) VALUES (?, 0, 0, 0, 0) ON CONFLICT DO NOTHING";
    if db.prepare_cached(claim)?.execute([room])? == 0 {
        return Ok(None);
    }
    db.prepare_cached("INSERT INTO creators (key, room) VALUES (?, ?)")?.execute(params![creator, room])?;
    append(db, first)
}

/// Adds a row. `None` if it does not follow its room's last.
pub(super) fn append(db: &Connection, append: &Append) -> rusqlite::Result<Option<RoomId>> {
    let Append { room, row: Row { seq, at, entries }, status } = append;
    let (id, seq) = (number(*room), seq.cast_signed());
    let mut last = db.prepare_cached("SELECT number, nullif(head, 0) FROM rooms WHERE id = ? AND seq = ?")?;
    let Some((number, previous)) =
        last.query_row([id, seq - 1], |row| <(i64, Option<i64>)>::try_from(row)).optional()?
    else {
        return Ok(None);
    };
    let mut insert = db.prepare_cached("INSERT INTO log (room, seq, previous, at, entries) VALUES (?, ?, ?, ?, ?)")?;
    let head = insert.insert(params![id, seq, previous, at, entries])?;
    let status = match status {
        Status::Waiting => 0,
        Status::Playing => 1,
        _ => 2,
    };
    db.prepare_cached("UPDATE rooms SET seq = ?, head = ?, status = ?, active_at = ? WHERE number = ?")?
        .execute([seq, head, status, *at, number])?;
    Ok(Some(*room))
}

/// Walks a room's chain back from its head, in one snapshot, and checks every link.
pub(super) fn read(db: &mut Connection, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
    let db = db.transaction()?;
    let mut summary = db.prepare_cached("SELECT seq, head FROM rooms WHERE id = ?")?;
    let (last, mut next): (i64, Option<i64>) =
        summary.query_row([number(room)], |row| row.try_into()).optional()?.unwrap_or_default();
    let mut link = db.prepare_cached("SELECT previous, at, entries FROM log WHERE id = ? AND room = ? AND seq = ?")?;
    let mut rows = Vec::new();
    for seq in (after + 1..=last.cast_unsigned()).rev() {
        let found = link.query_row(params![next, number(room), seq.cast_signed()], |row| row.try_into()).optional()?;
        let (previous, at, entries) = found.ok_or(ReadError::Broken(seq))?;
        rows.push(Row { seq, at, entries });
        next = previous;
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

    /// Moves to the end of the log. If others have written, names the rooms of the rows that it passed.
    pub(super) fn advance(&mut self, db: &mut Connection) -> rusqlite::Result<Vec<RoomId>> {
        let db = db.transaction()?;
        let now = Self::now(&db)?;
        let mut rooms = Vec::new();
        if now.data_version != self.data_version {
            let mut passed = db.prepare_cached("SELECT DISTINCT room FROM log WHERE id > ?")?;
            rooms = passed.query_map([self.last_row], |row| row.get(0).map(room_id))?.collect::<Result<_, _>>()?;
        }
        *self = now;
        Ok(rooms)
    }
}

/// A room's ID as the tables hold it.
fn number(room: RoomId) -> i64 {
    room.bits().cast_signed()
}

/// The inverse of [`number`].
fn room_id(number: i64) -> RoomId {
    RoomId::from_bits(number.cast_unsigned())
}
