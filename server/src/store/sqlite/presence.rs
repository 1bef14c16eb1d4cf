//! The statements on who is connected. A row counts only while its process is alive.

use std::collections::HashSet;

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, params};

use super::log::{number, room_id};
use crate::store::{Card, Crowd};

/// Replaces what one process says of a room, and says whether it could: nobody can be in a room that is not stored.
pub(super) fn publish(
    db: &Connection,
    node: i64,
    room: RoomId,
    crowd: Crowd,
    card: Option<&Card>,
) -> rusqlite::Result<bool> {
    if crowd == Crowd::default() {
        return db
            .prepare_cached("DELETE FROM presence WHERE room = ? AND node = ?")?
            .execute([number(room), node])
            .map(|_| true);
    }
    let upsert = "INSERT INTO presence (room, node, first, second, watchers, shelf, listing)
                  SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM rooms WHERE id = ?1
                  ON CONFLICT DO UPDATE SET first = ?3, second = ?4, watchers = ?5, shelf = ?6, listing = ?7";
    let (shelf, listing) = card.map(|card| (&card.shelf, &card.listing)).unzip();
    let Crowd { seats: [first, second], watchers } = crowd;
    Ok(db.prepare_cached(upsert)?.execute(params![number(room), node, first, second, watchers, shelf, listing])? > 0)
}

/// Deletes the rows of every process but these.
pub(super) fn keep_only(db: &Connection, nodes: &[i64]) -> rusqlite::Result<()> {
    db.execute("DELETE FROM presence WHERE node NOT IN (SELECT value FROM json_each(?))", [json(nodes)]).map(drop)
}

/// Who is in a room through these processes.
pub(super) fn crowd(db: &Connection, nodes: &[i64], room: RoomId) -> rusqlite::Result<Crowd> {
    let query = "SELECT total(first) > 0, total(second) > 0, coalesce(sum(watchers), 0) FROM presence
                 WHERE room = ? AND node IN (SELECT value FROM json_each(?))";
    db.prepare_cached(query)?.query_row(params![number(room), json(nodes)], |row| {
        Ok(Crowd { seats: [row.get(0)?, row.get(1)?], watchers: row.get(2)? })
    })
}

/// The first listings on some shelves.
pub(super) fn shelved(db: &Connection, nodes: &[i64], shelves: &[String], limit: u32) -> rusqlite::Result<Vec<String>> {
    let query = "SELECT listing, min(rowid) AS place FROM presence INDEXED BY shelves
                 WHERE shelf IS NOT NULL AND shelf IN (SELECT value FROM json_each(?))
                   AND node IN (SELECT value FROM json_each(?))
                 GROUP BY room ORDER BY place LIMIT ?";
    db.prepare_cached(query)?.query_map(params![json(shelves), json(nodes), limit], |row| row.get(0))?.collect()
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

    /// Looks again if anybody has written, come or gone, and names the rooms that differ.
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
