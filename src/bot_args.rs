//! The command lines of `bot` and `arena`.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use oddclusters_client_cli::{Command, Dialect, Program, RoomAddress};
use oddclusters_engine::Kind;

use crate::args::GameOptions;

/// The arguments of `bot`.
#[derive(Debug, clap::Args)]
pub(crate) struct BotOptions {
    /// A room's ID, or its invitation link
    room: RoomAddress,
    /// The program is an engine for classic Othello that speaks GTP
    #[arg(long)]
    gtp: bool,
    #[command(flatten)]
    patience: Patience,
    /// The program and its arguments. It reads a state as a line of JSON, and writes a square
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

/// The arguments of `arena`.
#[derive(Debug, clap::Args)]
pub(crate) struct ArenaOptions {
    /// A level, a program's command in quotes, or gtp:COMMAND for an Othello engine
    pub(crate) a: String,
    /// Its opponent, in the same form
    pub(crate) b: String,
    /// How many games to play; each pair shares an opening, with the colours swapped
    #[arg(long, value_name = "N")]
    pub(crate) games: NonZeroU32,
    #[arg(long, help = GameOptions::game_help())]
    pub(crate) game: Option<Kind>,
    /// End each game after N turns each, and count [default: a game with no end is counted after 200 moves]
    #[arg(long, value_name = "N")]
    pub(crate) turns: Option<NonZeroU32>,
    /// Make the openings and the levels' choices repeatable
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Divide the levels' budgets by N, for a quicker match
    #[arg(long, value_name = "N", default_value = "1")]
    pub(crate) cut: NonZeroU32,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N")]
    pub(crate) jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub(crate) patience: Patience,
}

/// The option that both commands have.
#[derive(Debug, clap::Args)]
pub(crate) struct Patience {
    /// How long a program may take over a move before it forfeits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub(crate) timeout: Duration,
}

impl From<BotOptions> for Command {
    /// The client's job.
    fn from(BotOptions { room, gtp, patience, command }: BotOptions) -> Self {
        let dialect = if gtp { Dialect::Gtp } else { Dialect::Json };
        Self::Bot(room, Program { command, dialect, timeout: patience.timeout })
    }
}

/// Parses a time of up to a day.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim().parse().ok().filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("Give a number of seconds from 0.01 to 86400.")
}
