//! The task of one pair of players, who start a new game whenever theirs ends.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until};

use super::{Plan, Room, Tally};

/// When a table moves.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Pace {
    /// This long after its last move was seen. Latency counts from the sending.
    Closed { pause: Duration },
    /// On a schedule. Latency counts from the scheduled time, so a slow server cannot hide by holding moves back.
    Open { period: Duration },
}

/// A spell of play.
pub(super) struct Round {
    pub(super) pace: Pace,
    /// When the first move is due.
    pub(super) start: Instant,
    /// Every move that is due before this is made. Without it, play goes on until the table is dismissed.
    pub(super) end: Option<Instant>,
    /// Where each move's latency goes.
    pub(super) latencies: oneshot::Sender<Vec<Duration>>,
}

/// One of a crowd's tables.
pub(super) struct Table {
    pub(super) plan: Arc<Plan>,
    /// The number of its next room, and how much that grows with each.
    pub(super) number: usize,
    pub(super) stride: usize,
    pub(super) tally: watch::Sender<Tally>,
    /// Closing this dismisses the table.
    pub(super) rounds: mpsc::Receiver<Round>,
    /// Bounds how many tables sit down, or prove their games, at once.
    pub(super) door: Arc<Semaphore>,
}

impl Table {
    /// Sits down and says so, plays the rounds that it is given, and then proves every game.
    pub(super) async fn run(mut self, seated: oneshot::Sender<()>) -> anyhow::Result<()> {
        let door = Arc::clone(&self.door);
        let turn = door.acquire().await?;
        let (mut room, mut finished) = (self.open().await?, Vec::new());
        drop(turn);
        _ = seated.send(());
        while let Some(round) = room.idle(self.rounds.recv()).await? {
            self.play(round, &mut room, &mut finished).await?;
        }
        let _turn = room.idle(door.acquire()).await??;
        room.prove().await?;
        for mut room in finished {
            room.prove().await?;
        }
        Ok(())
    }

    /// The next room.
    async fn open(&mut self) -> anyhow::Result<Room> {
        let number = self.number;
        self.number += self.stride;
        Room::open(Arc::clone(&self.plan), number, self.tally.clone()).await
    }

    /// Plays one round, and reports its latencies.
    async fn play(&mut self, round: Round, room: &mut Room, finished: &mut Vec<Room>) -> anyhow::Result<()> {
        let (mut due, mut latencies) = (round.start, Vec::new());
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
            latencies.extend(room.play().await?.map(|heard_at| heard_at - due));
            due = if let Pace::Open { period } = round.pace { due + period } else { Instant::now() };
        }
        _ = round.latencies.send(latencies);
        Ok(())
    }
}
