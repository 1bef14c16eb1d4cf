//! Classic Othello: a move must flip, and a player who has none passes.

mod strategy;

use oddclusters_protocol::{Description, Piece, Seat, Square};

use super::Kind;
use crate::guide::Lesson;
use crate::rules::Rules;
use crate::{Discs, Effect, Illegal, Position, Squares, board8};

/// A position in which any forced pass has been made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Othello8 {
    discs: Discs,
    mover: Seat,
    /// The mover's legal squares: none only at the end.
    moves: u64,
}

impl Othello8 {
    pub(super) const KIND: Kind = Kind {
        id: "othello-8",
        aliases: &["classic-othello", "classic", "reversi"],
        start: || Position::new(Self::new(Discs::START, Seat::First)),
        describe: Self::describe,
        lessons: &[
            Lesson {
                caption: "A move must enclose an opposing disc, which is flipped.",
                corner: (2, 1),
                moves: &[(2, 3)],
            },
            Lesson { caption: "Diagonal lines count too.", corner: (2, 1), moves: &[(2, 3), (2, 2)] },
            Lesson {
                caption: "One disc can enclose lines in several directions.",
                corner: (2, 1),
                moves: &[(2, 3), (2, 2), (3, 2), (4, 2)],
            },
        ],
    };

    /// Takes the discs as `mover` sees them.
    fn new(discs: Discs, mover: Seat) -> Self {
        Self { discs, mover, moves: discs.moves() }
    }

    /// The board's look, and the rules in words.
    fn describe() -> Description {
        let mut game = Description::default();
        game.title = "Classic Othello".into();
        (game.rows, game.columns) = board8::labels();
        game.pieces = [Piece::new("black", [0x1c, 0x1c, 0x1c]), Piece::new("white", [0xf2, 0xf2, 0xf2])];
        game.rules = [
            "Black opens. Take turns to put a disc on an empty square where it flips at least one opposing disc.",
            "Every unbroken line of opposing discs between the new disc and another of yours, in any of eight \
             directions, is flipped to your colour. Flips do not chain.",
            "A player with no move passes automatically.",
            "The game ends when neither can move, at the turn limit, or by agreement. The player with more discs wins.",
        ]
        .map(String::from)
        .into();
        game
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

    /// Never a seat that would have to pass.
    fn to_move(&self) -> Option<Seat> {
        (self.moves != 0).then_some(self.mover)
    }

    /// Any empty square that flips.
    fn legal(&self) -> Squares {
        board8::squares(self.moves)
    }

    /// The only fault of an empty square.
    fn objection(&self) -> Illegal {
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

    /// A plain copy.
    fn boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
