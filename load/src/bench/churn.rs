//! `churn`: whether a server frees the memory of the rooms that people have left.

use std::fs;
use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use futures_util::{StreamExt, stream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

use super::count;
use super::servers::{Servers, Target};
use crate::players::{Counts, Plan, Room};

/// The options of `churn`.
#[derive(Debug, clap::Args)]
pub struct Churn {
    /// How many rooms are played and left
    #[arg(long, value_name = "N", default_value = "100000", value_parser = count)]
    rooms: usize,
    /// How many of them at a time
    #[arg(long, value_name = "N", default_value = "200", value_parser = count)]
    at_once: usize,
    /// Each player's turns in a game. Every other game is left when half of them are played
    #[arg(long, value_name = "N", default_value = "8", value_parser = clap::value_parser!(u32).range(1..=1000))]
    turns: u32,
    #[command(flatten)]
    target: Target,
}

impl Churn {
    /// Plays the rooms, and prints sizes after each twentieth of them. The write-ahead log is measured after each room.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        const LINES: usize = 20;
        let servers = self.target.start(2 * self.at_once)?;
        let plan = Arc::new(servers.plan(self.turns));
        let counts = watch::Sender::default();
        let start = Instant::now();
        let visit = |number| tokio::spawn(visit(Arc::clone(&plan), number, self.turns, counts.clone()));
        let mut visits =
            stream::iter(0..self.rooms).map(visit).map(AbortOnDropHandle::new).buffer_unordered(self.at_once);
        let mut largest_log = None;
        writeln!(out, "rooms left   seconds   resident MiB   log MiB   largest log MiB   database MiB")?;
        for left in 0..=self.rooms {
            if left > 0 {
                let task = visits.next().await.context("a room is missing")?;
                task.context("a room's task panicked")??;
            }
            let log = size(&servers, "-wal");
            largest_log = largest_log.max(log);
            if left.is_multiple_of(self.rooms.div_ceil(LINES)) || left == self.rooms {
                let resident = servers.read().await?.map(|(usage, _)| usage.resident_kib as u64 * 1024);
                let [resident, log, largest, file] = [resident, log, largest_log, size(&servers, "")].map(mebibytes);
                let seconds = start.elapsed().as_secs_f64();
                writeln!(out, "{left:>10} {seconds:>9.1} {resident:>14} {log:>9} {largest:>17} {file:>14}")?;
            }
        }
        let Counts { moves, drops, refusals, .. } = *counts.borrow();
        Ok(writeln!(out, "{moves} moves; connections dropped: {drops}; refused as unavailable: {refusals}")?)
    }
}

/// Plays in a new room, and leaves. A room with an even number plays its whole game, and any other plays half.
async fn visit(plan: Arc<Plan>, number: usize, turns: u32, counts: watch::Sender<Counts>) -> anyhow::Result<()> {
    let mut room = Room::open(plan, number, counts).await?;
    let moves = if number.is_multiple_of(2) { 2 * turns } else { turns };
    for _ in 0..moves {
        if !room.is_over() {
            room.play().await?;
        }
    }
    Ok(())
}

/// The size of the SQLite database, or of the file beside it with this suffix, such as `-wal`.
fn size(servers: &Servers, suffix: &str) -> Option<u64> {
    let mut path = servers.file.clone()?.into_os_string();
    path.push(suffix);
    Some(fs::metadata(path).ok()?.len())
}

/// A cell of the table, with a dash for what cannot be measured.
fn mebibytes(bytes: Option<u64>) -> String {
    bytes.map_or_else(|| "-".to_owned(), |bytes| format!("{:.1}", bytes as f64 / f64::from(1 << 20)))
}
