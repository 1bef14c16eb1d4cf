//! What the computer is asked: its own move, a hint for a person, or its verdicts on a game.

use std::time::Duration;

use oddclusters_engine::{Game, Record};
use oddclusters_protocol::{Code, Level, Refusal, Seat, Step};

use super::decide::{Decision, refuse};
use super::{Room, Seats};

/// A position for the computer to find a move in, and how it may search.
#[derive(Debug)]
pub(crate) struct SearchRequest {
    pub(crate) game: Game,
    pub(crate) level: Level,
    /// In a seeded room, a number that depends only on the seed and on how many moves were made.
    pub(crate) seed: Option<u64>,
    /// How much of its clock the computer may spend.
    pub(crate) time: Option<Duration>,
}

impl Room {
    /// The seat that the computer has to move for, if any.
    pub(crate) fn computers_turn(&self) -> Option<Seat> {
        self.to_move().filter(|&seat| self.is_computer(seat))
    }

    /// The search for the computer's move, if it is to move. On a clock it may spend a small share of the time that is
    /// left, so that it never runs out.
    pub(crate) fn search_request(&self) -> Option<SearchRequest> {
        const SHARE: u64 = 30;
        let seat = self.to_move()?;
        let level = self.seating.level(seat)?;
        let time =
            self.clock.as_ref().map(|it| (it.left[seat] / SHARE + it.control.increment_ms / 2).min(it.left[seat] / 2));
        Some(SearchRequest { time: time.map(Duration::from_millis), ..self.hint_request(level) })
    }

    /// The search for a good move for the seat to move, with no limit from the clock.
    pub(crate) fn hint_request(&self, level: Level) -> SearchRequest {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let stir = (self.game.moves().len() as u64 + 1).wrapping_mul(GOLDEN_RATIO).rotate_left(32);
        SearchRequest { game: self.game.clone(), level, seed: self.terms.seed.map(|seed| seed ^ stir), time: None }
    }

    /// The game, to be studied or reviewed. Anybody may ask, so it is refused while two remote people are playing it.
    pub(crate) fn for_analysis(&self) -> Result<Record, Refusal> {
        if self.result.is_none() && !self.seating.is_solo_or_local() {
            return refuse(Code::NotAllowed, "A game between two people can be studied only after its end.");
        }
        Ok(self.record(None))
    }

    /// Allows a hint on one's own turn, unless the opponent is a person elsewhere. A hint is never stored.
    pub(super) fn allow_hint(&self, seats: Seats, step: Option<Step>) -> Decision {
        let mover = self.mover()?;
        self.require_step(step)?;
        match seats {
            _ if !self.seating.is_solo_or_local() => {
                refuse(Code::NotAllowed, "Hints are for games against the computer, or at one keyboard.")
            }
            _ if !seats.contains(mover) => refuse(Code::NotYourTurn, "It is not your turn. Ask again when it is."),
            _ => Ok(Vec::new()),
        }
    }
}
