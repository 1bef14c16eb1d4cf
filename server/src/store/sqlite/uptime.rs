//! The statements on time: when a process was last alive, and which rooms have deadlines.

use oddclusters_protocol::RoomId;
use rusqlite::Connection;

use crate::store::Heartbeat;
use crate::store::columns::{number, room_id};

/// Notes that a process is alive. The time since the last note is an outage if it is longer than `tolerance`.
pub(super) fn heartbeat(db: &Connection, node: i64, now: i64, tolerance: i64) -> rusqlite::Result<Heartbeat> {
    let outage =
        "UPDATE uptime SET downtime = downtime + ?1 - alive_at, back_at = ?1 WHERE ?1 - alive_at > ?2 AND alive_at > 0";
    db.prepare_cached(outage)?.execute([now, tolerance])?;
    // A note that was held up on its way must not open a gap behind another process's later one.
    db.prepare_cached("UPDATE uptime SET alive_at = max(alive_at, ?)")?.execute([now])?;
    db.prepare_cached("INSERT OR REPLACE INTO nodes (id, alive_at) VALUES (?, ?)")?.execute([node, now])?;
    let query = "SELECT downtime, back_at, (SELECT min(deadline) FROM rooms WHERE deadline IS NOT NULL) FROM uptime";
    db.prepare_cached(query)?
        .query_row([], |row| Ok(Heartbeat { downtime: row.get(0)?, back_at: row.get(1)?, next_deadline: row.get(2)? }))
}

/// Stores a process's skew unless a greater one is stored, and returns the greater.
pub(super) fn share_skew(db: &Connection, skew: i64) -> rusqlite::Result<i64> {
    db.prepare_cached("UPDATE uptime SET skew = ?1 WHERE skew < ?1")?.execute([skew])?;
    db.prepare_cached("SELECT skew FROM uptime")?.query_row([], |row| row.get(0))
}

/// The rooms whose deadlines come before this time, the earliest first.
pub(super) fn overdue(db: &Connection, time: i64) -> rusqlite::Result<Vec<RoomId>> {
    let mut query = db.prepare_cached("SELECT id FROM rooms WHERE deadline < ? ORDER BY deadline")?;
    query.query_map([time], |row| row.get(0).map(room_id))?.collect()
}

/// Takes a room out of the index of deadlines, if its own is before this time.
pub(super) fn clear_deadline(db: &Connection, room: RoomId, time: i64) -> rusqlite::Result<()> {
    let update = "UPDATE rooms SET deadline = NULL WHERE id = ? AND deadline < ?";
    db.prepare_cached(update)?.execute([number(room), time]).map(drop)
}
