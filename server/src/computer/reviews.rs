//! Reviews of whole games. Each is worked out once, on every thread of the pool, however many people ask for it.

use std::collections::VecDeque;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use oddclusters_engine::{Game, Review};
use oddclusters_protocol::{Code, Level, Refusal, Verdict};
use parking_lot::Mutex;
use tokio::sync::{Semaphore, mpsc};

use super::pool::{Pool, Priority};

/// The verdict on every move of a game.
type Verdicts = Arc<[Verdict]>;

/// A review that is being worked out. It gives `None` if a search panicked, and dropping it stops the work.
type Work = BoxFuture<'static, Option<Verdicts>>;

/// The reviews that a server has made lately, and those that it is making.
pub(super) struct Reviews {
    level: Level,
    /// One permit for each review that may be in the pool.
    slots: Arc<Semaphore>,
    /// Only those who wait for a review keep it alive, so it stops when the last of them leaves.
    unfinished: Mutex<Vec<(Game, WeakShared<Work>)>>,
    finished: Arc<Mutex<Cache>>,
}

impl Reviews {
    /// How many games may be in the pool at once.
    const MAX_UNFINISHED: usize = 64;

    /// Starts with no reviews. Each will search as hard as `level` allows.
    pub(super) fn new(level: Level) -> Self {
        let slots = Semaphore::new(Self::MAX_UNFINISHED).into();
        Self { level, slots, unfinished: Mutex::default(), finished: Arc::default() }
    }

    /// The verdicts on a game: from the cache, from a review that somebody else has asked for, or from a new one.
    pub(super) async fn get(&self, pool: &Pool, game: Game) -> Result<Verdicts, Refusal> {
        if let Some(verdicts) = self.finished.lock().get(&game) {
            return Ok(verdicts);
        }
        let busy = || Refusal::new(Code::Unavailable, "The computer is too busy to analyse now. Try again soon.");
        self.join_or_start(pool, game).ok_or_else(busy)?.await.ok_or_else(busy)
    }

    /// The unfinished review of a game, which is started if there is none. `None` if too many are unfinished.
    fn join_or_start(&self, pool: &Pool, game: Game) -> Option<Shared<Work>> {
        let mut unfinished = self.unfinished.lock();
        unfinished.retain(|(_, work)| work.upgrade().is_some());
        if let Some(work) = unfinished.iter().filter(|(other, _)| *other == game).find_map(|(_, work)| work.upgrade()) {
            return Some(work);
        }
        let work = self.start(pool, game.clone())?.shared();
        unfinished.extend(work.downgrade().map(|work| (game, work)));
        Some(work)
    }

    /// Sets every thread of the pool to review a game, after the games that came earlier. `None` if too many did.
    fn start(&self, pool: &Pool, game: Game) -> Option<Work> {
        let slot = Arc::new(Arc::clone(&self.slots).try_acquire_owned().ok()?);
        let review = Arc::new(Review::new(game.clone(), self.level));
        let (answer, mut answered) = mpsc::channel(1);
        for _ in 0..pool.threads() {
            let (slot, review, answer) = (Arc::clone(&slot), Arc::clone(&review), answer.clone());
            pool.submit(Priority::Review, move |turn| {
                let _slot = slot;
                let must_stop = || {
                    turn.give_way();
                    answer.is_closed()
                };
                if let Some(verdicts) = review.work(&must_stop) {
                    _ = answer.try_send(Verdicts::from(verdicts));
                }
            });
        }
        let finished = Arc::clone(&self.finished);
        Some(Box::pin(async move {
            let verdicts = answered.recv().await?;
            finished.lock().put(game, Arc::clone(&verdicts));
            Some(verdicts)
        }))
    }
}

/// Finished reviews, with the one that was last asked for at the front.
#[derive(Default)]
struct Cache(VecDeque<(Game, Verdicts)>);

impl Cache {
    /// The most moves that are kept, of all games together: a few megabytes, and enough for the longest game.
    const MAX_MOVES: usize = Game::MAX_MOVES;
    /// The most games that are kept, which is few enough to look through one by one.
    const MAX_GAMES: usize = 1000;

