//! Opens the database file: checks that it is ours, sets it up for durability, and migrates it.

use std::path::Path;
use std::time::{Duration, Instant};

use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags, Transaction, TransactionBehavior};

use super::nodes::Node;

/// The rest of the sentence that says why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("is not an Odd Clusters database, and was left as it is. Move it away, or choose another place.")]
    Foreign,
    #[error("was written by a newer Odd Clusters (format {0}), and was left as it is. Upgrade this program.")]
    TooNew(u32),
    #[error("must be upgraded, but an older Odd Clusters has it open. Quit that program, and start this one again.")]
    OpenInOlder,
    #[error("is damaged ({0}). Restore it from a backup, or move it away to start afresh.")]
    Damaged(rusqlite::Error),
    #[error("cannot be opened for writing ({0}). Check its folder and permissions, or choose another place.")]
    Unusable(String),
}

impl From<rusqlite::Error> for Fault {
    /// Tells a wrong file from a broken one, and both from one that is out of reach.
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::Unknown) | None => Self::Damaged(error),
            Some(_) => Self::Unusable(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Fault {
    /// The fault lies around the file, not in it.
    fn from(error: std::io::Error) -> Self {
        Self::Unusable(error.to_string())
    }
}

/// The file format.
struct Format;

impl Format {
    /// "OddC", in the file's header.
    const APPLICATION_ID: i32 = 0x4f64_6443;
    /// The script at index N takes version N to version N + 1. Released scripts never change.
    const MIGRATIONS: &[&str] = &[include_str!("001.sql"), include_str!("002.sql"), include_str!("003.sql")];
    /// How long to wait for another process's lock.
    const TIMEOUT: Duration = Duration::from_secs(5);
}

/// A connection that has not yet read or written anything.
pub(super) fn connect(path: &Path) -> Result<Connection, Fault> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    // An absolute path cannot be taken for `:memory:` or a `file:` URI.
    let connection = Connection::open_with_flags(std::path::absolute(path)?, flags)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.busy_timeout(Format::TIMEOUT)?;
    Ok(connection)
}

/// A connection that sees the database as it is now, whatever is written later, and that does not upgrade it.
pub(super) fn snapshot(path: &Path) -> Result<Connection, Fault> {
    let connection = connect(path)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    connection.execute_batch("BEGIN")?;
    if version(&connection)? == 0 { Err(Fault::Foreign) } else { Ok(connection) }
}

/// A connection to a database of the current version, on which every commit is synced, and this process's lock file.
pub(super) fn prepared(path: &Path) -> Result<(Connection, Node), Fault> {
    let mut connection = connect(path)?;
    // Closing would otherwise checkpoint, and so rewrite, a file that is about to be refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    version(&*connection.transaction()?)?;
    // SQLite takes a file of one byte for an empty database.
    if path.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(Fault::Foreign);
    }
    if connection.is_readonly(rusqlite::MAIN_DB)? {
        return Err(Fault::Unusable("it is read-only".into()));
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    connection
        .execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 16777216")?;
    enter_wal_mode(&connection)?;
    // A process that was killed between a write and its sync left a commit that is readable but not yet on disk.
    connection.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))?;
    // Under the write lock, no process can come in between the look at the others and the migration.
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let node = Node::register(path)?;
    migrate(&transaction, &node)?;
    transaction.commit()?;
    Ok((connection, node))
}

/// The file's version, 0 for an empty one, if this program may use it.
fn version(connection: &Connection) -> Result<usize, Fault> {
    let application: i32 = connection.pragma_query_value(None, "application_id", |row| row.get(0))?;
    let is_empty = connection.query_row("SELECT count(*) = 0 FROM sqlite_schema", [], |row| row.get(0))?;
    if application == 0 && is_empty {
        return Ok(0);
    }
    if application != Format::APPLICATION_ID {
        return Err(Fault::Foreign);
    }
    let (version, oldest_reader): (u32, u32) =
        connection.query_row("SELECT version, oldest_reader FROM format", [], |row| row.try_into())?;
    if oldest_reader as usize > Format::MIGRATIONS.len() {
        return Err(Fault::TooNew(version));
    }
    Ok(version as usize)
}

/// Turns the write-ahead log on. When two processes do this at once, SQLite says "busy" without waiting.
fn enter_wal_mode(connection: &Connection) -> Result<(), Fault> {
    let deadline = Instant::now() + Format::TIMEOUT;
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

/// Runs the scripts that the file lacks, unless another process has it open: that one would not notice the change.
fn migrate(transaction: &Transaction, node: &Node) -> Result<(), Fault> {
    let version = version(transaction)?;
    if (1..Format::MIGRATIONS.len()).contains(&version) && !node.others().is_empty() {
        return Err(Fault::OpenInOlder);
    }
    for script in Format::MIGRATIONS.iter().skip(version) {
        transaction.execute_batch(script)?;
        transaction.pragma_update(None, "application_id", Format::APPLICATION_ID)?;
    }
    Ok(())
}
