//! Why a database file cannot be used.

use std::io;

use rusqlite::{ErrorCode, ffi};

/// The rest of the sentence that says why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("is not an Odd Clusters database, and was left as it is. Move it away, or choose another place.")]
    Foreign,
    #[error("was written by a newer Odd Clusters (format {0}), and was left as it is. Upgrade this program.")]
    TooNew(u32),
    #[error("must be upgraded, but an older Odd Clusters has it open. Quit that program, and start this one again.")]
    OpenInOlder,
    #[error(
        "was moved or deleted while another Odd Clusters has it open. Quit that program, and start this one again."
    )]
    GoneWhileOpen,
    #[error("is damaged ({0}). Restore it from a backup, or move it away to start afresh.")]
    Damaged(rusqlite::Error),
    #[error("cannot be written, because its disk is full. Free some space there, and try again.")]
    DiskFull,
    #[error(
        "is on a network file system ({0}), where SQLite cannot keep it whole. Move it to a local disk, or use PostgreSQL."
    )]
    OnNetwork(String),
    #[error("cannot be opened ({0}). Check its folder and permissions, or choose another place.")]
    Unusable(String),
}

impl From<rusqlite::Error> for Fault {
    /// Tells a wrong file from a broken one, and both from one that is out of reach or has no room to grow.
    fn from(error: rusqlite::Error) -> Self {
        // This is all that SQLite says when it cannot make the `-shm` file longer.
        if error.sqlite_error().is_some_and(|error| error.extended_code.get() == ffi::SQLITE_IOERR_SHMSIZE) {
            return Self::DiskFull;
        }
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => Self::Damaged(error),
            Some(_) => Self::Unusable(error.to_string()),
        }
    }
}

impl From<io::Error> for Fault {
    /// The fault lies around the file, not in it.
    fn from(error: io::Error) -> Self {
        if is_disk_full(&error) { Self::DiskFull } else { Self::Unusable(error.to_string()) }
    }
}

/// Whether an error means that the disk, or this user's share of it, has no room left.
pub(super) fn is_disk_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}
