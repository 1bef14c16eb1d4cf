//! The computer player: runs the engine's searches on a pool of threads, and limits how long each may take.

mod pool;
mod reviews;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use oddclusters_engine::{Effort, Game};
use oddclusters_protocol::{Analysis, Level, Refusal, Square};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::oneshot;

use self::pool::Pool;
pub(crate) use self::pool::Priority;
use self::reviews::Reviews;
use crate::metrics::Metrics;
use crate::room::SearchRequest;

/// The square that a search chose, and how long it ran. Time spent waiting for a thread is not included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SearchResult {
    pub(crate) square: Square,
    pub(crate) took: Duration,
}

/// The computer of all of a server's rooms.
pub(crate) struct Computer {
    pool: Pool,
    reviews: Reviews,
    metrics: Arc<Metrics>,
}

impl Computer {
    /// The longest that any search runs. On an ordinary machine, every level's budget of nodes ends before it.
    const CAP: Duration = Duration::from_millis(1500);

    /// Sizes the pool for this machine. Reviews will search as hard as `review_level` allows.
    pub(crate) fn new(metrics: Arc<Metrics>, review_level: Level) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get) as u32;
        Self { pool: Pool::new(threads, metrics.computer_queue.clone()), reviews: Reviews::new(review_level), metrics }
    }

    /// Starts a search, which stops if the receiver is dropped. The level `random` needs no search, so it is answered
    /// at once.
    pub(crate) fn search(&self, request: SearchRequest, priority: Priority) -> oneshot::Receiver<SearchResult> {
        let (answer, result) = oneshot::channel();
        let metrics = Arc::clone(&self.metrics);
        match request.level {
            Level::Random => run_search(&request, &|| Self::CAP, answer, &metrics),
            _ => self.pool.submit(priority, move |turn| run_search(&request, &|| turn.time_slice(), answer, &metrics)),
        }
        result
    }

    /// A page of the verdicts on the moves after the first `from`. It comes once the whole game has been reviewed.
    pub(crate) async fn analyse(&self, game: Game, from: usize) -> Result<Analysis, Refusal> {
        const PAGE: usize = 256;
        let mut page = Analysis::default();
        page.total = game.moves().len() as u32;
        if from < game.moves().len() {
            page.verdicts = self.reviews.get(&self.pool, game).await?.iter().skip(from).take(PAGE).copied().collect();
        }
        Ok(page)
    }
}

/// Searches until the level's budget, the pool's time slice or the clock's share runs out, or nobody waits for the
/// answer.
fn run_search(
    request: &SearchRequest,
    time_slice: &dyn Fn() -> Duration,
    answer: oneshot::Sender<SearchResult>,
    metrics: &Metrics,
) {
    if answer.is_closed() {
        return;
    }
    let started = Instant::now();
    let cap = request.time.map_or(Computer::CAP, |time| time.min(Computer::CAP));
    let nodes = Cell::new(0);
    let is_late = Cell::new(false);
    let must_stop = || {
        nodes.set(nodes.get() + Effort::NODES_PER_STOP_CHECK);
        is_late.set(started.elapsed() >= cap.min(time_slice()));
        is_late.get() || answer.is_closed()
    };
    // A named generator, whose numbers do not change between releases.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(request.seed.unwrap_or_else(rand::random));
    if let Some(square) = oddclusters_engine::think(&request.game, request.level, &mut rng, &must_stop) {
        if request.level != Level::Random {
            metrics.search_nodes.observe(nodes.get() as f64);
            metrics.searches_cut_short.inc_by(is_late.get().into());
        }
        _ = answer.send(SearchResult { square, took: started.elapsed() });
    }
}
