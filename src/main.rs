//! The `oddclusters` command: the only code that knows both the server and the client.

mod admin;
mod arena;
mod args;
mod backend;
mod bot_args;
mod dispatch;
mod files;
mod listen;
mod manual;
mod serve;
mod serve_args;
mod system;

use std::process::ExitCode;

/// Reads the arguments, and hands them on.
fn main() -> ExitCode {
    dispatch::run(args::Args::read())
}
