//! Classic Othello: a move must flip, and a player who has none passes.

mod discs;
mod evaluation;
mod features;
mod rules;
mod solver;
mod vector;

use oddclusters_protocol::{Description, Piece};

pub use self::discs::Discs;
use self::rules::Othello8;
pub use self::solver::Solution;
use crate::bitboard::board8;
use crate::rules::{Definition, Example, Position};

/// The game's names, its starting position, and the examples that teach it.
pub(super) const fn definition() -> Definition {
    Definition {
        id: "othello-8",
        aliases: &["classic-othello", "classic", "reversi"],
        start: || Position::new(Othello8::start()),
        set_up: |pieces, mover| Othello8::set_up(pieces, mover).map(Position::new),
        describe,
        examples: &[
            Example {
                caption: "A move must enclose an opposing disc, which is flipped.",
                top_left: (2, 1),
                moves: &[(2, 3)],
            },
            Example { caption: "Diagonal lines count too.", top_left: (2, 1), moves: &[(2, 3), (2, 2)] },
            Example {
                caption: "One disc can enclose lines in several directions.",
                top_left: (2, 1),
                moves: &[(2, 3), (2, 2), (3, 2), (4, 2)],
            },
        ],
    }
}

/// Describes the game for clients: how to draw its board, and its rules in words.
fn describe() -> Description {
    let mut game = Description::default();
    game.title = "Classic Othello".into();
    (game.rows, game.columns) = board8::labels();
    game.pieces = [Piece::new("black", [0x1c, 0x1c, 0x1c]), Piece::new("white", [0xf2, 0xf2, 0xf2])];
    game.random_opening = true;
    game.goal = Some("Most discs wins. Each move must enclose a line, and flips it.".into());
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
