//! Odd Clusters: a placement that makes an even cluster removes it.

mod evaluation;
mod features;
mod rules;

use oddclusters_protocol::{Description, Piece};

use self::rules::OddClusters;
use crate::bitboard::board8;
use crate::rules::{Definition, Example, Position};

/// The game's names, its starting position, and the examples that teach it.
pub(super) const fn definition() -> Definition {
    Definition {
        id: "odd-clusters",
        aliases: &[],
        start: || Position::new(OddClusters::start()),
        set_up: |pieces, mover| OddClusters::set_up(pieces, mover).map(Position::new),
        describe,
        examples: &[
            Example {
                caption: "Two side by side make an even cluster, so both are removed.",
                top_left: (0, 0),
                moves: &[(1, 1), (2, 3), (1, 2)],
            },
            Example {
                caption: "Three make an odd cluster, which stays.",
                top_left: (0, 0),
                moves: &[(1, 1), (3, 0), (1, 3), (3, 4), (1, 2)],
            },
            Example {
                caption: "Diagonals do not join, and neither do opposing pieces.",
                top_left: (0, 0),
                moves: &[(1, 1), (1, 2), (2, 2)],
            },
        ],
    }
}

/// Describes the game for clients: how to draw its board, and its rules in words.
fn describe() -> Description {
    let mut game = Description::default();
    game.title = "Odd Clusters".into();
    (game.rows, game.columns) = board8::labels();
    game.pieces = [Piece::new("blue", [0x2f, 0x7d, 0xe1]), Piece::new("orange", [0xe8, 0x83, 0x1a])];
    game.goal = Some("Most pieces wins. Your even clusters are cleared.".into());
    game.rules = [
        "Take turns to place one piece on any empty square. There is no passing.",
        "Your pieces that touch side to side form a cluster. Diagonals do not join.",
        "If your new piece makes its cluster an even size, the whole cluster is removed. Your opponent's pieces \
         are never touched.",
        "The game ends on a full board, at the turn limit, or by agreement. The player with more pieces wins.",
    ]
    .map(String::from)
    .into();
    game.joined = true;
    game.agree_after = Some(64);
    game.match_turns = Some(32);
    game
}
