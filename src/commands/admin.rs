//! `admin`: an operator's jobs on a database.

use std::io::{self, Write};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use oddclusters_protocol::{RoomId, printable};
use oddclusters_server::{Admin, Database, Finding};

use crate::cli::{AdminCommand, AdminOptions, Args};
use crate::server;
use crate::system::output::stdout_error;

/// Runs one of `admin`'s commands, with a progress bar on standard error if that is a terminal.
pub(super) async fn run(args: &Args, options: AdminOptions) -> anyhow::Result<()> {
    let database = server::database(&options.database, args)?;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let summary = execute(options.command, &database, &bar).await;
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}", printable(&summary?)).map_err(stdout_error)
}

/// Carries out the command, printing a line for each room that it concerns, and returns the summary to print last.
async fn execute(command: AdminCommand, database: &Database, bar: &ProgressBar) -> anyhow::Result<String> {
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
    Ok(match command {
        AdminCommand::Backup { file } => {
            Admin::back_up(database, &file, &progress)?;
            format!("Backed up to {}.", file.display())
        }
        AdminCommand::Copy { url } => {
            let copied = Admin::copy(database, &Database::parse(url)?, &progress).await?;
            format!("Copied {}.", counted(copied, "room"))
        }
        AdminCommand::Check => check(database, &progress, list).await?,
        AdminCommand::Delete { room, dry_run } => {
            let description = Admin::open(database, dry_run).await?.delete(room).await?;
            format!("{} room {room}: {description}.", verb(dry_run))
        }
        AdminCommand::Prune { days, dry_run } => {
            let pruned = |room: RoomId| list(room.to_string());
            Admin::open(database, dry_run).await?.prune(days, &progress, pruned).await?;
            format!("{} {}.", verb(dry_run), counted(listed, "finished game"))
        }
    })
}

/// Lists each room that cannot be replayed, and fails if there is any. Only damage calls for a backup.
async fn check(
    database: &Database,
    progress: &dyn Fn(u64, u64),
    mut list: impl FnMut(String),
) -> anyhow::Result<String> {
    let mut damaged = 0;
    let mut newer = 0;
    let report = |room, finding| match finding {
        Finding::Damaged(cause) => {
            damaged += 1;
            list(format!("Room {room} is damaged: {cause}."));
        }
        Finding::Newer(cause) => {
            newer += 1;
            list(format!("Room {room} was written by a newer Odd Clusters: {cause}."));
        }
    };
    let rooms = counted(Admin::open(database, true).await?.check(progress, report).await?, "room");
    ensure!(damaged == 0, "Checked {rooms}: {damaged} damaged. Restore a backup, or use `admin delete`.");
    ensure!(newer == 0, "Checked {rooms}: {newer} written by a newer Odd Clusters. Check again with that version.");
    Ok(format!("Checked {rooms}: none is damaged."))
}

/// A number with its noun in the singular or the plural: `1 room`, `2 rooms`.
fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
