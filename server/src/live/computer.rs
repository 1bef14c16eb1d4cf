//! Puts a room's puzzles to the engine, and limits how long it thinks.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use oddclusters_engine::{Effort, Game};
use oddclusters_protocol::{Analysis, Code, Level, Refusal, Square};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::{Semaphore, oneshot};

use super::pool::{Pool, Urgency};
use crate::metrics::Metrics;
use crate::room::Puzzle;

/// A square, and how long was spent on it. Waiting for a thread is no part of that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Solution {
    pub(super) square: Square,
    pub(super) thought: Duration,
}

/// The computer of all of a server's rooms.
pub(super) struct Computer {
    pool: Pool,
    /// A place for each page of analysis that may wait.
    reviews: Arc<Semaphore>,
    metrics: Arc<Metrics>,
}

impl Computer {
    /// The longest that any search runs. On an ordinary machine, every level's budget of nodes ends before it.
    const CAP: Duration = Duration::from_millis(1500);

    /// Sizes the pool for this machine.
    pub(super) fn new(metrics: Metrics) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get) as u32;
        Self {
            pool: Pool::new(threads, metrics.computer_queue.clone()),
            reviews: Semaphore::new(64).into(),
            metrics: metrics.into(),
        }
    }

    /// Asks for a square, until the receiver is dropped. A random one takes no thinking, so it waits behind nobody.
    pub(super) fn ask(&self, puzzle: Puzzle, urgency: Urgency) -> oneshot::Receiver<Solution> {
        let ((answer, thought), metrics) = (oneshot::channel(), Arc::clone(&self.metrics));
        match puzzle.level {
            Level::Random => solve(&puzzle, &|| Self::CAP, answer, &metrics),
            _ => self.pool.submit(urgency, move |turn| solve(&puzzle, turn, answer, &metrics)),
        }
        thought
    }

    /// The verdicts on the next few moves after the first `from`. Pages are short, so that a move never waits long.
    pub(super) async fn analyse(&self, game: Game, from: usize) -> Result<Analysis, Refusal> {
        const PAGE: usize = 4;
        let busy = || Refusal::new(Code::Unavailable, "The computer is too busy to analyse now. Try again soon.");
        let place = Arc::clone(&self.reviews).try_acquire_owned().map_err(|_| busy())?;
        let (answer, answered) = oneshot::channel();
        self.pool.submit(Urgency::Review, move |_| {
            let (started, mut page, _place) = (Instant::now(), Analysis::default(), place);
            let must_stop = || answer.is_closed() || started.elapsed() >= Self::CAP;
            page.total = game.moves().len() as u32;
            page.verdicts = game.verdicts(from, &must_stop).take(PAGE).collect();
            _ = answer.send(page);
        });
        answered.await.map_err(|_| busy())
    }
}

/// Searches until the budget, the pool's turn or the clock's share runs out, or nobody waits for the answer.
fn solve(puzzle: &Puzzle, turn: &dyn Fn() -> Duration, answer: oneshot::Sender<Solution>, metrics: &Metrics) {
    if answer.is_closed() {
        return;
    }
    let (started, cap) = (Instant::now(), puzzle.time.map_or(Computer::CAP, |time| time.min(Computer::CAP)));
    let (nodes, is_late) = (Cell::new(0), Cell::new(false));
    let must_stop = || {
        nodes.set(nodes.get() + Effort::NODES_PER_STOP_CHECK);
        is_late.set(started.elapsed() >= cap.min(turn()));
        is_late.get() || answer.is_closed()
    };
    // A named generator, whose numbers do not change between releases.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(puzzle.seed.unwrap_or_else(rand::random));
    if let Some(square) = oddclusters_engine::think(&puzzle.game, puzzle.level, &mut rng, &must_stop) {
        if puzzle.level != Level::Random {
            metrics.search_nodes.observe(nodes.get() as f64);
            metrics.searches_cut_short.inc_by(is_late.get().into());
        }
        _ = answer.send(Solution { square, thought: started.elapsed() });
    }
}
