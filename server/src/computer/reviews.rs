//! Reviews of whole games. Each is worked out once, on every thread of the pool, however many people ask for it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared, WeakShared};
use oddclusters_engine::{Game, Review};
use oddclusters_protocol::{Level, Refusal, Verdict};
use parking_lot::Mutex;
use tokio::sync::mpsc;

use super::pool::{Pool, Priority, Turn};
use super::shares::Shares;
use crate::heavy::{Permit, Requester};

/// The verdict on every move of a game.
type Verdicts = Arc<[Verdict]>;

/// A review that is being worked out. It gives `None` if a search panicked, and dropping it stops the work.
type Work = BoxFuture<'static, Option<Verdicts>>;

/// The reviews that a server has made lately, and those that it is making.
pub(super) struct Reviews {
    level: Level,
    pool: Arc<Pool>,
    shares: Arc<Shares>,
    /// Only those who wait for a review keep it alive, so it stops when the last of them leaves.
    unfinished: Mutex<Vec<(Game, WeakShared<Work>)>>,
    finished: Arc<Mutex<Cache>>,
}

impl Reviews {
    /// Starts with no reviews. Each will search as hard as `level` allows.
    pub(super) fn new(level: Level, pool: Arc<Pool>, shares: Arc<Shares>) -> Self {
        Self { level, pool, shares, unfinished: Mutex::default(), finished: Arc::default() }
    }

    /// The verdicts on a game: from the cache, from a review that somebody else has asked for, or from a new one.
    pub(super) async fn get(&self, requester: Requester, game: Game) -> Result<Verdicts, Refusal> {
        if let Some(verdicts) = self.finished.lock().get(&game) {
            return Ok(verdicts);
        }
        let _admitted = self.shares.admit(requester)?;
        self.join_or_start(requester, game).await.ok_or_else(Shares::too_busy)
    }

    /// The unfinished review of a game, which is started if there is none.
    fn join_or_start(&self, requester: Requester, game: Game) -> Shared<Work> {
        let mut unfinished = self.unfinished.lock();
        unfinished.retain(|(_, work)| work.upgrade().is_some());
        if let Some(work) = unfinished.iter().filter(|(other, _)| *other == game).find_map(|(_, work)| work.upgrade()) {
            return work;
        }
        let work = self.start(requester, game.clone()).shared();
        unfinished.extend(work.downgrade().map(|work| (game, work)));
        work
    }

    /// Sets every thread of the pool to review a game, once the requester's earlier games are done.
    fn start(&self, requester: Requester, game: Game) -> Work {
        let permit = self.shares.reviews.acquire(requester, 1);
        let level = self.level;
        let pool = Arc::clone(&self.pool);
        let finished = Arc::clone(&self.finished);
        Box::pin(async move {
            let _permit = permit.await;
            let (answer, mut answered) = mpsc::channel(1);
            Arc::new(Job { review: Review::new(game.clone(), level), answer, _permit }).submit(&pool);
            let verdicts = answered.recv().await?;
            finished.lock().put(game, Arc::clone(&verdicts));
            Some(verdicts)
        })
    }
}

/// A review in the pool. Every thread that works on it holds it.
struct Job {
    review: Review,
    answer: mpsc::Sender<Verdicts>,
    _permit: Permit,
}

impl Job {
    /// How long a thread works on one review before the jobs that wait get a turn. It first finishes its position.
    const TURN: Duration = Duration::from_millis(200);

    /// Queues the review once for each thread.
    fn submit(self: Arc<Self>, pool: &Pool) {
        for _ in 0..pool.threads() {
            let job = Arc::clone(&self);
            pool.submit(Priority::Analysis, move |turn| job.take_turn(turn));
        }
    }

    /// Searches positions for one turn, and queues the review again if any are left.
    fn take_turn(self: Arc<Self>, turn: &Turn<'_>) {
        let must_stop = || {
            turn.give_way();
            self.answer.is_closed()
        };
        if let Some(verdicts) = self.review.work_until(&|| turn.elapsed() >= Self::TURN, &must_stop) {
            _ = self.answer.try_send(verdicts.into());
        } else if self.review.has_work() && !self.answer.is_closed() {
            turn.requeue(move |turn| self.take_turn(turn));
        }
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

    /// Reviews on a pool whose only thread does nothing until the sender is dropped, and the number of jobs that wait there.
    fn held_reviews() -> (Reviews, Gauge, std::sync::mpsc::Sender<()>) {
        let waiting = Gauge::default();
        let pool = Pool::new(1, waiting.clone());
        let (release, held) = std::sync::mpsc::channel();
        let (begin, begun) = std::sync::mpsc::channel();
        pool.submit(Priority::Move, move |_| {
            begin.send(()).unwrap();
            _ = held.recv();
        });
        begun.recv().unwrap();
        (Reviews::new(Level::Medium, pool.into(), Shares::new(1, None).into()), waiting, release)
    }

    fn address(last: u8) -> Requester {
        Requester(Some([192, 0, 2, last].into()))
    }

    #[tokio::test]
    async fn those_who_ask_together_and_those_who_ask_later_share_one_review() {
        let (reviews, waiting, release) = held_reviews();
        let mut leaver = reviews.get(address(1), game(1)).boxed();
        let mut stayer = reviews.get(address(2), game(1)).boxed();
        assert!((&mut leaver).now_or_never().is_none() && (&mut stayer).now_or_never().is_none());
        assert_eq!(waiting.get(), 1);
        drop((leaver, release));
        let verdicts = stayer.await.unwrap();
        assert!(Arc::ptr_eq(&verdicts, &reviews.get(address(3), game(1)).now_or_never().unwrap().unwrap()));
        assert!(!Arc::ptr_eq(&verdicts, &reviews.get(address(3), game(2)).await.unwrap()));
    }

    #[tokio::test]
    async fn a_review_that_everybody_left_can_be_asked_for_again() {
        let (reviews, waiting, release) = held_reviews();
        for _ in 0..100 {
            assert!(reviews.get(address(1), game(1)).now_or_never().is_none());
        }
        assert_eq!(waiting.get(), 1);
        drop(release);
        assert_eq!(reviews.get(address(1), game(1)).await.unwrap().len(), 1);
    }

    #[tokio::test]
    async fn another_address_does_not_wait_behind_a_long_line_of_reviews() {
        let (reviews, waiting, release) = held_reviews();
        let mut line: Vec<_> = (1..=100).map(|turns| reviews.get(address(1), game(turns)).boxed()).collect();
        assert!(line.iter_mut().all(|review| review.now_or_never().is_none()));
        let mut other = reviews.get(address(2), game(101)).boxed();
        assert!((&mut other).now_or_never().is_none());
        assert_eq!(waiting.get(), 2);
        drop(release);
        assert_eq!(other.await.unwrap().len(), 1);
        assert!(futures_util::future::join_all(line).await.iter().all(Result::is_ok));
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
