//! A room as a pure state machine: `decide` turns a command into entries, and `apply` folds them in.

mod apply;
mod chat;
mod clock;
mod create;
mod decide;
mod entering;
mod entry;
mod history;
mod now;
mod offers;
mod puzzle;
mod rematch;
mod seating;
#[cfg(test)]
mod tests;
mod view;

use oddclusters_engine::Game;
use oddclusters_protocol::{Offer, Outcome, RoomId, Seat, Step};

pub(crate) use self::apply::Damage;
use self::chat::Chat;
use self::clock::Clock;
pub(crate) use self::decide::{Action, Command, Way};
use self::entry::Terms;
pub(crate) use self::entry::{Entry, Key};
pub(crate) use self::now::{Attendance, Cut, Now};
pub(crate) use self::puzzle::Puzzle;
use self::seating::Seating;
pub(crate) use self::seating::Seats;

/// Everything that a room's log adds up to.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// How many decisions have been applied.
    seq: u64,
    step: Step,
    terms: Terms,
    game: Game,
    /// Who made each of the game's moves.
    movers: Vec<Seat>,
    /// Whether each seat has moved in this room. The moves of a saved game do not count, and a takeback undoes nothing.
    has_moved: [bool; 2],
    seating: Seating,
    clock: Option<Clock>,
    /// The offers that await an answer.
    offers: Vec<Offer>,
    /// Every offer made at this step, answered or not.
    offered: Vec<Offer>,
    chat: Chat,
    result: Option<Outcome>,
    next_room: Option<RoomId>,
}