    /// The verdicts on a game, which becomes the last to be forgotten.
    fn get(&mut self, game: &Game) -> Option<Verdicts> {
        let entry = self.0.remove(self.0.iter().position(|(kept, _)| kept == game)?)?;
        let verdicts = Arc::clone(&entry.1);
        self.0.push_front(entry);
        Some(verdicts)
    }

    /// Keeps the verdicts on a game, and forgets the games that then do not fit.
    fn put(&mut self, game: Game, verdicts: Verdicts) {
        self.0.push_front((game, verdicts));
        self.0.truncate(Self::MAX_GAMES);
        let mut moves = 0;
        self.0.retain(|(_, verdicts)| {
            moves += verdicts.len();
            moves <= Self::MAX_MOVES
        });
    }
}

#[cfg(test)]
mod tests {
    use oddclusters_engine::Kind;
    use oddclusters_protocol::{Seat, Square};
    use prometheus_client::metrics::gauge::Gauge;

    use super::*;

    /// A game of one move. Each number of turns makes it a different game.
    fn game(turns: usize) -> Game {
        let mut game = Game::new(Kind::ALL[0], (turns as u32).try_into().ok());
        game.play(Square::new(0, 0)).unwrap();
        game
    }

    /// A pool whose only thread does nothing until the sender is dropped.
    fn held_pool() -> (Pool, Gauge, std::sync::mpsc::Sender<()>) {
        let waiting = Gauge::default();
        let pool = Pool::new(1, waiting.clone());
        let (release, held) = std::sync::mpsc::channel();
        let (begin, begun) = std::sync::mpsc::channel();
        pool.submit(Priority::Move, move |_| {
            begin.send(()).unwrap();
            _ = held.recv();
        });
        begun.recv().unwrap();
        (pool, waiting, release)
    }

    #[tokio::test]
    async fn those_who_ask_together_and_those_who_ask_later_share_one_review() {
        let (pool, waiting, release) = held_pool();
        let reviews = Reviews::new(Level::Medium);
        let mut leaver = reviews.get(&pool, game(1)).boxed();
        let mut stayer = reviews.get(&pool, game(1)).boxed();
        assert!((&mut leaver).now_or_never().is_none() && (&mut stayer).now_or_never().is_none());
        assert_eq!(waiting.get(), 1);
        drop((leaver, release));
        let verdicts = stayer.await.unwrap();
        assert!(Arc::ptr_eq(&verdicts, &reviews.get(&pool, game(1)).now_or_never().unwrap().unwrap()));
        assert!(!Arc::ptr_eq(&verdicts, &reviews.get(&pool, game(2)).await.unwrap()));
    }

    #[tokio::test]
    async fn a_full_pool_refuses_and_a_review_that_everybody_left_can_be_asked_for_again() {
        let (pool, _, release) = held_pool();
        let reviews = Reviews::new(Level::Medium);
        for _ in 0..Reviews::MAX_UNFINISHED {
            assert!(reviews.get(&pool, game(1)).now_or_never().is_none());
        }
        assert_eq!(reviews.get(&pool, game(1)).await.unwrap_err().code, Code::Unavailable);
        drop(release);
        drop(reviews.slots.acquire().await);
        assert_eq!(reviews.get(&pool, game(1)).await.unwrap().len(), 1);
    }

    #[test]
    fn the_cache_forgets_the_games_that_were_asked_for_longest_ago() {
        let verdicts = |moves| vec![Verdict::new(1, Seat::First, Square::new(0, 0), 0.0); moves].into();
        for moves in [1, Cache::MAX_MOVES / 4] {
            let fitting = Cache::MAX_GAMES.min(Cache::MAX_MOVES / moves);
            let mut cache = Cache::default();
            for turns in 1..=fitting {
                cache.put(game(turns), verdicts(moves));
            }
            assert!(cache.get(&game(1)).is_some());
            cache.put(game(fitting + 1), verdicts(moves));
            assert_eq!([1, 2, 3].map(|turns| cache.get(&game(turns)).is_some()), [true, false, true]);
        }
    }
}
