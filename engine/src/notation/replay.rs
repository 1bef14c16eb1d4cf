//! Checks written moves and passes against the rules, for every format.

use std::fmt::Display;

use oddclusters_protocol::Seat;

use super::error::{RecordError, excerpt};
use super::moves::WrittenMove;
use crate::games::Kind;
use crate::play::Game;

/// A game that is being read.
pub(crate) struct Replay {
    pub(crate) game: Game,
    is_lettered: bool,
    /// The seat that the rules have just made pass, until the file's own word for that pass is read.
    passer: Option<Seat>,
}

impl Replay {
    /// Starts reading moves into a game, from its current position.
    pub(crate) fn new(game: Game) -> Self {
        Self { is_lettered: game.kind().description().is_lettered(), game, passer: None }
    }

    /// Starts reading a game of classic Othello.
    pub(crate) fn classic() -> Self {
        Self { game: Game::new(Kind::CLASSIC, None), is_lettered: true, passer: None }
    }

    /// Plays a written move, or checks a written pass. `written` is `None` for a word that is neither, which is an
    /// error. `spelling` is the file's own text, for the error to quote.
    pub(crate) fn make(&mut self, spelling: &str, written: Option<WrittenMove>) -> Result<(), RecordError> {
        if written == Some(WrittenMove::Pass) {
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

    /// The seat to which this move must belong: the one that has just passed if it is a pass, and otherwise the one to
    /// move. `None` after the end of the game.
    pub(crate) fn seat_for(&self, written: Option<WrittenMove>) -> Option<Seat> {
        self.passer.filter(|_| written == Some(WrittenMove::Pass)).or(self.game.position().to_move())
    }

    /// Makes an error that quotes `spelling` and gives the next move's number. Passes are not numbered.
    pub(crate) fn fault(&self, spelling: &str, fault: impl Display) -> RecordError {
        RecordError::new(format!("move {}", self.game.moves().len() + 1), format!("{} {fault}.", excerpt(spelling)))
    }

    /// Accepts a written pass if the rules forced one, or if the game is over.
    fn pass(&mut self, spelling: &str) -> Result<(), RecordError> {
        match (self.passer.take(), self.game.position().to_move()) {
            (None, Some(seat)) => Err(self.fault(spelling, format_args!("is a pass, but {seat} has a move"))),
            _ => Ok(()),
        }
    }
}
