//! Copies of long runs of one room's rows, so that a long log is read in a few lookups wherever its rows lie.
//!
//! A pack is derived from the log, and one that is missing or does not add up is passed over for the rows themselves.

use rusqlite::{Connection, OptionalExtension, params};

use super::link::Link;
use crate::store::Row;

/// A run of rows that ends at a multiple of [`ROWS`](Self::ROWS).
pub(super) struct Pack {
    /// The latest first.
    pub(super) rows: Vec<Row>,
    /// The row before the run.
    pub(super) before: Link,
}

impl Pack {
    /// The length of a run. An ordinary game is shorter, and so is never packed.
    pub(super) const ROWS: u64 = 256;

    /// Whether a run ends at this row, with all of it after `after`.
    pub(super) fn ends_at(link: Link, after: u64) -> bool {
        link.seq.is_multiple_of(Self::ROWS) && link.seq >= after + Self::ROWS
    }

    /// Copies the run that ends at this row, unless its chain is broken.
    pub(super) fn write(db: &Connection, last: Link) -> rusqlite::Result<()> {
        let mut link = last;
        let mut bytes = Vec::new();
        for _ in 0..Self::ROWS {
            let Some((row, before)) = link.follow(db)? else { return Ok(()) };
            bytes.extend(row.at.to_le_bytes());
            bytes.extend((row.entries.len() as u32).to_le_bytes());
            bytes.extend(row.entries.as_bytes());
            link = before;
        }
        db.prepare_cached("INSERT OR REPLACE INTO packs (id, room, seq, previous, run) VALUES (?, ?, ?, ?, ?)")?
            .execute(params![last.id, last.room, last.seq.cast_signed(), link.id, bytes])
            .map(drop)
    }

    /// The run that ends at this row, if there is a sound copy of it.
    pub(super) fn read(db: &Connection, last: Link) -> rusqlite::Result<Option<Self>> {
        let mut query = db.prepare_cached("SELECT previous, run FROM packs WHERE id = ? AND room = ? AND seq = ?")?;
        let found = query.query_row(params![last.id, last.room, last.seq.cast_signed()], |pack| {
            let before = Link { id: pack.get(0)?, seq: last.seq - Self::ROWS, ..last };
            let rows = pack.get_ref(1)?.as_blob().ok().and_then(|bytes| Self::unpack(bytes, last.seq));
            Ok(rows.map(|rows| Self { rows, before }))
        });
        Ok(found.optional()?.flatten())
    }

    /// The rows in a pack's bytes, if those are exactly a run.
    fn unpack(mut bytes: &[u8], last: u64) -> Option<Vec<Row>> {
        let mut rows = Vec::with_capacity(Self::ROWS as usize);
        for back in 0..Self::ROWS {
            let (at, rest) = bytes.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            let (text, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            rows.push(Row {
                seq: last - back,
                at: i64::from_le_bytes(*at),
                entries: str::from_utf8(text).ok()?.into(),
            });
            bytes = rest;
        }
        bytes.is_empty().then_some(rows)
    }
}
