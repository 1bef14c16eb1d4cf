//! The arguments of `admin`.

use std::ffi::OsString;
use std::path::PathBuf;

use jiff::civil::Date;
use oddclusters_protocol::{RoomId, TournamentId};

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
  oddclusters admin prune --days 365 --dry-run
  oddclusters admin players reset-password Ada
  oddclusters admin games --from 2026-09-01 --format csv > term.csv";
}

/// The commands of `admin`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum AdminCommand {
    /// Copy a SQLite database to a new file, even while it is served
    Backup {
        /// The file to make. To restore it, stop the server and serve this file
        file: PathBuf,
    },
    /// Print all of a room's chat, with times in UTC
    Chat {
        /// The room's ID
        room: RoomId,
    },
    /// Replay every room and tournament, check the players' lists and ratings, and name what is damaged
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
    /// List or export games, the oldest first
    Games(GamesOptions),
    /// List the players, or add, mute, ban or delete one
    Players {
        #[command(subcommand)]
        command: Option<PlayersCommand>,
    },
    /// Delete old finished games and tournaments; a running tournament stays whole, and no rating changes
    Prune {
        /// Keep the games that were last touched within this many days
        #[arg(long, value_name = "N")]
        days: u32,
        /// Only say what would be deleted
        #[arg(long)]
        dry_run: bool,
    },
    /// List the tournaments, or delete one
    Tournaments {
        #[command(subcommand)]
        command: Option<TournamentsCommand>,
    },
}

/// The commands of `admin tournaments`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum TournamentsCommand {
    /// Delete a tournament, even one that is running; its games stay
    Delete {
        /// The tournament's ID
        tournament: TournamentId,
        /// Only say what would be deleted
        #[arg(long)]
        dry_run: bool,
    },
}

/// The arguments of `admin games`.
#[derive(Debug, clap::Args)]
pub(crate) struct GamesOptions {
    /// Only the games of the player who signed up with this name
    #[arg(long, value_name = "NAME")]
    pub(crate) player: Option<String>,
    /// Only from this day on, in UTC. A game's day is that of its end, or of its start while it has none
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = day)]
    pub(crate) from: Option<Date>,
    /// Only up to and including this day
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = day)]
    pub(crate) to: Option<Date>,
    /// What to print
    #[arg(long, ignore_case = true, default_value = "text")]
    pub(crate) format: GamesFormat,
}

/// The values of `--format`.
#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub(crate) enum GamesFormat {
    /// A line for each game
    Text,
    /// A table for a spreadsheet
    Csv,
    /// Saved games, which `replay` and `load` read
    Pgn,
}

/// The commands of `admin players`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum PlayersCommand {
    /// Add a player, even where sign-up is closed, and print their password
    Add {
        /// The new player's name
        #[arg(id = "player", value_name = "NAME")]
        name: String,
        /// Mark the account as a program's, for good
        #[arg(long)]
        bot: bool,
    },
    /// Print a new password for a player, and sign them out everywhere
    ResetPassword(NamedPlayer),
    /// Keep a player from chatting
    Mute(NamedPlayer),
    /// Let a player chat again
    Unmute(NamedPlayer),
    /// Sign a player out everywhere, and keep them from signing in
    Ban(NamedPlayer),
    /// Let a player sign in again
    Unban(NamedPlayer),
    /// Delete an account for good; its name stays taken, and opponents keep their games
    Delete {
        #[command(flatten)]
        player: NamedPlayer,
        /// Only say who would be deleted
        #[arg(long)]
        dry_run: bool,
    },
}

/// The player whom a command concerns.
#[derive(Debug, clap::Args)]
pub(crate) struct NamedPlayer {
    /// The player's name, in any letter case
    // The ID `name` belongs to the global `--name`.
    #[arg(id = "player", value_name = "NAME")]
    pub(crate) name: String,
}

/// Reads a day of the calendar.
fn day(text: &str) -> Result<Date, &'static str> {
    let day = Date::strptime("%Y-%m-%d", text).ok().filter(|day| (1970..9999).contains(&day.year()));
    day.ok_or("Write a day from 1970 on as year, month and day, as in 2026-09-30.")
}
