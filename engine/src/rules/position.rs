//! A position of any game.

use oddclusters_protocol::{Seat, Square};

use super::interface::{Effect, Illegal, Rules};
use crate::bitboard::Squares;
use crate::search::{Estimator, SearchParameters};

/// The pieces and the turn, with no history. Making a move allocates nothing.
#[derive(Debug)]
pub struct Position(Box<dyn Rules>);

/// A move that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The mover.
    pub seat: Seat,
    /// Where the piece went.
    pub square: Square,
    /// What it did to other pieces.
    pub effect: Effect,
    /// Whether the opponent then had to pass, so that the mover goes again.
    pub forces_pass: bool,
}

impl Position {
    /// Wraps one game's position, so that callers need not know which game it is.
    pub(crate) fn new(rules: impl Rules + 'static) -> Self {
        Self(Box::new(rules))
    }

    /// Every square of the board.
    pub fn board(&self) -> Squares {
        self.0.board()
    }

    /// One seat's pieces.
    pub fn pieces(&self, seat: Seat) -> Squares {
        self.0.pieces(seat)
    }

    /// The seat whose turn it is, or `None` once nobody can move.
    pub fn to_move(&self) -> Option<Seat> {
        self.0.to_move()
    }

    /// Where the seat to move may play.
    pub fn legal(&self) -> Squares {
        self.0.legal()
    }

    /// The legal squares that would clear the mover's own pieces.
    pub fn clearing(&self) -> Squares {
        self.0.clearing()
    }

    /// How many pieces each seat has.
    pub fn score(&self) -> [u16; 2] {
        Seat::BOTH.map(|seat| self.pieces(seat).len())
    }

    /// How many squares have no piece.
    pub fn empty_count(&self) -> u16 {
        self.board().len() - self.score().iter().sum::<u16>()
    }

    /// The seat with more pieces, or `None` if they are level.
    pub fn leader(&self) -> Option<Seat> {
        let score = self.score();
        Seat::BOTH.into_iter().find(|&seat| score[seat] > score[seat.other()])
    }

    /// The move that a search prefers. Somebody must be to move.
    pub(crate) fn search(&self, parameters: SearchParameters<'_>) -> Square {
        self.0.search(parameters)
    }

    /// The game's learnt evaluation and selective search, set to this position.
    pub(crate) fn estimator(&self) -> &dyn Estimator {
        &*self.0
    }

    /// Makes a move for the seat to move. An illegal one changes nothing.
    pub fn play(&mut self, square: Square) -> Result<Move, Illegal> {
        let seat = self.to_move().ok_or(Illegal::GameOver)?;
        if self.legal().contains(square) {
            let effect = self.0.place(square);
            Ok(Move { seat, square, effect, forces_pass: self.to_move() == Some(seat) })
        } else if !self.board().contains(square) {
            Err(Illegal::OffBoard)
        } else if (self.pieces(seat) | self.pieces(seat.other())).contains(square) {
            Err(Illegal::Occupied)
        } else {
            Err(self.0.why_illegal())
        }
    }
}

impl Clone for Position {
    /// Copies the game behind the trait object.
    fn clone(&self) -> Self {
        Self(self.0.clone_boxed())
    }
}
