//! A room as a pure state machine, with no socket, store or clock of its own. Call it in this order:
//!
//! 1. [`Room::plan`] gives the entries that start a log, and [`Room::replay`] rebuilds a room from one.
//! 2. [`Room::due`] gives the entries that the passing of time calls for, such as a timeout.
//! 3. Once nothing is due, [`Room::decide`] turns a command into entries, or refuses it.
//! 4. The caller stores the entries, and only then hands them to [`Room::apply`].

mod absence;
mod apply;
mod challenge;
mod chat;
mod clock;
mod computer;
mod context;
mod create;
mod decide;
mod delivery;
mod entrant;
mod entry;
mod history;
mod joining;
mod offers;
mod rematch;
mod replay_error;
mod seating;
mod summary;
#[cfg(test)]
mod tests;
mod tournament;
mod view;

use oddclusters_engine::Game;
use oddclusters_protocol::{Offer, Outcome, RoomId, Seat, Step};

use self::chat::Chat;
use self::clock::Clock;
pub(crate) use self::computer::SearchRequest;
pub(crate) use self::context::{Attendance, Context, NodeFailure};
pub(crate) use self::create::NewRoom;
pub(crate) use self::decide::{Action, Command, JoinMethod};
use self::delivery::DoneActions;
pub(crate) use self::entrant::{Entrant, SeatHolders};
pub(crate) use self::entry::{Account, Entry, PlayedResult, PlayerId, SecretHash, Terms, TournamentPlace, stored_enum};
pub(crate) use self::replay_error::ReplayError;
use self::seating::Seating;
pub(crate) use self::seating::Seats;
pub(crate) use self::summary::Snapshot;

/// One game with its players, clocks and chat: the result of applying every entry of its log.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    /// How many rows of the log have been applied. One row holds the entries of one decision.
    seq: u64,
    step: Step,
    terms: Terms,
    /// The time of the log's first row, in milliseconds since 1970.
    created_at: i64,
    /// The time of the row that has the result.
    ended_at: Option<i64>,
    /// Whether the invited player has said no.
    is_declined: bool,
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
    /// The offers that were turned down at this step.
    declined: Vec<Offer>,
    done_actions: DoneActions,
    chat: Chat,
    result: Option<Outcome>,
    next_room: Option<RoomId>,
}
