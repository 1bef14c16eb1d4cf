//! Copies all of a file's pages to a backup.

use std::fs::File;
use std::path::Path;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};

use super::fault::Fault;
use super::{open, schema};
use crate::store::OpenError;

/// Copies one snapshot of a database, which may be in use and is not changed, to a file that does not exist yet.
///
/// The copy gets its name only once it is whole and on disk. `progress` is told the pages done, and in all.
pub(crate) fn back_up(path: &Path, copy: &Path, progress: &dyn Fn(u64, u64)) -> Result<(), OpenError> {
    const PAGES_A_STEP: i32 = 1024;
    let source = snapshot(path).map_err(|fault| OpenError::new(path.display(), fault))?;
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

/// A connection that sees the database as it is now, whatever is written later.
fn snapshot(path: &Path) -> Result<Connection, Fault> {
    let (connection, _) = open::for_reading(path)?;
    connection.execute_batch("BEGIN")?;
    // A transaction gets its snapshot from its first read.
    schema::version(&connection)?;
    Ok(connection)
}
