//! `bot`: seats a program in a room.

use anyhow::anyhow;
use oddclusters_client_cli::{Command, Dialect, Program};

use crate::cli::{Args, BotOptions};
use crate::client;
use crate::system::process::stop_signal;

/// Runs the client for a program. A signal drops the client, which kills the program and keeps the seat.
pub(super) async fn run(args: Args, options: BotOptions) -> anyhow::Result<()> {
    let dialect = if options.gtp { Dialect::Gtp } else { Dialect::Json };
    let program = Program { command: options.command, dialect, timeout: options.move_time.timeout };
    let stop = stop_signal()?;
    tokio::select! {
        outcome = client::run(args, Command::Bot(options.room, program)) => outcome,
        () = stop => Err(anyhow!("Stopped. The same command returns to the game.")),
    }
}
