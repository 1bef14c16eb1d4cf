//! `watched`: whether a crowd of watchers slows the players.

use std::io::Write;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use super::servers::Target;
use super::timings::Timings;
use super::{count, seconds};
use crate::players::{Audience, Counts, Room};

/// The options of `watched`.
#[derive(Debug, clap::Args)]
pub struct Watched {
    /// How many watch the one room. A server takes 1,000 by default
    #[arg(long, value_name = "N", default_value = "1000", value_parser = count)]
    watchers: usize,
    /// How long to play
    #[arg(long, default_value = "15", value_parser = seconds)]
    seconds: Duration,
    #[command(flatten)]
    target: Target,
}

impl Watched {
    /// Alternates moves between a watched room and an unwatched one, so that a slow spell affects both.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let servers = self.target.start(self.watchers + 4)?;
        let plan = Arc::new(servers.plan(0));
        let counts = watch::Sender::new(Counts::default());
        let mut quiet = Room::open(Arc::clone(&plan), 0, counts.clone()).await?;
        let mut watched = Room::open(Arc::clone(&plan), 0, counts).await?;
        let opened = Instant::now();
        let mut audience = Audience::gather(&plan.addresses, watched.id(), self.watchers).await?;
        writeln!(out, "{} watchers arrived at once, and were all in after {:.0?}", self.watchers, opened.elapsed())?;

        let [mut unwatched_moves, mut watched_moves, mut last_watcher] = [const { Vec::new() }; 3];
        let end = Instant::now() + self.seconds;
        while Instant::now() < end && !watched.is_over() {
            let (sent, received) = timed_move(&mut quiet).await?;
            unwatched_moves.push(received - sent);
            let (sent, received) = timed_move(&mut watched).await?;
            watched_moves.push(received - sent);
            audience.see(watched_moves.len() as u32).await?;
            last_watcher.push(sent.elapsed());
        }
        watched.verify().await?;
        let unwatched_moves = Timings::new(unwatched_moves)?;
        let watched_moves = Timings::new(watched_moves)?;
        writeln!(out, "a move to the mover's own update, unwatched: {unwatched_moves}")?;
        writeln!(out, "the same with the watchers: {watched_moves}")?;
        let ratio = watched_moves.percentile(50) / unwatched_moves.percentile(50);
        writeln!(out, "  its median is {ratio:.2} times the unwatched room's")?;
        Ok(writeln!(out, "a move to the last watcher's update: {}", Timings::new(last_watcher)?)?)
    }
}

/// Lets the mover think for a moment, and then gives the times at which their move was sent and came back.
async fn timed_move(room: &mut Room) -> anyhow::Result<(Instant, Instant)> {
    const THINKING: Duration = Duration::from_millis(10);
    room.idle(sleep(THINKING)).await?;
    let sent = Instant::now();
    Ok((sent, room.play_timing_the_mover().await?.context("The mover never saw their move.")?))
}
