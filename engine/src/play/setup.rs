//! A position that is set up piece by piece, and from which a game can start.

use std::fmt;

use oddclusters_protocol::{Grid, Seat};

use crate::bitboard::Squares;
use crate::games::Kind;
use crate::rules::Position;

/// A board and the side to move, which have not been checked against any game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The pieces, as a state's `board` has them.
    pub board: Grid,
    /// Whose turn it is.
    pub to_move: Seat,
}

impl Setup {
    /// The setup of a position. If nobody can move there, the first seat counts as the mover.
    pub(crate) fn of(position: &Position) -> Self {
        Self { board: position.grid(), to_move: position.to_move().unwrap_or(Seat::First) }
    }

    /// The form that other Othello programs take: `X`, `O` or `-` for each square, a space, and the side to move.
    pub(crate) fn compact(&self) -> String {
        self.to_string().replace('/', "").replace('.', "-").to_ascii_uppercase()
    }

    /// The position in a game, or else a sentence that says why its rules forbid it.
    pub(super) fn position(&self, kind: Kind) -> Result<Position, String> {
        let usual = kind.start();
        let (rows, columns) = usual.grid().size();
        if self.board.size() != (rows, columns) {
            return Err(format!("{} is played on a board of {rows}×{columns}.", kind.description().title));
        }
        let mut pieces = [Squares::default(); 2];
        for square in usual.board().iter() {
            if let Some(seat) = self.board.owner(square) {
                pieces[seat].insert(square);
            }
        }
        kind.set_up(pieces, self.to_move).map_err(|forbidden| {
            format!("{} {}.", kind.description().name(forbidden.square).unwrap_or_default(), forbidden.fault)
        })
    }
}

impl fmt::Display for Setup {
    /// Writes the value of a `Start` tag: the rows joined by `/`, a space, and `x` or `o` to move.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.board.rows().collect::<Vec<_>>().join("/"), char::from(Grid::PIECES[self.to_move]))
    }
}
