//! `stored`: whether the rooms that nobody is playing cost anything.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, ensure};
use futures_util::future::try_join_all;
use oddclusters_protocol::Lobby;
use tempfile::TempDir;
use tokio::sync::watch;

use super::copies::Copies;
use super::count;
use super::node::Node;
use super::timings::{Baseline, Timings};
use crate::players::{Addresses, Plan, Room, Workload};

/// The options of `stored`.
#[derive(Debug, clap::Args)]
pub struct Stored {
    /// The oddclusters binary to start `serve` from, on temporary SQLite files
    #[arg(long, value_name = "PATH")]
    binary: PathBuf,
    /// How many rooms are stored. Each number is a run of its own, and is compared with the first
    #[arg(long, value_name = "N,...", default_value = "1000,1000000", value_delimiter = ',', value_parser = count)]
    rooms: Vec<usize>,
    /// The moves in each stored game
    #[arg(long, value_name = "N", default_value = "20", value_parser = clap::value_parser!(u8).range(..=60))]
    moves: u8,
}

impl Stored {
    /// How often resuming and the lobby are timed.
    const SAMPLES: usize = 200;

    /// Builds a database for each number of rooms, and times start-up, resuming and the lobby on it.
    pub(super) async fn run(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut first = Baseline::default();
        for &rooms in &self.rooms {
            let folder = TempDir::new()?;
            let file = folder.path().join("rooms.db");
            let mut originals = self.play(&file, rooms).await?;
            let copies = Copies::fill(&file, rooms)?;
            let mebibytes = file.metadata()?.len() as f64 / f64::from(1 << 20);
            writeln!(out, "{rooms} rooms of {} moves, in {mebibytes:.1} MiB", self.moves)?;
            let starts = self.starts(&file)?;
            let (_node, plan) = self.serve(&file)?;
            let resumes = Self::resumes(&plan, &mut originals, &copies, rooms).await?;
            let figures =
                [("start-up", starts), ("both players resume", resumes), ("the lobby", Self::lobby(plan).await?)];
            first.report(&figures, out)?;
        }
        Ok(())
    }

    /// Starts a server on the file, and returns it with a plan for games on it.
    fn serve(&self, file: &Path) -> anyhow::Result<(Node, Plan)> {
        let node = Node::start(&self.binary, file.as_os_str())?;
        let plan = Plan::new(Addresses::new([node.address])?, 32);
        Ok((node, plan))
    }

    /// Plays the rooms that will be copied, all at once so that their rows are mixed, and leaves them unfinished.
    async fn play(&self, file: &Path, rooms: usize) -> anyhow::Result<Vec<Room>> {
        const ORIGINALS: usize = 100;
        let (_node, plan) = self.serve(file)?;
        let plan = Arc::new(plan);
        let play = async |number| {
            let mut room = Room::open(Arc::clone(&plan), number, watch::Sender::default()).await?;
            for _ in 0..self.moves {
                room.play().await?;
            }
            room.leave();
            Ok(room)
        };
        try_join_all((0..rooms.min(ORIGINALS)).map(play)).await
    }

    /// Times from spawning the process until it listens.
    fn starts(&self, file: &Path) -> anyhow::Result<Timings> {
        const STARTS: usize = 15;
        let time = |_| {
            let start = Instant::now();
            self.serve(file).map(|_running| start.elapsed())
        };
        Timings::new((0..STARTS).map(time).collect::<Result<_, _>>()?)
    }

    /// Times from connecting until both welcomes are checked, in rooms from all over the file, none of them twice.
    async fn resumes(plan: &Plan, originals: &mut [Room], copies: &Copies, rooms: usize) -> anyhow::Result<Timings> {
        let plan = Arc::new(plan.clone());
        let mut samples = Vec::new();
        let ids: Vec<_> = originals.iter().map(Room::id).collect();
        for number in (0..rooms).rev().step_by(rooms.div_ceil(Self::SAMPLES)) {
            let (id, original) = copies.room(number);
            let room = &mut originals[ids.iter().position(|id| *id == original).context("a room was never played")?];
            room.switch_to_copy(id, Arc::clone(&plan));
            let start = Instant::now();
            room.enter().await?;
            samples.push(start.elapsed());
            room.leave();
        }
        Timings::new(samples)
    }

    /// Times requests for a lobby that lists twenty games.
    async fn lobby(mut plan: Plan) -> anyhow::Result<Timings> {
        const LISTED: usize = 20;
        plan.create.public = true;
        let _workload = Workload::seat(plan.clone(), LISTED).await?;
        let mut samples = Vec::new();
        for _ in 0..Self::SAMPLES {
            let start = Instant::now();
            let answer = plan.addresses.get(0, "/api/v1/lobby").await?;
            samples.push(start.elapsed());
            let listed = serde_json::from_str::<Lobby>(&answer)?.playing.len();
            ensure!(listed == LISTED, "The lobby lists {listed} games in place of {LISTED}.");
        }
        Timings::new(samples)
    }
}
