//! `admin`: an operator's jobs on a database.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use oddclusters_protocol::{RoomId, printable};
use oddclusters_server::{Admin, Database};

use crate::dispatch::closed_output;
use crate::serve_args::DatabaseOption;

/// The arguments of `admin`.
#[derive(Debug, clap::Args)]
pub(crate) struct AdminOptions {
    #[command(subcommand)]
    pub(crate) chore: Chore,
    #[command(flatten)]
    pub(crate) database: DatabaseOption,
}

/// The jobs.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Chore {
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

/// Does one job, with a bar on standard error if that is a terminal.
pub(crate) async fn run(chore: Chore, database: &Database) -> anyhow::Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let report = report(chore, database, &bar).await;
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}", printable(&report?)).map_err(closed_output)
}

/// Does one job, lists the rooms that it concerns, and returns its last line.
async fn report(chore: Chore, database: &Database, bar: &ProgressBar) -> anyhow::Result<String> {
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let mut listed = 0;
    let mut list = |line: String| {
        listed += 1;
        bar.suspend(|| _ = writeln!(io::stdout(), "{}", printable(&line)));
    };
    let verb = |is_dry| if is_dry { "Would delete" } else { "Deleted" };
    Ok(match chore {
        Chore::Backup { file } => {
            Admin::back_up(database, &file, &progress)?;
            format!("Backed up to {}.", file.display())
        }
        Chore::Copy { url } => {
            format!("Copied {}.", counted(Admin::copy(database, &Database::parse(url)?, &progress).await?, "room"))
        }
        Chore::Check => {
            let damaged = |room, fault: &str| list(format!("Room {room} is damaged: {fault}."));
            let rooms = counted(with(database, async |admin| admin.check(&progress, damaged).await).await??, "room");
            ensure!(listed == 0, "Checked {rooms}: {listed} damaged. Restore a backup, or use `admin delete`.");
            format!("Checked {rooms}: none is damaged.")
        }
        Chore::Delete { room, dry_run } => {
            let description = with(database, async |admin| admin.delete(room, dry_run).await).await??;
            format!("{} room {room}: {description}.", verb(dry_run))
        }
        Chore::Prune { days, dry_run } => {
            let pruned = |room: RoomId| list(room.to_string());
            with(database, async |admin| admin.prune(days, dry_run, &progress, pruned).await).await??;
            format!("{} {}.", verb(dry_run), counted(listed, "finished game"))
        }
    })
}

/// Opens the database for one job, and closes it afterwards.
async fn with<T>(database: &Database, job: impl AsyncFnOnce(&Admin) -> T) -> anyhow::Result<T> {
    let admin = Admin::open(database).await?;
    let outcome = job(&admin).await;
    admin.close().await;
    Ok(outcome)
}

/// A number and its noun.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
