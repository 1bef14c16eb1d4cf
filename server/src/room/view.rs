//! What can be read from a room: its state, its saved game, and the computer's task.

use oddclusters_engine::{Kind, Position, Record};
use oddclusters_protocol::{Seat, State, Status, Step};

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

    /// The room as the wire shows it.
    pub(crate) fn state(&self) -> State {
        let mut state = self.game.state(self.status(), self.result);
        (state.seq, state.step) = (self.seq, self.step);
        state.players = Seat::BOTH.map(|seat| self.seating.player(seat));
        state.offers.clone_from(&self.offers);
        state
    }

    /// The game so far, as the player in `seat` would save it.
    pub(crate) fn record(&self, seat: Option<Seat>) -> Record {
        let players = Seat::BOTH.map(|seat| self.seating.player(seat));
        let level = Seat::BOTH.into_iter().find_map(|seat| self.seating.level(seat));
        Record {
            game: self.game.clone(),
            kinds: players.each_ref().map(|player| player.as_ref().map(|player| player.kind)),
            names: players.map(|player| player.map(|player| player.name)),
            seat: seat.filter(|_| level.is_none()),
            level,
            clock: None,
            result: self.result,
        }
    }

    /// The computer's task, whenever it is to move.
    pub(crate) fn puzzle(&self) -> Option<Puzzle> {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let seat = self.game.position().to_move().filter(|_| self.status() == Status::Playing)?;
        self.seating.level(seat)?;
        let seed = self
            .seed
            .map(|seed| seed ^ (self.game.moves().len() as u64 + 1).wrapping_mul(GOLDEN_RATIO).rotate_left(32));
        Some(Puzzle { seat, step: self.step, position: self.game.position().clone(), seed })
    }
}
