//! The `oddclusters` command: the only code that knows both the server and the client.
//!
//! `cli` defines the arguments, and `commands` has a module for each command. The other modules are what the commands
//! share.

mod cli;
mod client;
mod commands;
mod saved_file;
mod saved_game;
mod server;
mod ssh;
mod system;

use std::process::ExitCode;

/// Reads the arguments, and runs the command that they name.
fn main() -> ExitCode {
    commands::run(cli::Args::read())
}
