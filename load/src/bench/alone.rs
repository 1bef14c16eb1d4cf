//! `alone`: what one move costs when no other move shares its commit.

use std::io::{Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::seconds;
use super::servers::Target;
use super::timings::Timings;
use crate::players::{Pace, Workload};

/// The options of `alone`.
#[derive(Debug, clap::Args)]
pub struct Alone {
    /// How long to play. Timing the bare syncs takes as long again
    #[arg(long, default_value = "5", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    target: Target,
}

impl Alone {
    /// Alternates between timing moves and timing bare syncs, so that a slow spell of the disk affects both.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        const TURNS: u32 = 5;
        let servers = self.target.start(2)?;
        let file = servers.file.as_ref().map(std::path::absolute).transpose()?;
        let folder = file.as_deref().and_then(Path::parent).unwrap_or(servers.folder.path());
        let mut workload = Workload::seat(servers.plan(0), 1).await?;
        let mut moves = Vec::new();
        let mut syncs = Vec::new();
        for _ in 0..TURNS {
            moves.extend(workload.play(Pace::Closed { pause: Duration::ZERO }, self.seconds / TURNS).await?);
            syncs.extend(bare_syncs(folder, self.seconds / TURNS)?);
        }
        workload.verify().await?;
        let moves = Timings::new(moves)?;
        let syncs = Timings::new(syncs)?;
        writeln!(out, "a move to the opponent's update: {moves}")?;
        let place = if file.is_some() { "beside the database" } else { "under TMPDIR" };
        writeln!(out, "a bare write and fsync of 8 KiB {place}: {syncs}")?;
        Ok(writeln!(out, "the move's median is {:.3} ms more", moves.percentile(50) - syncs.percentile(50))?)
    }
}

/// Times writes of two pages over a file's old contents, each with its sync, as in a write-ahead log that is reused.
fn bare_syncs(folder: &Path, span: Duration) -> anyhow::Result<Vec<Duration>> {
    const WRITE: usize = 8192;
    const WRITES_IN_FILE: usize = 500;
    let mut file = tempfile::tempfile_in(folder)?;
    let mut samples = Vec::new();
    // Written in one piece, the file might be cached in larger units, which would make each sync slower.
    for _ in 0..WRITES_IN_FILE {
        file.write_all(&[0; WRITE])?;
    }
    file.sync_all()?;
    let end = Instant::now() + span;
    while Instant::now() < end {
        if samples.len().is_multiple_of(WRITES_IN_FILE) {
            file.rewind()?;
        }
        let start = Instant::now();
        file.write_all(&[samples.len() as u8; WRITE])?;
        file.sync_all()?;
        samples.push(start.elapsed());
    }
    Ok(samples)
}
