//! The computer player: runs the engine's searches on a pool of threads, and limits how long each may take.

mod pool;
mod reviews;
mod shares;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::{Duration, Instant};

use oddclusters_engine::{AnalysisBudget, Effort, Game, Kind};
use oddclusters_protocol::{Analysis, Level, Refusal, Square, Values};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::oneshot;

use self::pool::Pool;
pub(crate) use self::pool::Priority;
use self::reviews::Reviews;
use self::shares::Shares;
use crate::config::Settings;
use crate::heavy::Requester;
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
    pool: Arc<Pool>,
    shares: Arc<Shares>,
    /// How hard values and reviews are searched.
    advice_level: Level,
    reviews: Reviews,
    metrics: Arc<Metrics>,
}

impl Computer {
    /// The longest that any search runs. On an ordinary machine, every level's budget of nodes ends before it.
    const CAP: Duration = Duration::from_millis(1500);

    /// Sizes the pool for this machine.
    pub(crate) fn new(metrics: Arc<Metrics>, settings: &Settings) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        let pool = Arc::new(Pool::new(threads as u32, metrics.computer_queue.clone()));
        let most_each = settings.has_rate_limits.then_some(settings.limits.max_address_searches as usize);
        let shares = Arc::new(Shares::new(threads, most_each));
        let advice_level = settings.club.advice_level();
        let reviews = Reviews::new(advice_level, Arc::clone(&pool), Arc::clone(&shares));
        Self { pool, shares, advice_level, reviews, metrics }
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
    pub(crate) async fn analyse(&self, requester: Requester, game: Game, from: usize) -> Result<Analysis, Refusal> {
        const PAGE: usize = 256;
        let mut page = Analysis::default();
        page.total = game.moves().len() as u32;
        if from < game.moves().len() {
            page.verdicts = self.reviews.get(requester, game).await?.iter().skip(from).take(PAGE).copied().collect();
        }
        Ok(page)
    }

    /// The values of a game's present position, at an effort from 0. One above the highest counts as the highest.
    pub(crate) async fn values(&self, requester: Requester, game: Game, effort: u8) -> Result<Values, Refusal> {
        let budgets = AnalysisBudget::for_study(self.advice_level, game.kind());
        let highest = budgets.len() as u8 - 1;
        let budget = budgets[usize::from(effort.min(highest))];
        let mut values =
            self.search_for(requester, effort == 0, move |must_stop| game.values(budget, must_stop)).await?;
        values.next_effort = (effort < highest && !values.exact).then(|| effort + 1);
        Ok(values)
    }

    /// A random opening that favours neither side. The same seed gives the same one.
    pub(crate) async fn opening(&self, requester: Requester, kind: Kind, seed: Option<u64>) -> Result<Game, Refusal> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or_else(rand::random));
        self.search_for(requester, true, move |must_stop| Game::balanced_opening(kind, &mut rng, must_stop)).await
    }

    /// Runs a search when its requester's turn comes, below moves and hints. Dropping the future stops it.
    async fn search_for<T: Send + 'static>(
        &self,
        requester: Requester,
        is_brief: bool,
        search: impl FnOnce(&dyn Fn() -> bool) -> Option<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let _admitted = self.shares.admit(requester)?;
        let (queue, priority) = if is_brief {
            (&self.shares.brief_searches, Priority::Brief)
        } else {
            (&self.shares.long_searches, Priority::Analysis)
        };
        let permit = queue.acquire(requester, 1).await;
        let (answer, answered) = oneshot::channel();
        self.pool.submit(priority, move |turn| {
            let _permit = permit;
            let must_stop = || {
                turn.give_way();
                answer.is_closed()
            };
            if !must_stop()
                && let Some(found) = search(&must_stop)
            {
                _ = answer.send(found);
            }
        });
        answered.await.map_err(|_| Shares::too_busy())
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
