//! The `oddclusters-load` command.

use std::io;

use anyhow::bail;
use clap::Parser;
use oddclusters_load::Benchmark;

/// Runs one benchmark on one thread, which leaves the other cores to the server.
#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let mut out = io::stdout();
    tokio::select! {
        outcome = Benchmark::parse().run(&mut out) => outcome,
        _ = tokio::signal::ctrl_c() => bail!("Interrupted."),
    }
}
