//! The task of one pair of players, who start a new game whenever theirs ends.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Counts, Plan, Room};

/// When a room's next move is made.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// This long after its last move was seen. Latency counts from the sending.
    Closed { pause: Duration },
    /// On a schedule. Latency counts from the scheduled time, so a slow server cannot hide by holding moves back.
    Open { period: Duration },
}

/// A period of play at one pace.
pub(super) struct Round {
    pub(super) pace: Pace,
    /// When the first move is due.
    pub(super) start: Instant,
    /// Every move that is due before this is made. Without it, play goes on until the worker is told to stop.
    pub(super) end: Option<Instant>,
    /// Where each move's latency goes.
    pub(super) latencies: oneshot::Sender<Vec<Duration>>,
}

/// The task that plays one of a workload's games at a time.
pub(super) struct Worker {
    pub(super) plan: Arc<Plan>,
    /// The number of its next room, and how much that grows with each.
    pub(super) number: usize,
    pub(super) stride: usize,
    pub(super) counts: watch::Sender<Counts>,
    /// The rounds to play. Closing this channel tells the worker to stop.
    pub(super) rounds: mpsc::Receiver<Round>,
    /// Bounds how many workers open their first room, or verify their games, at once.
    pub(super) concurrency: Arc<Semaphore>,
}

impl Worker {
    /// Opens a room and signals `seated`, plays the rounds that it is sent, and then verifies every game.
    pub(super) async fn run(mut self, seated: oneshot::Sender<()>) -> anyhow::Result<()> {
        let concurrency = Arc::clone(&self.concurrency);
        let permit = concurrency.acquire().await?;
        let mut room = self.open().await?;
        let mut finished = Vec::new();
        drop(permit);
        _ = seated.send(());
        while let Some(round) = room.idle(self.rounds.recv()).await? {
            self.play(round, &mut room, &mut finished).await?;
        }
        let _permit = room.idle(concurrency.acquire()).await??;
        room.verify().await?;
        for mut room in finished {
            room.verify().await?;
        }
        Ok(())
    }

    /// Creates the worker's next room, and seats its players.
    async fn open(&mut self) -> anyhow::Result<Room> {
        let number = self.number;
        self.number += self.stride;
        Room::open(Arc::clone(&self.plan), number, self.counts.clone()).await
    }

    /// Plays one round, and reports its latencies.
    async fn play(&mut self, round: Round, room: &mut Room, finished: &mut Vec<Room>) -> anyhow::Result<()> {
        let mut due = round.start;
        let mut latencies = Vec::new();
        while round.end.is_none_or(|end| due < end) && !self.rounds.is_closed() {
            if room.is_over() {
                room.leave();
                finished.push(mem::replace(room, self.open().await?));
            }
            match round.pace {
                Pace::Open { .. } => room.idle(sleep_until(due)).await?,
                Pace::Closed { pause } => {
                    if !pause.is_zero() {
                        room.idle(sleep(pause)).await?;
                    }
                    due = Instant::now();
                }
            }
            if let Some(received_at) = room.play().await? {
                latencies.push(received_at - due);
            }
            due = if let Pace::Open { period } = round.pace { due + period } else { Instant::now() };
        }
        _ = round.latencies.send(latencies);
        Ok(())
    }
}
