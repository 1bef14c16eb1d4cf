//! `alone`: what one move costs when it shares its sync with no other.

use std::io::{Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use super::seconds;
use super::servers::Target;
use super::timings::Timings;
use crate::players::{Crowd, Pace};

/// The options of `alone`.
#[derive(Debug, clap::Args)]
pub struct Alone {
    /// How long to play. The bare syncs take as long again, in turns with the play
    #[arg(long, default_value = "5", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    target: Target,
}

impl Alone {
    /// Plays and syncs by turns, so that a slow spell of the disk falls on both.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        const TURNS: u32 = 5;
        let servers = self.target.start(2)?;
        let file = servers.file.as_ref().map(std::path::absolute).transpose()?;
        let folder = file.as_deref().and_then(Path::parent).unwrap_or(servers.folder.path());
        let (mut crowd, mut moves, mut syncs) = (Crowd::seat(servers.plan(0), 1).await?, Vec::new(), Vec::new());
        for _ in 0..TURNS {
            moves.extend(crowd.play(Pace::Closed { pause: Duration::ZERO }, self.seconds / TURNS).await?);
            syncs.extend(bare_syncs(folder, self.seconds / TURNS)?);
        }
        crowd.prove().await?;
        let (moves, syncs) = (Timings::new(moves)?, Timings::new(syncs)?);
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
    let (mut file, mut samples) = (tempfile::tempfile_in(folder)?, Vec::new());
    // Written in one piece, the file might be cached in larger units, which would make each sync dearer.
    (0..WRITES_IN_FILE).try_for_each(|_| file.write_all(&[0; WRITE]))?;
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
