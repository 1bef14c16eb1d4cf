//! Othello 15: a stone goes next to any other, and flips what it encloses.

mod edges;
mod evaluation;
mod features;
mod rules;

use oddclusters_protocol::{Description, Layout, Piece};

use self::rules::{COLS, Grid, ROWS};
use crate::rules::{Definition, Example, Position};

/// The game's names, its starting position, and the examples that teach it.
pub(super) const fn definition() -> Definition {
    Definition {
        id: "othello-15",
        aliases: &["othello"],
        start: || Position::new(Grid::start()),
        set_up: |pieces, mover| Grid::set_up(pieces, mover).map(Position::new),
        describe,
        examples: &[
            Example {
                caption: "Play next to any stone. It need not flip anything.",
                top_left: (5, 5),
                moves: &[(6, 8)],
            },
            Example {
                caption: "A line that you enclose is flipped to your colour.",
                top_left: (5, 5),
                moves: &[(7, 8), (7, 9)],
            },
            Example {
                caption: "One stone can enclose lines in several directions.",
                top_left: (5, 5),
                moves: &[(6, 6), (7, 5), (6, 7), (5, 7)],
            },
        ],
    }
}

/// Describes the game for clients: how to draw its board, and its rules in words.
fn describe() -> Description {
    let mut game = Description::default();
    game.title = "Othello 15".into();
    game.layout = Layout::Intersections;
    [game.rows, game.columns] = [ROWS, COLS].map(|count| (0..count).map(|label| label.to_string()).collect());
    game.pieces = [Piece::new("red", [0xd6, 0x33, 0x2f]), Piece::new("green", [0x2f, 0xb8, 0x74])];
    game.goal = Some("Most stones wins. Enclose a line of stones to flip it.".into());
    game.rules = [
        "Take turns to put a stone on an empty point that touches any stone, of either colour, in any of eight \
         directions. It need not flip anything.",
        "Every unbroken line of opposing stones between the new stone and another of yours is flipped to your \
         colour. Flips do not chain.",
        "The game ends on a full grid, at the turn limit, or by agreement. The player with more stones wins.",
    ]
    .map(String::from)
    .into();
    game.opening = Some("Player 1's first stone is placed at 7,7, so Player 2 makes the first choice.".into());
    game
}
