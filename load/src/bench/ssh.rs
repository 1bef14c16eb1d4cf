//! `ssh`: what a visitor costs, idle and playing, and whether a game over WebSockets notices them.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tempfile::TempDir;
use tokio::sync::watch;
use tokio::time::{Instant, sleep, sleep_until};

use super::bystanders::time_moves_during;
use super::node::Node;
use super::timings::Timings;
use super::usage::{Usage, allow_sockets};
use super::{count, seconds};
use crate::players::{Addresses, Counts, Plan, Room, VisitorPair};

/// The options of `ssh`.
#[derive(Debug, clap::Args)]
pub struct Ssh {
    /// Start `serve` from this oddclusters binary, with its rate limits off
    #[arg(long, value_name = "PATH")]
    binary: PathBuf,
    /// How many rooms of two visitors. A server takes 1,000 visitors by default
    #[arg(long, value_name = "N", default_value = "250", value_parser = count)]
    rooms: usize,
    /// Seconds between the moves of a room
    #[arg(long, default_value = "2", value_parser = seconds)]
    period: Duration,
    /// How long each part lasts: the server alone, the visitors idle, and the visitors playing
    #[arg(long, default_value = "20", value_parser = seconds)]
    seconds: Duration,
}

impl Ssh {
    /// Times the game over WebSockets on an idle server, seats the visitors, leaves them idle, and then has all play.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        const ARRIVING_AT_ONCE: usize = 8;
        let visitors = 2 * self.rooms;
        allow_sockets(visitors + ARRIVING_AT_ONCE)?;
        let folder = TempDir::new()?;
        let node = Node::start_with(&self.binary, folder.path().join("rooms.db").as_os_str(), true)?;
        let (http, ssh) = (Addresses::new([node.address])?, Addresses::new(node.ssh)?);
        let usage = || Usage::of([node.pid()]);
        let plan = Arc::new(Plan::new(http.clone(), 0));
        let mut bystanders = Room::open(plan, 0, watch::Sender::new(Counts::default())).await?;

        let ((), alone) = time_moves_during(&mut bystanders, sleep(self.seconds)).await?;
        writeln!(out, "a move over WebSockets, on an idle server: {alone}")?;
        let empty = usage()?;
        bystanders.idle(sleep(self.seconds)).await?;
        let empty_cpu = usage()?.cpu - empty.cpu;

        let arriving = stream::iter(0..self.rooms).map(|_| VisitorPair::seat(&ssh)).buffered(ARRIVING_AT_ONCE);
        let mut pairs: Vec<VisitorPair> = bystanders.idle(arriving.try_collect()).await??;
        let seated = usage()?;
        bystanders.idle(sleep(self.seconds)).await?;
        let idle = usage()?;
        let kib_each = |usage: Usage| (usage.resident_kib - empty.resident_kib) / visitors as f64;
        writeln!(out, "{visitors} idle visitors: {:.0} KiB each", kib_each(idle))?;
        writeln!(
            out,
            "  the server's CPU in {:?}: {:?}, and {empty_cpu:?} without them",
            self.seconds,
            idle.cpu - seated.cpu
        )?;

        let received = |pairs: &[VisitorPair]| pairs.iter().map(VisitorPair::received).sum::<usize>();
        let received_before = received(&pairs);
        let (moves, beside) = time_moves_during(&mut bystanders, self.play(&mut pairs)).await?;
        let (moves, played) = (moves?, usage()?);
        let bytes = (received(&pairs) - received_before) / (2 * moves.len()).max(1);
        writeln!(out, "playing: {:.0} KiB each, and {bytes} bytes to each screen for a move", kib_each(played))?;
        writeln!(
            out,
            "  the server's CPU: {:.0}% of a core",
            100.0 * (played.cpu - idle.cpu).div_duration_f64(self.seconds)
        )?;
        writeln!(out, "  a key to the opponent's screen: {}", Timings::new(moves)?)?;
        writeln!(out, "  a move over WebSockets: {beside}")?;
        writeln!(out, "  its median is {:.2} times the idle server's", beside.percentile(50) / alone.percentile(50))?;
        for pair in &pairs {
            pair.verify(&http).await?;
        }
        Ok(writeln!(out, "every move that was typed is stored exactly")?)
    }

    /// Has every room move once in each period, spread evenly over it. Returns each move's latency from its scheduled time.
    async fn play(&self, pairs: &mut [VisitorPair]) -> anyhow::Result<Vec<Duration>> {
        let (start, gap) = (Instant::now(), self.period / pairs.len() as u32);
        let rooms = (0..).zip(pairs).map(|(place, pair)| async move {
            let mut latencies = Vec::new();
            let mut due = start + gap * place;
            while due < start + self.seconds {
                sleep_until(due).await;
                pair.play().await?;
                latencies.push(due.elapsed());
                due += self.period;
            }
            anyhow::Ok(latencies)
        });
        Ok(try_join_all(rooms).await?.concat())
    }
}
