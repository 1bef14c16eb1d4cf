//! The statements that write and read logs. The `.sql` files explain the tables.

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, OptionalExtension, params};

use super::link::Link;
use super::packs::Pack;
use super::sql;
use crate::store::columns::{number, room_id, status_code};
use crate::store::{Append, ReadError, Row, Statement};

/// Adds a row, or finds the room that its idempotency key has already. `None`, with nothing written, for a conflict.
pub(super) fn append(db: &Connection, append: &Append) -> rusqlite::Result<Option<RoomId>> {
    if let Some(key) = &append.idempotency_key
        && let Some(earlier) = room_of_key(db, key)?
    {
        return Ok(Some(earlier));
    }
    let Some(end) = end_before(db, append)? else { return Ok(None) };
    if let Some(rematch) = &append.rematch {
        let Some(start) = end_before(db, rematch)? else { return Ok(None) };
        write(db, rematch, start)?;
    }
    write(db, append, end)?;
    Ok(Some(append.room))
}

/// Runs statements and starts logs, and says whether that was done. If not, nothing is written.
pub(super) fn start_all(db: &Connection, statements: &[Statement], first_rows: &[Append]) -> rusqlite::Result<bool> {
    sql::all_or_nothing(db, || {
        let mut is_done = sql::execute(db, statements)?;
        for first_row in first_rows {
            is_done = is_done && append(db, first_row)?.is_some();
        }
        Ok(is_done)
    })
}

/// The room that an idempotency key was given.
pub(super) fn room_of_key(db: &Connection, idempotency_key: &str) -> rusqlite::Result<Option<RoomId>> {
    let mut query = db.prepare_cached("SELECT room FROM claimants WHERE key = ?")?;
    query.query_row([idempotency_key], |row| row.get(0).map(room_id)).optional()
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

/// Writes a row at the end of its log, its room's summary, the pack that the row completes, and its consequences.
fn write(db: &Connection, append: &Append, end: End) -> rusqlite::Result<()> {
    let Append { room, row: Row { seq, at, entries }, status, deadline, idempotency_key, snapshot, .. } = append;
    let id = number(*room);
    let seq = seq.cast_signed();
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
            .prepare_cached(
                "INSERT INTO rooms (id, seq, head, status, deadline, active_at, unjoined_at, snapshot)
                 VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            )?
            .execute(params![id, seq, head, status, deadline, at, append.unjoined_at(), snapshot])?,
        End::After { summary, .. } => db
            .prepare_cached(
                "UPDATE rooms SET seq = ?, head = ?, status = ?, deadline = ?, active_at = ?, unjoined_at = ?, snapshot = ?
                 WHERE number = ?",
            )?
            .execute(params![seq, head, status, deadline, at, append.unjoined_at(), snapshot, summary])?,
    };
    if let Some(idempotency_key) = idempotency_key {
        db.prepare_cached("INSERT INTO claimants (key, room) VALUES (?, ?)")?.execute(params![idempotency_key, id])?;
    }
    sql::execute(db, &append.consequences).map(drop)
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
    let mut link = Link { id: head, room: number(room), seq: last.cast_unsigned() };
    let mut rows = Vec::new();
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

/// Estimates a log's size from its number of rows and the size of its first. A long chain is not followed that far.
pub(super) fn size(db: &Connection, room: RoomId) -> rusqlite::Result<usize> {
    const SIZE: &str = "
        WITH RECURSIVE chain (id, seq) AS (
            SELECT head, seq FROM rooms WHERE id = ?1 AND seq <= 512
            UNION ALL SELECT previous, chain.seq - 1 FROM chain JOIN log USING (id) WHERE chain.seq > 1
        )
        SELECT seq * ?2 + coalesce((SELECT octet_length(entries) FROM chain JOIN log USING (id) WHERE chain.seq = 1), 0)
        FROM rooms WHERE id = ?1";
    let size = db.prepare_cached(SIZE)?.query_row([number(room), Row::USUAL_BYTES as i64], |row| row.get::<_, i64>(0));
    Ok(size.optional()?.unwrap_or(0) as usize)
}

impl From<rusqlite::Error> for ReadError {
    /// Keeps SQLite's words for the log.
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
