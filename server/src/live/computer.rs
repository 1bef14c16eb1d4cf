//! Where the computer thinks: off the async threads, a bounded number of positions at a time.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use tokio::sync::Semaphore;
use tokio_util::task::AbortOnDropHandle;

use crate::room::{Action, Command, Puzzle, Seats};

/// The computer's move, once it has one. Dropping this withdraws the question.
pub(super) type Thought = AbortOnDropHandle<Option<Command>>;

/// A pool with a place for each core.
pub(super) struct Computer {
    places: Arc<Semaphore>,
}

impl Computer {
    /// Sizes the pool for this machine.
    pub(super) fn new() -> Self {
        Self { places: Arc::new(Semaphore::new(std::thread::available_parallelism().map_or(1, NonZeroUsize::get))) }
    }

    /// Asks for a move. The answer names its step, so a late one is refused as stale.
    pub(super) fn ask(&self, puzzle: Puzzle) -> Thought {
        let places = Arc::clone(&self.places);
        AbortOnDropHandle::new(tokio::spawn(async move {
            let place = places.acquire_owned().await.ok()?;
            let thinking = tokio::task::spawn_blocking(move || {
                let _place = place;
                solve(&puzzle)
            });
            thinking.await.ok()?
        }))
    }
}

/// Chooses with a named generator, whose numbers do not change between releases.
fn solve(puzzle: &Puzzle) -> Option<Command> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(puzzle.seed.unwrap_or_else(rand::random));
    let square = oddclusters_engine::choose(&puzzle.position, &mut rng)?;
    Some(Command::Act(Seats::One(puzzle.seat), Action::Move { step: puzzle.step, square }))
}
