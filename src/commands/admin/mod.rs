//! `admin`: an operator's jobs on a database.

mod chat;
mod games;
mod players;
mod spreadsheet;
mod tournaments;
mod wording;

use std::io::{self, Write};

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use oddclusters_protocol::{RoomId, printable};
use oddclusters_server::{Admin, Database, Finding};

use self::wording::{counted, totals};
use crate::cli::{AdminCommand, AdminOptions, Args};
use crate::server;
use crate::system::output::stdout_error;

/// Runs one of `admin`'s commands, with a progress bar on standard error if that is a terminal.
pub(super) async fn run(args: &Args, options: AdminOptions) -> anyhow::Result<()> {
    let database = server::database(&options.database, args)?;
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style);
    let lines = execute(options.command, &database, &bar).await;
    bar.finish_and_clear();
    for line in lines? {
        writeln!(io::stdout(), "{}", printable(&line)).map_err(stdout_error)?;
    }
    Ok(())
}

/// Carries out the command, printing what it finds on a long way, and returns the lines to print last.
async fn execute(command: AdminCommand, database: &Database, bar: &ProgressBar) -> anyhow::Result<Vec<String>> {
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let mut listed = 0;
    let mut list = |line: String| {
        listed += 1;
        bar.suspend(|| _ = writeln!(io::stdout(), "{}", printable(&line)));
    };
    let summary = match command {
        AdminCommand::Chat { room } => return chat::lines(database, room).await,
        AdminCommand::Players { command: None } => return players::lines(database).await,
        AdminCommand::Games(options) => {
            return games::print(database, options, &progress, || bar.finish_and_clear()).await.map(|()| Vec::new());
        }
        AdminCommand::Players { command: Some(command) } => return players::change(database, command).await,
        AdminCommand::Tournaments { command } => return tournaments::lines(database, command).await,
        AdminCommand::Backup { file } => {
            Admin::back_up(database, &file, &progress)?;
            format!("Backed up to {}.", file.display())
        }
        AdminCommand::Copy { url } => {
            format!("Copied {}.", totals(Admin::copy(database, &Database::parse(url)?, &progress).await?))
        }
        AdminCommand::Check => check(database, &progress, list).await?,
        AdminCommand::Delete { room, dry_run } => {
            let description = Admin::open(database, dry_run).await?.delete(room).await?;
            format!("{} room {room}: {description}.", wording::deleted(dry_run))
        }
        AdminCommand::Prune { days, dry_run } => {
            let pruned = |room: RoomId| list(room.to_string());
            let tournaments = Admin::open(database, dry_run).await?.prune(days, &progress, pruned).await?;
            let also =
                if tournaments > 0 { format!(" and {}", counted(tournaments, "tournament")) } else { String::new() };
            format!("{} {}{also}.", wording::deleted(dry_run), counted(listed, "finished game"))
        }
    };
    Ok(vec![summary])
}

/// Lists each room, player or tournament that is not sound, and fails if there is any. Only damage calls for a backup.
async fn check(
    database: &Database,
    progress: &dyn Fn(u64, u64),
    mut list: impl FnMut(String),
) -> anyhow::Result<String> {
    let mut damaged = 0;
    let mut newer = 0;
    let mut advice = "Restore a backup, or use `admin delete`.";
    let report = |finding| match finding {
        Finding::Damaged(room, cause) => {
            damaged += 1;
            list(format!("Room {room} is damaged: {cause}."));
        }
        Finding::DamagedPlayer(name, cause) => {
            damaged += 1;
            advice = "Restore a backup.";
            list(format!("The account of {name} is damaged: {cause}."));
        }
        Finding::DamagedTournament(tournament, cause) => {
            damaged += 1;
            advice = "Restore a backup.";
            list(format!("Tournament {tournament} is damaged: {cause}."));
        }
        Finding::NewerTournament(tournament, cause) => {
            newer += 1;
            list(format!("Tournament {tournament} was written by a newer Odd Clusters: {cause}."));
        }
        Finding::Newer(room, cause) => {
            newer += 1;
            list(format!("Room {room} was written by a newer Odd Clusters: {cause}."));
        }
    };
    let all = totals(Admin::open(database, true).await?.check(progress, report).await?);
    ensure!(damaged == 0, "Checked {all}: {damaged} damaged. {advice}");
    ensure!(newer == 0, "Checked {all}: {newer} written by a newer Odd Clusters. Check again with that version.");
    Ok(format!("Checked {all}: none is damaged."))
}
