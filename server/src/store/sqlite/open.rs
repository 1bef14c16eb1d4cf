//! Opens the database file, to read it as it is or to write it durably. A file that is refused is left untouched.

use std::path::Path;
use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::fault::Fault;
use super::files::beside;
use super::network;
use super::nodes::{Node, NodeFolder};
use super::schema::{migrate, version};

/// A connection that has not yet read or written anything.
pub(super) fn connect(path: &Path) -> Result<Connection, Fault> {
    /// How long to wait for another process's lock.
    const LOCK_TIMEOUT: Duration = Duration::from_secs(5);
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be taken for `:memory:` or a `file:` URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.busy_timeout(LOCK_TIMEOUT)?;
    Ok(connection)
}

/// A connection that changes nothing, to a file of any version that this program can read, and that version.
///
/// To read along with a server, SQLite needs its `-wal` and `-shm` files. Where it cannot or should not make them, as
/// beside a read-only backup or on a full disk, the file is read without them, unless a `-wal` holds some of its data.
pub(super) fn for_reading(path: &Path) -> Result<(Connection, u32), Fault> {
    let log_length = beside(path, "-wal").metadata().map(|log| log.len()).ok();
    let is_whole = log_length.unwrap_or(0) == 0;
    let with_locks = || {
        network::require_local_disk(path)?;
        let connection = connect(path)?;
        if log_length.is_none() {
            // The two files would be made read-only like the database, and could not be removed again.
            require_writable(&connection)?;
        }
        // A checkpoint would rewrite the file. With nothing in the log, it only removes the two files.
        connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, !is_whole)?;
        connection.pragma_update(None, "query_only", true)?;
        with_version(connection)
    };
    match with_locks() {
        Err(fault @ (Fault::Unusable(_) | Fault::DiskFull | Fault::OnNetwork(_))) if is_whole => {
            with_version(immutable(path).ok_or(fault)?)
        }
        opened => opened,
    }
}

/// A connection that reads the file alone and takes no lock, if the file can be read at all.
fn immutable(path: &Path) -> Option<Connection> {
    let path = path.canonicalize().ok()?;
    let uri = format!("file:{}?immutable=1", percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC));
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    Connection::open_with_flags(uri, flags).ok()
}

/// Pairs a connection with its file's version. An empty file is not ours.
fn with_version(mut connection: Connection) -> Result<(Connection, u32), Fault> {
    let version = version(&*connection.transaction()?)?;
    if version == 0 { Err(Fault::Foreign) } else { Ok((connection, version)) }
}

/// A connection on which every commit is synced. It does not migrate the file.
pub(super) fn for_writing(path: &Path) -> Result<Connection, Fault> {
    let mut connection = connect(path)?;
    require_writable(&connection)?;
    // Closing would otherwise checkpoint, and so rewrite, a file that is about to be refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    version(&*connection.transaction()?)?;
    // SQLite takes a file of one byte for an empty database.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Fault::Foreign);
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection
        .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216")?;
    enter_wal_mode(&connection)?;
    // A process that was killed between a write and its sync left a commit that is readable but not yet on disk.
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
    Ok(connection)
}

/// A connection [for writing](for_writing) to a file that has been created or migrated, and this process's lock file.
pub(super) fn for_serving(path: &Path) -> Result<(Connection, Node), Fault> {
    // A new file would take over the `-wal` and the `-shm` that the other process still uses for the former one.
    if !NodeFolder::of(path).living().is_empty() && !path.exists() {
        return Err(Fault::GoneWhileOpen);
    }
    let mut connection = for_writing(path)?;
    // Under the write lock, no process can come in between the look at the others and the migration.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let node = Node::register(path)?;
    migrate(&transaction, &node)?;
    transaction.commit()?;
    Ok((connection, node))
}

/// Fails if SQLite could open the file only for reading.
fn require_writable(connection: &Connection) -> Result<(), Fault> {
    if connection.is_readonly(rusqlite::MAIN_DB)? { Err(Fault::Unusable("it is read-only".into())) } else { Ok(()) }
}

/// Turns the write-ahead log on. When two processes do this at once, SQLite says "busy" without waiting.
fn enter_wal_mode(connection: &Connection) -> Result<(), Fault> {
    const PATIENCE: Duration = Duration::from_secs(5);
    let deadline = Instant::now() + PATIENCE;
    loop {
        match connection.query_row("PRAGMA journal_mode = WAL", [], |row| row.get::<_, String>(0)) {
            Ok(mode) if mode == "wal" => return Ok(()),
            Ok(_) => return Err(Fault::Unusable("its file system has no write-ahead log".into())),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(5));
            }
            Err(error) => return Err(error.into()),
        }
    }
}
