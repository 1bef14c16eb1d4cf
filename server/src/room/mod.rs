//! A room as a pure state machine: `decide` turns a command into entries, and `apply` folds them in.

mod apply;
mod create;
mod decide;
mod entry;
mod seating;
#[cfg(test)]
mod tests;
mod view;

use oddclusters_engine::Game;
use oddclusters_protocol::{Offer, Outcome, Step};

pub(crate) use self::apply::Damage;
pub(crate) use self::decide::{Action, Command};
pub(crate) use self::entry::{Entry, Key};
use self::seating::Seating;
pub(crate) use self::seating::Seats;
pub(crate) use self::view::Puzzle;

/// Everything that a room's log adds up to.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// How many decisions have been applied.
    seq: u64,
    step: Step,
    game: Game,
    seed: Option<u64>,
    seating: Seating,
    /// The offers that await an answer.
    offers: Vec<Offer>,
    /// Every offer made at this step, answered or not.
    offered: Vec<Offer>,
    result: Option<Outcome>,
}
