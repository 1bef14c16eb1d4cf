//! The arguments of `bot` and `arena`, the commands that let programs play.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use oddclusters_client_cli::RoomAddress;
use oddclusters_engine::Kind;

use super::play::GameOptions;
use super::values::timeout;

/// The arguments of `bot`.
#[derive(Debug, clap::Args)]
pub(crate) struct BotOptions {
    /// A room's ID, or its invitation link [default: wait for opponents, as the bot's account that is signed in]
    pub(crate) room: Option<RoomAddress>,
    /// With no room: play only this game [default: every game]
    #[arg(long, conflicts_with = "room")]
    pub(crate) game: Option<Kind>,
    /// With no room: take on no more than N games at once
    #[arg(long, value_name = "N", default_value = "4", conflicts_with = "room")]
    pub(crate) max_games: NonZeroUsize,
    /// The program is an engine for classic Othello that speaks GTP
    #[arg(long)]
    pub(crate) gtp: bool,
    #[command(flatten)]
    pub(crate) move_time: MoveTimeOption,
    /// The program and its arguments. It reads a state as a line of JSON, and writes a square
    #[arg(last = true, required = true)]
    pub(crate) command: Vec<OsString>,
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
    pub(crate) move_time: MoveTimeOption,
}

/// `--timeout`, which `bot` and `arena` share.
#[derive(Debug, clap::Args)]
pub(crate) struct MoveTimeOption {
    /// How long a program may take over a move before it forfeits
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = timeout)]
    pub(crate) timeout: Duration,
}
