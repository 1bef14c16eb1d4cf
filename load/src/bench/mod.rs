//! The benchmarks, and their command line.

mod alone;
mod bystanders;
mod churn;
mod computer;
mod copies;
mod lists;
mod metrics;
mod node;
mod servers;
mod signed_in;
mod ssh;
mod stored;
mod study;
mod throughput;
mod timings;
mod tournament;
mod usage;
mod watched;

use std::io::Write;
use std::time::Duration;

use clap::Parser;

/// Measures an Odd Clusters server with real games over real WebSockets, on loopback only.
///
/// Every reply is checked against the engine. A wrong one, a lost move, or a minute without progress in a room ends the
/// run with status 1. CPU time and memory are read from Linux's /proc. Temporary databases go under TMPDIR, which must be
/// on a real disk.
#[derive(Debug, Parser)]
#[command(
    name = "oddclusters-load",
    after_help = "Examples, after `cargo build --release --workspace`:
  oddclusters-load busy --binary target/release/oddclusters
  oddclusters-load busy --binary target/release/oddclusters --nodes 2 --apart --database postgres://localhost/load
  oddclusters-load paced --server 127.0.0.1:7878 --rooms 1000"
)]
pub enum Benchmark {
    /// Closed loop: each room moves as soon as both players have seen its last move.
    Busy(throughput::Busy),
    /// Open loop: each room moves on a schedule, and latency counts from the scheduled time.
    ///
    /// The generator's timer ticks once a millisecond, which adds about that much to each latency.
    Paced(throughput::Paced),
    /// One room on an idle server, beside a bare write and sync on the same disk.
    Alone(alone::Alone),
    /// Start-up, resuming and the lobby, with few stored rooms and with many.
    ///
    /// 100 rooms are played, and their rows are copied under new IDs with SQL. The file is then in the page cache, as far
    /// as it fits.
    Stored(stored::Stored),
    /// A page of a player's games, a profile and the ladder, with few stored games and players and with many.
    ///
    /// The tables are filled with SQL. The rooms get no logs, so a list that replayed one would fail.
    Lists(lists::Lists),
    /// The CPU that a move takes for players who are signed in, and for guests, in alternate rounds on one server.
    SignedIn(signed_in::SignedIn),
    /// Memory and the write-ahead log, while rooms are played and left.
    Churn(churn::Churn),
    /// Many games against `master` whose people answer at once, and meanwhile one game between two people.
    Computer(computer::Computer),
    /// The study board's values and reviews, for one person and for a class who all ask at once and never pause.
    Study(study::Study),
    /// One room with a crowd of watchers, beside one with none.
    Watched(watched::Watched),
    /// A large Swiss whose entrants all follow it, and meanwhile one game between two guests.
    Tournament(tournament::Tournament),
    /// Visitors over ssh, each with a full screen, who first sit idle and then play, beside one game over WebSockets.
    Ssh(ssh::Ssh),
}

impl Benchmark {
    /// Runs the benchmark to its end, and writes the figures as they come.
    pub async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        match self {
            Self::Busy(busy) => busy.run(out).await,
            Self::Paced(paced) => paced.run(out).await,
            Self::Alone(alone) => alone.run(out).await,
            Self::Stored(stored) => stored.run(out).await,
            Self::Lists(lists) => lists.run(out).await,
            Self::SignedIn(signed_in) => signed_in.run(out).await,
            Self::Churn(churn) => churn.run(out).await,
            Self::Computer(computer) => computer.run(out).await,
            Self::Study(study) => study.run(out).await,
            Self::Watched(watched) => watched.run(out).await,
            Self::Tournament(tournament) => tournament.run(out).await,
            Self::Ssh(ssh) => ssh.run(out).await,
        }
    }
}

/// Reads a span of time from the command line.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("Write a number of seconds from 0.001 to 3600.")
}

/// Reads a number of rooms or nodes from the command line.
fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| (1..=10_000_000).contains(count)).ok_or("Write a number from 1 to 10000000.")
}
