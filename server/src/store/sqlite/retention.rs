//! The statements that find rooms to delete, and delete them.

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, OptionalExtension, params};

use super::presence::json;
use crate::store::columns::{number, room_id, status_of};
use crate::store::{Deletion, Summary};

/// The first rooms of the index of unjoined ones, but for those that are open in one of these processes.
pub(super) fn unjoined(db: &Connection, nodes: &[i64], before: i64, limit: u32) -> rusqlite::Result<Vec<RoomId>> {
    let query = "SELECT id FROM rooms INDEXED BY unjoined
                 WHERE unjoined_at < ?
                   AND NOT EXISTS (SELECT 1 FROM presence WHERE room = rooms.id AND node IN (SELECT value FROM json_each(?)))
                 ORDER BY unjoined_at LIMIT ?";
    db.prepare(query)?.query_map(params![before, json(nodes), limit], |row| row.get(0).map(room_id))?.collect()
}

/// The summaries from this ID on, in order.
pub(super) fn summaries(db: &Connection, from: RoomId, limit: u32) -> rusqlite::Result<Vec<Summary>> {
    let query = "SELECT id, seq, status, deadline, active_at FROM rooms WHERE id >= ? ORDER BY id LIMIT ?";
    let summary = |row: &rusqlite::Row| {
        let (room, seq, status) = (room_id(row.get(0)?), row.get::<_, i64>(1)?.cast_unsigned(), status_of(row.get(2)?));
        Ok(Summary { room, seq, status, deadline: row.get(3)?, active_at: row.get(4)? })
    };
    db.prepare_cached(query)?.query_map(params![number(from), limit], summary)?.collect()
}

/// Takes a room out of the index of unjoined ones.
pub(super) fn exempt_from_expiry(db: &Connection, room: RoomId) -> rusqlite::Result<()> {
    db.prepare_cached("UPDATE rooms SET unjoined_at = NULL WHERE id = ?")?.execute([number(room)]).map(drop)
}

/// Whether anybody is connected to a room through one of these processes.
pub(super) fn is_open(db: &Connection, nodes: &[i64], room: RoomId) -> rusqlite::Result<bool> {
    let query = "SELECT 1 FROM presence WHERE room = ? AND node IN (SELECT value FROM json_each(?))";
    db.prepare_cached(query)?.exists(params![number(room), json(nodes)])
}

/// Deletes all that there is of a room, if the deletion's terms hold. `nodes` are the processes that are alive.
pub(super) fn delete(db: &Connection, nodes: &[i64], deletion: Deletion) -> rusqlite::Result<bool> {
    let (room, seq) = (number(deletion.room), deletion.seq.cast_signed());
    let query = "SELECT head, (SELECT max(id) FROM log) FROM rooms WHERE id = ? AND seq = ?";
    let found = db.prepare_cached(query)?.query_row([room, seq], |row| row.try_into());
    let Some((head, last_row)): Option<(i64, Option<i64>)> = found.optional()? else { return Ok(false) };
    let is_open = is_open(db, nodes, deletion.room)?;
    if is_open && !deletion.even_if_open {
        return Ok(false);
    }
    let was_whole = delete_chain(db, room, head, seq)?;
    if !was_whole {
        db.execute("DELETE FROM log WHERE room = ?", [room])?;
        db.execute("DELETE FROM packs WHERE room = ?", [room])?;
    }
    for delete in [
        "DELETE FROM rooms WHERE id = ?",
        "DELETE FROM claimants WHERE room = ?",
        "DELETE FROM presence WHERE room = ?",
    ] {
        db.prepare_cached(delete)?.execute([room])?;
    }
    // An operator may delete from a file whose format is too old to have players.
    if db.table_exists(None, "player_games")? {
        db.prepare_cached("DELETE FROM player_games WHERE room = ?")?.execute([room])?;
    }
    // Other processes follow the log by its ids. This row tells them, and keeps SQLite from using the last id again.
    if is_open || !was_whole || last_row == Some(head) {
        db.prepare_cached("INSERT INTO log (id, room, seq, at, entries) VALUES (?, ?, 0, 0, '')")?
            .execute([last_row.unwrap_or(head) + 1, room])?;
    }
    Ok(true)
}

/// Deletes rows and their packs from a log's head backwards, and says whether that reached its start.
fn delete_chain(db: &Connection, room: i64, head: i64, last: i64) -> rusqlite::Result<bool> {
    let mut row = db.prepare_cached("DELETE FROM log WHERE id = ? AND room = ? AND seq = ? RETURNING previous")?;
    let mut pack = db.prepare_cached("DELETE FROM packs WHERE id = ?")?;
    let mut id = Some(head);
    for seq in (1..=last).rev() {
        let Some(previous) = row.query_row(params![id, room, seq], |row| row.get(0)).optional()? else {
            return Ok(false);
        };
        pack.execute([id])?;
        id = previous;
    }
    Ok(true)
}
