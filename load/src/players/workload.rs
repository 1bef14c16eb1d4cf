//! Many games at once, each played by a worker task.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{anyhow, bail};
use tokio::sync::{Semaphore, mpsc, oneshot, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, timeout_at};

use super::worker::{Round, Worker};
use super::{Counts, Pace, Plan, Room};

/// Players in many rooms, each room in a task of its own. Dropping it closes every socket.
///
/// A wrong reply ends its worker, and the error is returned by whichever method next waits for that worker.
pub struct Workload {
    workers: JoinSet<anyhow::Result<()>>,
    rounds: Vec<mpsc::Sender<Round>>,
    counts_by_worker: Vec<watch::Receiver<Counts>>,
}

impl Workload {
    /// Creates this many rooms, and returns once all their players are seated. Nobody moves yet.
    pub async fn seat(plan: Plan, rooms: usize) -> anyhow::Result<Self> {
        const AT_ONCE: usize = 100;
        let plan = Arc::new(plan);
        let concurrency = Arc::new(Semaphore::new(AT_ONCE));
        let mut arrivals = Vec::new();
        let mut workload = Self { workers: JoinSet::new(), rounds: Vec::new(), counts_by_worker: Vec::new() };
        for number in 0..rooms {
            let (round_sender, rounds) = mpsc::channel(1);
            let (seated, arrival) = oneshot::channel();
            let counts = watch::Sender::default();
            workload.rounds.push(round_sender);
            workload.counts_by_worker.push(counts.subscribe());
            arrivals.push(arrival);
            let plan = Arc::clone(&plan);
            let concurrency = Arc::clone(&concurrency);
            workload.workers.spawn(Worker { plan, number, stride: rooms, counts, rounds, concurrency }.run(seated));
        }
        workload.collect_answers(arrivals).await?;
        Ok(workload)
    }

    /// Has every room move as fast as it can, in the background, until [`verify`](Self::verify).
    pub async fn start(&self) {
        self.send_round(Pace::Closed { pause: Duration::ZERO }, None).await;
    }

    /// Plays for a while, and returns each move's latency.
    pub(crate) async fn play(&mut self, pace: Pace, span: Duration) -> anyhow::Result<Vec<Duration>> {
        let reports = self.send_round(pace, Some(span)).await;
        Ok(self.collect_answers(reports).await?.concat())
    }

    /// Waits until every worker has made this many more moves.
    pub async fn advance(&mut self, moves: u64) -> anyhow::Result<()> {
        self.until_each(|before, now| now.moves >= before.moves + moves).await
    }

    /// Waits until each worker in turn meets a condition, which is given its counts at the call and its counts now.
    pub async fn until_each(&mut self, is_met: impl Fn(&Counts, &Counts) -> bool) -> anyhow::Result<()> {
        let deadline = Instant::now() + 2 * Room::TIMEOUT;
        let before: Vec<Counts> = self.counts_by_worker.iter().map(|counts| *counts.borrow()).collect();
        for (index, before) in before.iter().enumerate() {
            let counts = &mut self.counts_by_worker[index];
            match timeout_at(deadline, async { counts.wait_for(|now| is_met(before, now)).await.is_ok() }).await {
                Ok(true) => {}
                Ok(false) => return Err(self.failure().await),
                Err(_) => bail!("Worker {index} came no further than from {before:?} to {:?}.", *counts.borrow()),
            }
        }
        Ok(())
    }

    /// The counts of all workers so far, summed.
    pub fn counts(&self) -> Counts {
        self.counts_by_worker.iter().map(|counts| *counts.borrow()).sum()
    }

    /// Lets the moves in flight finish, and then verifies for every game, finished ones too, that no seen move is lost,
    /// that none was played twice, and that every client is on the server's position.
    pub async fn verify(mut self) -> anyhow::Result<Counts> {
        self.rounds.clear();
        while let Some(outcome) = self.workers.join_next().await {
            outcome??;
        }
        Ok(self.counts())
    }

    /// Sends each worker a round to play, and returns the channels on which they will report its latencies.
    /// The first moves of a schedule are spread evenly over its period.
    async fn send_round(&self, pace: Pace, span: Option<Duration>) -> Vec<oneshot::Receiver<Vec<Duration>>> {
        // A schedule begins only once every worker has had the time to receive it.
        const NOTICE: Duration = Duration::from_millis(200);
        let (start, gap) = match pace {
            Pace::Open { period } => (Instant::now() + NOTICE, period / self.rounds.len() as u32),
            Pace::Closed { .. } => (Instant::now(), Duration::ZERO),
        };
        let end = span.map(|span| start + span);
        let mut reports = Vec::new();
        for (place, worker) in (0..).zip(&self.rounds) {
            let (latencies, report) = oneshot::channel();
            _ = worker.send(Round { pace, start: start + gap * place, end, latencies }).await;
            reports.push(report);
        }
        reports
    }

    /// Waits for one answer from each worker. If a worker has failed, this returns its error.
    async fn collect_answers<T>(&mut self, answers: Vec<oneshot::Receiver<T>>) -> anyhow::Result<Vec<T>> {
        let mut gathered = Vec::new();
        for answer in answers {
            let Ok(answer) = answer.await else { return Err(self.failure().await) };
            gathered.push(answer);
        }
        Ok(gathered)
    }

    /// The error of the first worker that has ended.
    async fn failure(&mut self) -> anyhow::Error {
        match self.workers.join_next().await {
            Some(Ok(Err(error))) => error,
            Some(Err(panic)) => panic.into(),
            _ => anyhow!("A worker has failed before."),
        }
    }
}
