//! What can be read from a room: its state, and the computer's task.

use std::num::NonZeroU32;

use oddclusters_engine::{Kind, Position};
use oddclusters_protocol::{ChatLine, Seat, State, Status, Step, TimeControl};

use super::{Entry, Key, Room, Seats};

/// A position in which the computer is to move.
#[derive(Debug)]
pub(crate) struct Puzzle {
    pub(crate) seat: Seat,
    pub(crate) step: Step,
    pub(crate) position: Position,
    /// In a seeded room, a number that depends only on the seed and on how many moves were made.
    pub(crate) seed: Option<u64>,
}

impl Room {
    /// The number of the latest decision.
    pub(crate) fn seq(&self) -> u64 {
        self.seq
    }

    /// The name of the present position.
    pub(crate) fn step(&self) -> Step {
        self.step
    }

    /// Whether the lobby may list the room.
    pub(crate) fn is_public(&self) -> bool {
        self.terms.public
    }

    /// Whether this is a game from the start, with this clock and turn limit.
    pub(crate) fn is_fresh_game_of(&self, control: TimeControl, turns: Option<NonZeroU32>) -> bool {
        self.movers.is_empty()
            && self.terms.turns == turns
            && self.clock.as_ref().is_some_and(|it| it.control == control)
    }

    /// Whether the computer holds a seat.
    pub(crate) fn is_computer(&self, seat: Seat) -> bool {
        self.seating.level(seat).is_some()
    }

    /// Whether the computer is to move.
    pub(crate) fn is_computers_turn(&self) -> bool {
        self.status() == Status::Playing && self.game.position().to_move().is_some_and(|seat| self.is_computer(seat))
    }

    /// The chat that a welcome repeats.
    pub(crate) fn recent_chat(&self) -> Vec<ChatLine> {
        self.chat.recent()
    }

    /// Whether the game has begun in earnest: its clocks count, and it can no longer be aborted.
    pub(super) fn have_both_moved(&self) -> bool {
        self.has_moved == [true; 2]
    }

    /// Whether either player may still call the game off.
    pub(super) fn is_abortable(&self) -> bool {
        self.result.is_none() && !self.have_both_moved()
    }

    /// Which game is played here.
    pub(crate) fn kind(&self) -> Kind {
        self.game.kind()
    }

    /// The seats that a key opens.
    pub(crate) fn seats_of(&self, key: &Key) -> Seats {
        self.seating.opened_by(key)
    }

    /// Waiting, playing or over.
    pub(crate) fn status(&self) -> Status {
        self.status_after(&[])
    }

    /// What the status will be once these entries are applied.
    pub(crate) fn status_after(&self, entries: &[Entry]) -> Status {
        if self.result.is_some() || entries.iter().any(|entry| matches!(entry, Entry::Ended { .. })) {
            Status::Over
        } else if self.seating.free().is_none() || entries.iter().any(|entry| matches!(entry, Entry::Seated { .. })) {
            Status::Playing
        } else {
            Status::Waiting
        }
    }

    /// The room as the wire shows it at this time.
    pub(crate) fn state(&self, at: i64) -> State {
        let mut state = self.game.state(self.status(), self.result);
        (state.seq, state.step) = (self.seq, self.step);
        state.players = Seat::BOTH.map(|seat| self.seating.player(seat));
        state.offers.clone_from(&self.offers);
        (state.clock, state.public, state.abortable) = (self.clocks(at), self.terms.public, self.is_abortable());
        (state.series, state.next_room) = (self.series(), self.next_room);
        state
    }

    /// The computer's task, whenever it is to move.
    pub(crate) fn puzzle(&self) -> Option<Puzzle> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let seat = self.game.position().to_move().filter(|_| self.is_computers_turn())?;
        let seed = self
            .terms
            .seed
            .map(|seed| seed ^ (self.game.moves().len() as u64 + 1).wrapping_mul(GOLDEN_RATIO).rotate_left(32));
        Some(Puzzle { seat, step: self.step, position: self.game.position().clone(), seed })
    }
}
