//! `bot`: seats a program in a room, or has it stand on a server.

use anyhow::anyhow;
use oddclusters_client_cli::{Command, Dialect, Program, StandingTerms};

use crate::cli::{Args, BotOptions};
use crate::client;
use crate::system::process::stop_signal;

/// Runs the client for a program. A signal drops the client, which kills the program and keeps the seat.
pub(super) async fn run(args: Args, options: BotOptions) -> anyhow::Result<()> {
    let dialect = if options.gtp { Dialect::Gtp } else { Dialect::Json };
    let program = Program { command: options.command, dialect, timeout: options.move_time.timeout };
    let terms = StandingTerms { game: options.game.map(|kind| kind.id().to_owned()), max_games: options.max_games };
    let (command, left) = match options.room {
        Some(room) => (Command::Bot(room, program), "the game"),
        None => (Command::StandingBot(program, terms), "any unfinished games"),
    };
    let stop = stop_signal()?;
    tokio::select! {
        outcome = client::run(args, command) => outcome,
        () = stop => Err(anyhow!("Stopped. The same command returns to {left}.")),
    }
}
