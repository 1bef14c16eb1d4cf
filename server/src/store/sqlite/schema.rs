//! The versions of the file's format, and the migrations from one to the next.

use rusqlite::{Connection, Transaction};

use super::fault::Fault;
use super::nodes::Node;

/// The file format.
pub(super) struct Format;

impl Format {
    /// "OddC", in the file's header.
    const APPLICATION_ID: i32 = 0x4f64_6443;
    /// The script at index N takes version N to version N + 1. Released scripts never change.
    const MIGRATIONS: &[&str] = &[
        include_str!("001.sql"),
        include_str!("002.sql"),
        include_str!("003.sql"),
        concat!(
            include_str!("004.sql"),
            include_str!("../players.sql"),
            include_str!("../tournaments.sql"),
            include_str!("../ssh.sql")
        ),
    ];
    /// The latest version that this program knows.
    pub(super) const VERSION: u32 = Self::MIGRATIONS.len() as u32;
}

/// The file's version, 0 for an empty one, if this program may use it. Call it in a transaction.
pub(super) fn version(connection: &Connection) -> Result<u32, Fault> {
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
    if oldest_reader > Format::VERSION { Err(Fault::TooNew(version)) } else { Ok(version) }
}

/// Runs the scripts that the file lacks, unless another process has it open: that one would not notice the change.
pub(super) fn migrate(transaction: &Transaction, node: &Node) -> Result<(), Fault> {
    let version = version(transaction)?;
    if (1..Format::VERSION).contains(&version) && !node.others().is_empty() {
        return Err(Fault::OpenInOlder);
    }
    for script in Format::MIGRATIONS.iter().skip(version as usize) {
        transaction.execute_batch(script)?;
        mark_as_ours(transaction)?;
    }
    Ok(())
}

/// Puts this program's ID in the file's header. That writes a page even if the ID is there already.
pub(super) fn mark_as_ours(db: &Connection) -> rusqlite::Result<()> {
    db.pragma_update(None, "application_id", Format::APPLICATION_ID)
}
