//! `busy` and `paced`: many rooms that keep moving.

use std::io::Write;
use std::process;
use std::time::{Duration, Instant};

use super::servers::Target;
use super::timings::Timings;
use super::usage::Usage;
use super::{count, seconds};
use crate::players::{Pace, Workload};

/// The options of `busy`.
#[derive(Debug, clap::Args)]
pub struct Busy {
    /// How many rooms play, each with two connections
    #[arg(long, value_name = "N", default_value = "500", value_parser = count)]
    rooms: usize,
    #[command(flatten)]
    shared: SharedOptions,
}

impl Busy {
    /// Measures rooms that each move as soon as their last move has been seen.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        self.shared.run(self.rooms, Pace::Closed { pause: Duration::ZERO }, out).await
    }
}

/// The options of `paced`.
#[derive(Debug, clap::Args)]
pub struct Paced {
    /// How many rooms play, each with two connections
    #[arg(long, value_name = "N", default_value = "7500", value_parser = count)]
    rooms: usize,
    /// The time from one move to the next in each room
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    period: Duration,
    #[command(flatten)]
    shared: SharedOptions,
}

impl Paced {
    /// Measures rooms that each move on a fixed schedule.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        self.shared.run(self.rooms, Pace::Open { period: self.period }, out).await
    }
}

/// The options that `busy` and `paced` share.
#[derive(Debug, clap::Args)]
struct SharedOptions {
    /// How long to play. Seating comes before, and is not timed
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// Each player's turns in a game, or 0 for no limit. The rooms that replace finished ones count as a cost of the moves
    #[arg(long, value_name = "N", default_value = "0")]
    turns: u32,
    #[command(flatten)]
    target: Target,
}

impl SharedOptions {
    /// Seats the rooms, plays, prints the figures, and verifies that every move was stored.
    async fn run(self, rooms: usize, pace: Pace, out: &mut impl Write) -> anyhow::Result<()> {
        let connections = 2 * rooms;
        let servers = self.target.start(connections)?;
        let empty = servers.read().await?;
        let mut workload = Workload::seat(servers.plan(self.turns), rooms).await?;
        let own_usage = || Usage::of([process::id()]).ok();
        let seated = servers.read().await?;
        let own_before = own_usage();
        let start = Instant::now();
        let latencies = workload.play(pace, self.seconds).await?;
        let span = start.elapsed().as_secs_f64();
        let own_after = own_usage();
        let played = servers.read().await?;

        let counts = workload.counts();
        let each_move =
            |before: Usage, after: Usage| (after.cpu - before.cpu).as_secs_f64() * 1e6 / counts.moves as f64;
        writeln!(out, "{connections} connections in {rooms} rooms: {} moves in {span:.1} s", counts.moves)?;
        writeln!(out, "moves a second: {:.0}", counts.moves as f64 / span)?;
        writeln!(out, "a move to the opponent's update: {}", Timings::new(latencies)?)?;
        writeln!(out, "connections dropped: {}; refused as unavailable: {}", counts.drops, counts.refusals)?;
        if let (Some((empty, _)), Some((seated, before)), Some((played, after))) = (empty, seated, played) {
            writeln!(out, "server's CPU per move: {:.1} µs", each_move(seated, played))?;
            for (when, usage) in [("seated", seated), ("after play", played)] {
                let each = (usage.resident_kib - empty.resident_kib) / connections as f64;
                let all = usage.resident_kib / 1024.0;
                writeln!(out, "server's memory, {when}: {each:.1} KiB per connection, {all:.1} MiB in all")?;
            }
            if let Some(writes) = after.mean(&before, "oddclusters_batch_writes") {
                writeln!(out, "writes per commit: {writes:.1}")?;
            }
        }
        if let (Some(before), Some(after)) = (own_before, own_after) {
            writeln!(out, "generator's CPU per move: {:.1} µs", each_move(before, after))?;
        }
        workload.verify().await?;
        Ok(writeln!(out, "every room has stored exactly the moves that its players saw")?)
    }
}
