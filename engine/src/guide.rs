//! Diagrams of the rules. Each is played out by the rules themselves, so none can be wrong.

use oddclusters_protocol::{Description, Diagram, Grid, Seat, Square};

use crate::{Kind, Position};

/// A few moves from the start, of which the last makes a point.
#[derive(Debug)]
pub(crate) struct Lesson {
    pub(crate) caption: &'static str,
    /// The row and column of the top left square that is shown.
    pub(crate) corner: (u8, u8),
    pub(crate) moves: &'static [(u8, u8)],
}

impl Lesson {
    /// The rows and columns that are shown.
    const SIZE: (u8, u8) = (4, 5);

    /// The board before and after the last move.
    fn diagram(&self, kind: Kind) -> Diagram {
        let (mut position, mut diagram) = (kind.start(), None);
        for &(row, column) in self.moves {
            let before = self.window(&position);
            let seat = position.play(Square::new(row, column)).expect("a lesson's moves are legal").seat;
            let square = Square::new(row - self.corner.0, column - self.corner.1);
            diagram = Some(Diagram::new(self.caption, before, seat, square, self.window(&position)));
        }
        diagram.expect("a lesson has a move")
    }

    /// The pieces, all of which lie in the part that is shown.
    fn window(&self, position: &Position) -> Grid {
        let mut grid = Grid::new(Self::SIZE.0, Self::SIZE.1);
        for seat in Seat::BOTH {
            for Square { row, column } in position.pieces(seat).iter() {
                grid.set(Square::new(row - self.corner.0, column - self.corner.1), Grid::PIECES[seat]);
            }
        }
        grid
    }
}

impl Kind {
    /// The description with its diagrams, for teaching the game.
    pub fn guide(self) -> Description {
        let mut description = self.description();
        description.diagrams = self.lessons().iter().map(|lesson| lesson.diagram(self)).collect();
        description
    }
}
