//! Makes sure that the files which SQLite has open still have their names, and room to grow.
//!
//! On Unix a file can be moved or deleted while it is open. SQLite then goes on committing to it, but the next start
//! finds none of those commits.

use std::fs::Metadata;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rusqlite::Connection;

use super::fault::is_disk_full;
use crate::store::WriteError;

/// The path of a file that goes with a database, such as its `-wal`. Like SQLite, it follows symbolic links first.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut path = database.canonicalize().unwrap_or_else(|_| database.to_owned()).into_os_string();
    path.push(suffix);
    path.into()
}

/// A file, as it was when SQLite had just opened it.
struct OpenFile {
    path: PathBuf,
    identity: (u64, u64),
}

impl OpenFile {
    /// Notes which file has this name now.
    fn at(path: PathBuf) -> io::Result<Self> {
        Ok(Self { identity: identity(&path.metadata()?), path })
    }

    /// Whether its name now leads to no file, or to another. A name that cannot be looked up proves neither.
    fn is_gone(&self) -> bool {
        match self.path.metadata() {
            Ok(found) => identity(&found) != self.identity,
            Err(error) => matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory),
        }
    }
}

/// A file's device and inode. No other file can get the same while this one is open.
#[cfg(unix)]
fn identity(file: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// The same for every file, since Windows lets nobody move or delete one that SQLite has open.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> (u64, u64) {
    (0, 0)
}

/// The three files of an open database.
pub(super) struct DatabaseFiles {
    database: OpenFile,
    log: OpenFile,
    shared_memory: OpenFile,
    /// Why nothing may be written any more. A file that comes back may have been changed, so only a restart clears it.
    loss: OnceLock<WriteError>,
}

impl DatabaseFiles {
    /// Notes the files of a database that has just been opened for writing.
    pub(super) fn of(database: &Path) -> io::Result<Self> {
        let file = |suffix| OpenFile::at(beside(database, suffix));
        Ok(Self { database: file("")?, log: file("-wal")?, shared_memory: file("-shm")?, loss: OnceLock::new() })
    }

    /// Fails, from then on, once any of the files has been moved, deleted or replaced. It costs three `stat` calls.
    ///
    /// `db` is the connection that writes, outside any transaction.
    pub(super) fn require_in_place(&self, db: &Connection) -> Result<(), WriteError> {
        if let Some(loss) = self.loss.get() {
            return Err(loss.clone());
        }
        let (file, advice) = if self.database.is_gone() {
            (&self.database, "Put it back beside its -wal file, which holds the latest moves, or restore a backup.")
        } else if self.log.is_gone() {
            (&self.log, self.rescue_log(db))
        } else if self.shared_memory.is_gone() {
            (&self.shared_memory, "No move is lost.")
        } else {
            return Ok(());
        };
        tracing::error!(
            "{} was moved or deleted, so nothing more is stored until the server is restarted. {advice}",
            file.path.display()
        );
        let cause = "a file of its database was moved or deleted, and it must be restarted";
        Err(self.loss.get_or_init(|| WriteError::Failed(cause.into())).clone())
    }

    /// Copies the commits of a log that has lost its name into the database, and says how that went.
    fn rescue_log(&self, db: &Connection) -> &'static str {
        // A process that has begun another log has also changed the index by which a checkpoint would read this one.
        let has_another_log = self.log.path.metadata().is_ok_and(|log| log.len() > 0);
        let is_busy = || db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0));
        if !has_another_log && is_busy() == Ok(false) {
            "Its moves have been saved in the database."
        } else {
            "Its moves could not be saved. Run `admin check` once the server has stopped."
        }
    }

    /// Fails if the database's disk has no room for a batch of moves. It blocks.
    pub(super) fn require_space(&self) -> Result<(), WriteError> {
        const BYTES: usize = 256 * 1024;
        let folder = self.database.path.parent().unwrap_or(&self.database.path);
        match tempfile::tempfile_in(folder).and_then(|mut trial| trial.write_all(&vec![0; BYTES])) {
            Err(error) if is_disk_full(&error) => Err(WriteError::Failed("its database's disk is full".into())),
            _ => Ok(()),
        }
    }

    /// Whether [`require_in_place`](Self::require_in_place) would pass. It blocks.
    pub(super) fn are_in_place(&self) -> bool {
        self.loss.get().is_none()
            && ![&self.database, &self.log, &self.shared_memory].into_iter().any(OpenFile::is_gone)
    }
}
