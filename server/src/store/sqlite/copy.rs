//! Takes rooms out of a file: all its pages for a backup, or room by room for another store.

use std::fs::File;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::{log, open};
use crate::store::columns::number;
use crate::store::{Export, OpenError, ReadError, Summary, UptimeRecord};

/// Copies one snapshot of a database, which may be in use and is not changed, to a file that does not exist yet.
///
/// The copy gets its name only once it is whole and on disk. `progress` is told the pages done, and in all.
pub(crate) fn back_up(path: &Path, copy: &Path, progress: &dyn Fn(u64, u64)) -> Result<(), OpenError> {
    const PAGES_A_STEP: i32 = 1024;
    let source = open::snapshot(path).map_err(|fault| OpenError::new(path.display(), fault))?;
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        let copy = std::path::absolute(copy)?;
        let folder = copy.parent().unwrap_or(&copy);
        if !folder.is_dir() {
            return Err("its folder does not exist".into());
        }
        let draft = tempfile::NamedTempFile::new_in(folder)?;
        let mut target = Connection::open(draft.path())?;
        target.execute_batch("PRAGMA journal_mode = OFF")?;
        let backup = Backup::new(&source, &mut target)?;
        while backup.step(PAGES_A_STEP)? != StepResult::Done {
            let pages = backup.progress();
            progress((pages.pagecount - pages.remaining) as u64, pages.pagecount as u64);
        }
        drop(backup);
        target.close().map_err(|(_, error)| error)?;
        draft.as_file().sync_all()?;
        draft.persist_noclobber(&copy).map_err(|refused| refused.error)?;
        // Only Unix can sync a folder.
        _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    };
    write().map_err(|error| {
        format!("The backup {} cannot be written ({error}). Choose another place.", copy.display()).into()
    })
}

/// All that is stored of a room.
pub(super) fn export(db: &mut Connection, summary: Summary) -> Result<Export, ReadError> {
    let rows = log::read(db, summary.room, 0)?;
    let mut claims = db.prepare_cached("SELECT key FROM claimants WHERE room = ?")?;
    let claimants = claims.query_map([number(summary.room)], |row| row.get(0))?.collect::<Result<_, _>>()?;
    let mut flag = db.prepare_cached("SELECT unjoined_at IS NOT NULL FROM rooms WHERE id = ?")?;
    let is_unjoined = flag.query_row([number(summary.room)], |row| row.get(0))?;
    Ok(Export { summary, rows, claimants, is_unjoined })
}

/// The record of outages, and a number that changes whenever any log does.
pub(super) fn uptime_and_log_end(db: &Connection) -> rusqlite::Result<(UptimeRecord, i64)> {
    db.query_row("SELECT alive_at, downtime, back_at, (SELECT coalesce(max(id), 0) FROM log) FROM uptime", [], |row| {
        Ok((UptimeRecord { alive_at: row.get(0)?, downtime: row.get(1)?, back_at: row.get(2)? }, row.get(3)?))
    })
}
