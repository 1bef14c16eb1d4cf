//! Fills a SQLite database with copies of the rooms in it, far faster than they could be played.

use std::fs::File;
use std::path::Path;

use oddclusters_protocol::RoomId;
use rusqlite::Connection;

/// A database's rooms, numbered from 0: the originals, and then each set of copies in the same order.
pub(super) struct Copies {
    originals: Vec<RoomId>,
}

impl Copies {
    /// Odd, so that multiplying by it scatters numbers over the 40 bits of an ID, and never gives one twice.
    const SCATTER: u64 = 0x9e_3779_b97f;

    /// Copies the file's rooms under new IDs until it has this many. The `packs` table is not copied, so the originals
    /// must be too short to have any.
    pub(super) fn fill(file: &Path, rooms: usize) -> anyhow::Result<Self> {
        let db = Connection::open(file)?;
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -262144")?;
        let id = |row: &rusqlite::Row| Ok(RoomId::from_bits(row.get::<_, i64>(0)?.cast_unsigned()));
        let originals: Vec<RoomId> =
            db.prepare("SELECT id FROM rooms ORDER BY number")?.query_map([], id)?.collect::<Result<_, _>>()?;
        let last_row: i64 = db.query_row("SELECT max(id) FROM log", [], |row| row.get(0))?;
        // `place` is an original's number, and ?1 counts the sets.
        let number = format!("(?1 * {} + place)", originals.len());
        let new_id = format!("{number} * {} & {}", Self::SCATTER, RoomId::from_bits(u64::MAX).bits());
        let shifted = |column| format!("{column} + ?1 * {last_row}");
        let tables = [
            ("log", "room", vec![("id", shifted("id")), ("previous", shifted("previous")), ("room", new_id.clone())]),
            ("rooms", "id", vec![("number", "NULL".into()), ("head", shifted("head")), ("id", new_id.clone())]),
            ("claimants", "room", vec![("key", "lower(hex(randomblob(32)))".into()), ("room", new_id)]),
        ];
        db.execute_batch(
            "BEGIN; CREATE TEMP TABLE places AS SELECT id AS original, rank() OVER (ORDER BY number) - 1 AS place FROM rooms",
        )?;
        for (table, room, changes) in tables {
            let source = format!("SELECT {table}.*, place FROM {table} JOIN places ON original = {room} ORDER BY 1");
            db.execute_batch(&format!("CREATE TEMP TABLE first_{table} AS {source}"))?;
            let columns = Self::columns(&db, table, &changes)?;
            let mut copy = db.prepare(&format!(
                "INSERT INTO {table} SELECT {columns} FROM first_{table} WHERE {number} < {rooms}"
            ))?;
            for set in 1..rooms.div_ceil(originals.len()) as i64 {
                copy.execute([set])?;
            }
        }
        let stored: i64 = db.query_row("SELECT count(*) FROM rooms", [], |row| row.get(0))?;
        anyhow::ensure!(stored == rooms as i64, "The file has {stored} rooms in place of {rooms}.");
        db.execute_batch("COMMIT; PRAGMA journal_mode = WAL")?;
        drop(db);
        File::options().write(true).open(file)?.sync_all()?;
        Ok(Self { originals })
    }

    /// The ID of the room with this number, and the ID of the room that it was copied from.
    pub(super) fn room(&self, number: usize) -> (RoomId, RoomId) {
        let original = self.originals[number % self.originals.len()];
        let is_copy = number >= self.originals.len();
        (if is_copy { RoomId::from_bits(number as u64 * Self::SCATTER) } else { original }, original)
    }

    /// A table's columns for a `SELECT`, with some of them replaced by expressions.
    fn columns(db: &Connection, table: &str, changes: &[(&str, String)]) -> rusqlite::Result<String> {
        let query = db.prepare(&format!("SELECT * FROM {table}"))?;
        let change = |name| changes.iter().find(|(column, _)| *column == name).map_or(name, |(_, new)| new.as_str());
        Ok(query.column_names().map(change).collect::<Vec<_>>().join(", "))
    }
}
