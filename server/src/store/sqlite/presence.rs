//! The statements on who is connected. A row counts only while its process is alive.

use std::collections::HashSet;

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, params};

use super::nodes::Node;
use crate::store::columns::{number, room_id};
use crate::store::{Heartbeat, LobbyEntry, NodeStatus, Occupancy, RemotePresence};

/// Replaces what one process says of a room, and says whether it could: nobody can be in a room that is not stored.
pub(super) fn publish(
    db: &Connection,
    node: i64,
    room: RoomId,
    occupancy: Occupancy,
    entry: Option<&LobbyEntry>,
) -> rusqlite::Result<bool> {
    if occupancy == Occupancy::default() {
        return db
            .prepare_cached("DELETE FROM presence WHERE room = ? AND node = ?")?
            .execute([number(room), node])
            .map(|_| true);
    }
    let upsert = "INSERT INTO presence (room, node, first, second, watchers, shelf, listing)
                  SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM rooms WHERE id = ?1
                  ON CONFLICT DO UPDATE SET first = ?3, second = ?4, watchers = ?5, shelf = ?6, listing = ?7";
    let (section, listing) = entry.map(|entry| (&entry.section, &entry.listing)).unzip();
    let Occupancy { seats: [first, second], watchers } = occupancy;
    Ok(db.prepare_cached(upsert)?.execute(params![number(room), node, first, second, watchers, section, listing])? > 0)
}

/// Deletes the rows of dead processes. While others serve, those of the last hour stay, since they earn refunds.
pub(super) fn delete_dead_nodes(db: &Connection, others: &[i64]) -> rusqlite::Result<()> {
    let nodes = "DELETE FROM nodes WHERE id NOT IN (SELECT value FROM json_each(?1))
                 AND (?1 = '[]' OR alive_at < (SELECT alive_at FROM uptime) - 3600000)";
    let presence = "DELETE FROM presence WHERE node NOT IN (SELECT value FROM json_each(?) UNION SELECT id FROM nodes)";
    [nodes, presence].into_iter().try_for_each(|delete| db.execute(delete, [json(others)]).map(drop))
}

/// Who is connected to a room through each other process. A dead process's lock is gone at once, so it is taken to have
/// died within one interval of its last heartbeat.
pub(super) fn remote_presence(db: &Connection, node: &Node, room: RoomId) -> rusqlite::Result<Vec<RemotePresence>> {
    let query = "SELECT node, first, second, watchers, coalesce(alive_at, 0) FROM presence LEFT JOIN nodes ON id = node
                 WHERE room = ? AND node <> ?";
    let remote = |row: &rusqlite::Row| {
        let (occupancy, last_alive_at) =
            (Occupancy { seats: [row.get(1)?, row.get(2)?], watchers: row.get(3)? }, row.get(4)?);
        let status = match node.is_alive(row.get(0)?) {
            true => NodeStatus::Alive { last_alive_at: i64::MAX },
            false => NodeStatus::Dead { last_alive_at, detected_at: last_alive_at + Heartbeat::INTERVAL_MS },
        };
        Ok(RemotePresence { occupancy, status })
    };
    db.prepare_cached(query)?.query_map([number(room), node.id], remote)?.collect()
}

/// The first listings on some sections of the lobby.
pub(super) fn listings(
    db: &Connection,
    nodes: &[i64],
    sections: &[String],
    limit: u32,
) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT listing, min(rowid) AS place FROM presence INDEXED BY shelves
                 WHERE shelf IS NOT NULL AND shelf IN (SELECT value FROM json_each(?))
                   AND node IN (SELECT value FROM json_each(?))
                 GROUP BY room ORDER BY place LIMIT ?";
    db.prepare_cached(query)?.query_map(params![json(sections), json(nodes), limit], |row| row.get(0))?.collect()
}

/// What other processes said when they were last looked at.
#[derive(Default)]
pub(super) struct Snapshot {
    nodes: Vec<i64>,
    rows: HashSet<(i64, i64, bool, bool, u32)>,
}

impl Snapshot {
    /// Whether no other process was alive.
    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Reads the other processes' presence again if any has written, started or ended, and names the rooms in which it
    /// differs.
    pub(super) fn advance(
        &mut self,
        db: &Connection,
        nodes: Vec<i64>,
        is_written: bool,
    ) -> rusqlite::Result<Vec<RoomId>> {
        if !is_written && nodes == self.nodes {
            return Ok(Vec::new());
        }
        let query =
            "SELECT room, node, first, second, watchers FROM presence WHERE node IN (SELECT value FROM json_each(?))";
        let rows =
            db.prepare_cached(query)?.query_map([json(&nodes)], |row| row.try_into())?.collect::<Result<_, _>>()?;
        let changed = self.rows.symmetric_difference(&rows).map(|row| room_id(row.0)).collect();
        *self = Self { nodes, rows };
        Ok(changed)
    }
}

/// A list as a parameter for `json_each`.
pub(super) fn json(list: &[impl serde::Serialize]) -> String {
    serde_json::to_string(list).expect("a list is valid JSON")
}
