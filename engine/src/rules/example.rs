//! Diagrams of the rules. Each is played out by the rules themselves, so none can be wrong.

use oddclusters_protocol::{Diagram, Grid, Seat, Square};

use super::position::Position;

/// A few moves from the start of a game, the last of which illustrates a rule.
#[derive(Debug)]
pub(crate) struct Example {
    pub(crate) caption: &'static str,
    /// The row and column of the top left square that is shown.
    pub(crate) top_left: (u8, u8),
    pub(crate) moves: &'static [(u8, u8)],
}

impl Example {
    /// How many rows and columns a diagram shows.
    const SIZE: (u8, u8) = (4, 5);

    /// Plays the moves from the starting position, and draws the board before and after the last of them.
    pub(crate) fn diagram(&self, mut position: Position) -> Diagram {
        let mut diagram = None;
        for &(row, column) in self.moves {
            let before = self.visible_part(&position);
            let seat = position.play(Square::new(row, column)).expect("an example's moves are legal").seat;
            let square = Square::new(row - self.top_left.0, column - self.top_left.1);
            diagram = Some(Diagram::new(self.caption, before, seat, square, self.visible_part(&position)));
        }
        diagram.expect("an example has a move")
    }

    /// The part of the board that the diagram shows. Every piece must lie inside it.
    fn visible_part(&self, position: &Position) -> Grid {
        let mut grid = Grid::new(Self::SIZE.0, Self::SIZE.1);
        for seat in Seat::BOTH {
            for Square { row, column } in position.pieces(seat).iter() {
                grid.set(Square::new(row - self.top_left.0, column - self.top_left.1), Grid::PIECES[seat]);
            }
        }
        grid
    }
}
