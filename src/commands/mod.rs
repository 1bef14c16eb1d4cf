//! Runs the command that the arguments name, and turns its outcome into an exit status.
//!
//! A command has a module here, unless it only hands its argument to the client.

mod admin;
mod analyse;
mod bot;
mod engine_match;
mod game_source;
mod host;
mod load;
mod manual;
mod replay;
mod resume;
mod serve;
mod study;

use std::process::ExitCode;

use anyhow::Context;
use oddclusters_client_cli::Command;

use crate::cli::{Args, Subcommand};
use crate::client;
use crate::system::output::print_error;
use crate::system::process;

/// Runs the command to its end, and reports a failure on standard error.
pub(crate) fn run(args: Args) -> ExitCode {
    let runtime = process::runtime().context("No thread can be started");
    match runtime.and_then(|runtime| runtime.block_on(dispatch(args))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            print_error(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

/// Calls the code of the command. With no command, the client opens its menu.
async fn dispatch(mut args: Args) -> anyhow::Result<()> {
    process::survive_oversized_writes();
    let command = match args.subcommand.take() {
        Some(Subcommand::Serve(options)) => return serve::run(&args, options).await,
        Some(Subcommand::Admin(options)) => return admin::run(&args, options).await,
        Some(Subcommand::Analyse(options)) => return analyse::run(args, options).await,
        Some(Subcommand::Arena(options)) => return engine_match::run(options).await,
        Some(Subcommand::Bot(options)) => return bot::run(args, options).await,
        Some(Subcommand::Replay(options)) => return replay::run(args, options).await,
        Some(Subcommand::Manual { folder }) => return manual::run(&folder),
        // The client carries out all the rest.
        Some(Subcommand::Play(options)) => options.into_command(),
        Some(Subcommand::Host(options)) => host::client_command(options),
        Some(Subcommand::Load(options)) => load::client_command(options),
        Some(Subcommand::Resume(options)) => resume::client_command(options),
        Some(Subcommand::Common(command)) => command.into_command(),
        Some(Subcommand::Study(options)) => study::client_command(options),
        Some(Subcommand::Join { room }) => Command::Join(room),
        Some(Subcommand::Watch { room }) => Command::Watch(room),
        None => Command::Menu,
    };
    client::run(args, command).await
}
