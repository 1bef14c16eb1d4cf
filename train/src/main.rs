//! The trainer, which learns each game's evaluation from the computer's own games. It is not shipped.
//!
//! `learn` runs rounds. A round plays games with the present weights (`self_play`), turns their positions into samples
//! (`samples`), and fits the weights to those (`model`). `folder` keeps it all on disk. `match` says whether the result
//! plays better.

mod folder;
mod learn;
mod model;
mod samples;
mod self_play;
mod trial;

use clap::Parser;

/// Learns the computer's weights from its own games. RAYON_NUM_THREADS limits how many cores it uses.
#[derive(Parser)]
enum Command {
    /// Play games and fit weights to them, going on from the folder's checkpoint if it has one
    Learn(learn::Options),
    /// Play `master` against a level or against other weights, and time both sides
    Match(trial::Options),
}

/// Runs the command that the arguments name.
fn main() -> anyhow::Result<()> {
    let out = &mut std::io::stdout();
    match Command::parse() {
        Command::Learn(options) => learn::run(&options, out),
        Command::Match(options) => trial::run(&options, out),
    }
}
