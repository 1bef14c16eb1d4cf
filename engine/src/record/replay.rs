//! Checks written moves and passes against the rules, for every format.

use std::fmt::Display;

use oddclusters_protocol::Seat;

use super::moves::Written;
use super::{RecordError, excerpt};
use crate::{Game, Kind};

/// A game that is being read.
pub(super) struct Replay {
    pub(super) game: Game,
    is_lettered: bool,
    /// The seat that has just passed, until the pass is written.
    passer: Option<Seat>,
}

impl Replay {
    /// Goes on from where the game stands.
    pub(super) fn new(game: Game) -> Self {
        Self { is_lettered: game.kind().description().is_lettered(), game, passer: None }
    }

    /// The start of classic Othello.
    pub(super) fn classic() -> Self {
        Self { game: Game::new(Kind::CLASSIC, None), is_lettered: true, passer: None }
    }

    /// Makes a move, or checks a pass. `None` is a word that is neither.
    pub(super) fn make(&mut self, spelling: &str, written: Option<Written>) -> Result<(), RecordError> {
        if written == Some(Written::Pass) {
            return self.pass(spelling);
        }
        let Some(square) = written.and_then(|written| written.square(self.is_lettered)) else {
            let example = if self.is_lettered { "d3" } else { "6,7" };
            return Err(self.fault(spelling, format_args!("is not a move. Write one as {example}")));
        };
        let made = self.game.play(square).map_err(|illegal| self.fault(spelling, illegal))?;
        self.passer = made.forces_pass.then(|| made.seat.other());
        Ok(())
    }

    /// Whose turn a file would write next: a pass is the passer's. `None` after the end.
    pub(super) fn seat_for(&self, written: Option<Written>) -> Option<Seat> {
        self.passer.filter(|_| written == Some(Written::Pass)).or(self.game.position().to_move())
    }

    /// An error at the next move, which passes do not count toward.
    pub(super) fn fault(&self, spelling: &str, fault: impl Display) -> RecordError {
        RecordError::new(format!("move {}", self.game.moves().len() + 1), format!("{} {fault}.", excerpt(spelling)))
    }

    /// Accepts a pass that the rules have made. After the end, nobody has a move.
    fn pass(&mut self, spelling: &str) -> Result<(), RecordError> {
        match (self.passer.take(), self.game.position().to_move()) {
            (None, Some(seat)) => Err(self.fault(spelling, format_args!("is a pass, but {seat} has a move"))),
            _ => Ok(()),
        }
    }
}
