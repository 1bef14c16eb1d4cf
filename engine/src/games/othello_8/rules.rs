//! The rules of classic Othello.

use oddclusters_protocol::{Seat, Square};

use super::discs::Discs;
use crate::bitboard::{Squares, board8};
use crate::rules::{Effect, Forbidden, Illegal, Rules};

/// A position in which any forced pass has been made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Othello8 {
    pub(super) discs: Discs,
    pub(super) mover: Seat,
    /// The mover's legal squares. There are none only when the game is over.
    pub(super) moves: u64,
}

impl Othello8 {
    /// The four discs in the centre, with Black to move.
    pub(super) fn start() -> Self {
        Self::new(Discs::START, Seat::First)
    }

    /// The position with these discs, unless the centre has a gap. A mover who has no move passes.
    pub(super) fn set_up(squares: [Squares; 2], mover: Seat) -> Result<Self, Forbidden> {
        let centre = board8::squares(Discs::START.own | Discs::START.opposing);
        if let Some(square) = (centre - squares[0] - squares[1]).nth(0) {
            return Err(Forbidden { square, fault: "is empty, but the four centre squares never are" });
        }
        let discs = Discs { own: board8::bits(squares[mover]), opposing: board8::bits(squares[mover.other()]) };
        Ok(if discs.moves() == 0 { Self::new(discs.passed(), mover.other()) } else { Self::new(discs, mover) })
    }

    /// Makes a position and finds its legal moves. `discs.own` must be the discs of `mover`.
    pub(super) fn new(discs: Discs, mover: Seat) -> Self {
        Self { discs, mover, moves: discs.moves() }
    }
}

impl Rules for Othello8 {
    /// All 64 squares.
    fn board(&self) -> Squares {
        board8::squares(u64::MAX)
    }

    /// The discs that now show the seat's colour.
    fn pieces(&self, seat: Seat) -> Squares {
        board8::squares(if seat == self.mover { self.discs.own } else { self.discs.opposing })
    }

    /// The seat whose turn it is. It always has a move, since [`place`](Self::place) makes any forced pass.
    fn to_move(&self) -> Option<Seat> {
        (self.moves != 0).then_some(self.mover)
    }

    /// Any empty square that flips.
    fn legal(&self) -> Squares {
        board8::squares(self.moves)
    }

    /// An empty square is illegal only if it flips nothing.
    fn why_illegal(&self) -> Illegal {
        Illegal::NoFlip
    }

    /// Flips what the new disc encloses, and passes for an opponent who then has no move.
    fn place(&mut self, square: Square) -> Effect {
        let next = self.discs.after(board8::bit(square).trailing_zeros());
        let flipped = self.discs.opposing ^ next.own;
        *self = Self::new(next, self.mover.other());
        if self.moves == 0 {
            *self = Self::new(next.passed(), self.mover.other());
        }
        Effect::Flipped(board8::squares(flipped))
    }

    /// Copies the position.
    fn clone_boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
