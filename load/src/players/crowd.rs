//! Many tables at once.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, bail};
use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::table::{Round, Table};
use super::{Pace, Plan, Room, Tally};

/// Players in many rooms, each room in a task of its own. Dropping it closes every socket.
///
/// A wrong reply ends its table, and is the error of whichever method next waits for that table.
pub struct Crowd {
    tables: JoinSet<anyhow::Result<()>>,
    rounds: Vec<mpsc::Sender<Round>>,
    tallies: Vec<watch::Receiver<Tally>>,
}

impl Crowd {
    /// Returns once this many games have begun. Nobody moves yet.
    pub async fn seat(plan: Plan, rooms: usize) -> anyhow::Result<Self> {
        const AT_ONCE: usize = 100;
        let (plan, door, mut arrivals) = (Arc::new(plan), Arc::new(Semaphore::new(AT_ONCE)), Vec::new());
        let mut crowd = Self { tables: JoinSet::new(), rounds: Vec::new(), tallies: Vec::new() };
        for number in 0..rooms {
            let ((orders, rounds), (seated, arrival)) = (mpsc::channel(1), oneshot::channel());
            let tally = watch::Sender::default();
            crowd.rounds.push(orders);
            crowd.tallies.push(tally.subscribe());
            arrivals.push(arrival);
            let (plan, door) = (Arc::clone(&plan), Arc::clone(&door));
            crowd.tables.spawn(Table { plan, number, stride: rooms, tally, rounds, door }.run(seated));
        }
        crowd.gather(arrivals).await?;
        Ok(crowd)
    }

    /// Has every room move as fast as it can, in the background, until [`prove`](Self::prove).
    pub async fn start(&self) {
        self.order(Pace::Closed { pause: Duration::ZERO }, None).await;
    }

    /// Plays for a while, and returns each move's latency.
    pub(crate) async fn play(&mut self, pace: Pace, span: Duration) -> anyhow::Result<Vec<Duration>> {
        let reports = self.order(pace, Some(span)).await;
        Ok(self.gather(reports).await?.concat())
    }

    /// Waits until every table has made this many more moves.
    pub async fn advance(&mut self, moves: u64) -> anyhow::Result<()> {
        self.until_each(|before, now| now.moves >= before.moves + moves).await
    }

    /// Waits until each table in turn meets a condition on its tally: as it was at the call, and as it is.
    pub async fn until_each(&mut self, is_met: impl Fn(&Tally, &Tally) -> bool) -> anyhow::Result<()> {
        let deadline = Instant::now() + 2 * Room::PATIENCE;
        let before: Vec<Tally> = self.tallies.iter().map(|tally| *tally.borrow()).collect();
        for (index, before) in before.iter().enumerate() {
            let tally = &mut self.tallies[index];
            match timeout_at(deadline, async { tally.wait_for(|now| is_met(before, now)).await.is_ok() }).await {
                Ok(true) => {}
                Ok(false) => return Err(self.failure().await),
                Err(_) => bail!("Table {index} came no further than from {before:?} to {:?}.", *tally.borrow()),
            }
        }
        Ok(())
    }

    /// What all tables have met so far.
    pub fn tally(&self) -> Tally {
        self.tallies.iter().map(|tally| *tally.borrow()).sum()
    }

    /// Lets the moves in flight finish, and then proves for every game, finished ones too, that no seen move is lost,
    /// that none was played twice, and that every client is on the server's position.
    pub async fn prove(mut self) -> anyhow::Result<Tally> {
        self.rounds.clear();
        while let Some(outcome) = self.tables.join_next().await {
            outcome??;
        }
        Ok(self.tally())
    }

    /// Gives each table a round. The first moves of a schedule are spread evenly over its period.
    async fn order(&self, pace: Pace, span: Option<Duration>) -> Vec<oneshot::Receiver<Vec<Duration>>> {
        // A schedule begins only once every table has had the time to hear of it.
        const NOTICE: Duration = Duration::from_millis(200);
        let (start, gap) = match pace {
            Pace::Open { period } => (Instant::now() + NOTICE, period / self.rounds.len() as u32),
            Pace::Closed { .. } => (Instant::now(), Duration::ZERO),
        };
        let (end, mut reports) = (span.map(|span| start + span), Vec::new());
        for (place, table) in (0..).zip(&self.rounds) {
            let (latencies, report) = oneshot::channel();
            _ = table.send(Round { pace, start: start + gap * place, end, latencies }).await;
            reports.push(report);
        }
        reports
    }

    /// An answer from each table.
    async fn gather<T>(&mut self, answers: Vec<oneshot::Receiver<T>>) -> anyhow::Result<Vec<T>> {
        let mut gathered = Vec::new();
        for answer in answers {
            let Ok(answer) = answer.await else { return Err(self.failure().await) };
            gathered.push(answer);
        }
        Ok(gathered)
    }

    /// Why the first table to end did so.
    async fn failure(&mut self) -> anyhow::Error {
        match self.tables.join_next().await {
            Some(Ok(Err(error))) => error,
            Some(Err(panic)) => panic.into(),
            _ => anyhow!("A table has failed before."),
        }
    }
}
