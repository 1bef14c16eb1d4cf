//! Checks written moves and passes against the rules, for every format.

use std::fmt::Display;
use std::num::NonZeroU32;

use oddclusters_protocol::Seat;

use super::error::{RecordError, excerpt};
use super::moves::WrittenMove;
use crate::games::Kind;
use crate::play::{Game, Setup};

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

    /// Starts reading a game from a position. `place` is where that is written, for the error if the rules forbid it.
    pub(crate) fn set_up(
        kind: Kind,
        turns: Option<NonZeroU32>,
        setup: &Setup,
        place: &str,
    ) -> Result<Self, RecordError> {
        let game = Game::set_up(kind, turns, setup).map_err(|fault| RecordError::new(place, fault))?;
        let passer = Some(setup.to_move).filter(|&seat| game.position().to_move() == Some(seat.other()));
        Ok(Self { passer, ..Self::new(game) })
    }

    /// Starts reading a game of classic Othello.
    pub(crate) fn classic() -> Self {
        Self { game: Game::new(Kind::CLASSIC, None), is_lettered: true, passer: None }
    }

    /// Reads squares as letters and numbers, even in a game whose columns have numbers.
    pub(crate) fn with_letters(self) -> Self {
        Self { is_lettered: true, ..self }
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

    /// Does what [`make`](Self::make) does, for a format that says whose move it is. A pass belongs to the seat that the
    /// rules have just made pass.
    pub(crate) fn make_as(
        &mut self,
        seat: Seat,
        spelling: &str,
        written: Option<WrittenMove>,
    ) -> Result<(), RecordError> {
        let mover = self.passer.filter(|_| written == Some(WrittenMove::Pass)).or(self.game.position().to_move());
        if mover.is_some_and(|mover| mover != seat) {
            return Err(self.fault(spelling, format_args!("is played by {}, out of turn", ["Black", "White"][seat])));
        }
        self.make(spelling, written)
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
