//! The arguments of `admin`.

use std::ffi::OsString;
use std::path::PathBuf;

use oddclusters_protocol::RoomId;

use super::serve::DatabaseOption;

/// The arguments of `admin`.
#[derive(Debug, clap::Args)]
pub(crate) struct AdminOptions {
    #[command(subcommand)]
    pub(crate) command: AdminCommand,
    #[command(flatten)]
    pub(crate) database: DatabaseOption,
}

impl AdminOptions {
    pub(super) const EXAMPLES: &str = "Examples:
  oddclusters admin backup monday.db
  oddclusters admin check --database monday.db
  oddclusters admin prune --days 365 --dry-run";
}

/// The commands of `admin`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum AdminCommand {
    /// Copy a SQLite database to a new file, even while it is served
    Backup {
        /// The file to make. To restore it, stop the server and serve this file
        file: PathBuf,
    },
    /// Replay every room, and name those that are damaged
    Check,
    /// Copy a SQLite database into an empty PostgreSQL one; every seat stays valid
    Copy {
        /// Where to, as postgres://USER@HOST/NAME
        url: OsString,
    },
    /// Delete one room, even if it is being played
    Delete {
        /// The room's ID
        room: RoomId,
        /// Only say what would be deleted
        #[arg(long)]
        dry_run: bool,
    },
    /// Delete old finished games
    Prune {
        /// Keep the games that were last touched within this many days
        #[arg(long, value_name = "N")]
        days: u32,
        /// Only say what would be deleted
        #[arg(long)]
        dry_run: bool,
    },
}
