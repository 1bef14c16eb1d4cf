//! Othello 15: a stone goes next to any other, and flips what it encloses.

mod strategy;

use oddclusters_protocol::{Description, Layout, Piece, Seat, Square};

use super::Kind;
use crate::guide::Lesson;
use crate::rules::Rules;
use crate::{Effect, Illegal, Position, Squares};

const ROWS: u8 = 15;
const COLS: u8 = 15;

/// The stones, and whose turn it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    stones: [Squares; 2],
    mover: Seat,
}

impl Grid {
    pub(super) const KIND: Kind = Kind {
        id: "othello-15",
        aliases: &["othello"],
        start: Self::start,
        describe: Self::describe,
        lessons: &[
            Lesson { caption: "Play next to any stone. It need not flip anything.", corner: (5, 5), moves: &[(6, 8)] },
            Lesson {
                caption: "A line that you enclose is flipped to your colour.",
                corner: (5, 5),
                moves: &[(7, 8), (7, 9)],
            },
            Lesson {
                caption: "One stone can enclose lines in several directions.",
                corner: (5, 5),
                moves: &[(6, 6), (7, 5), (6, 7), (5, 7)],
            },
        ],
    };
    const POINTS: Squares = Squares::rectangle(ROWS, COLS);

    /// Player 1's first stone is already in the centre.
    fn start() -> Position {
        let mut grid = Self { stones: Default::default(), mover: Seat::First };
        grid.place(Square::new(ROWS / 2, COLS / 2));
        Position::new(grid)
    }

    /// The grid's look, and the rules in words.
    fn describe() -> Description {
        let mut game = Description::default();
        game.title = "Othello 15".into();
        game.layout = Layout::Intersections;
        [game.rows, game.columns] = [ROWS, COLS].map(|count| (0..count).map(|label| label.to_string()).collect());
        game.pieces = [Piece::new("red", [0xd6, 0x33, 0x2f]), Piece::new("green", [0x2f, 0xb8, 0x74])];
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

    /// The points with a stone of either colour.
    fn occupied(&self) -> Squares {
        self.stones[0] | self.stones[1]
    }
}

/// The opposing stones that the mover's stone at this point encloses, in all eight directions.
fn enclosed(grid: &Grid, row: u8, column: u8) -> Squares {
    const DIRECTIONS: [(i8, i8); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let (own, opposing) = (grid.stones[grid.mover], grid.stones[grid.mover.other()]);
    let mut found = Squares::default();
    for (down, right) in DIRECTIONS {
        let next = |at: Square| Square::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right));
        let (mut line, mut at) = (Squares::default(), next(Square::new(row, column)));
        while opposing.contains(at) {
            line.insert(at);
            at = next(at);
        }
        if own.contains(at) {
            found = found | line;
        }
    }
    found
}

impl Rules for Grid {
    /// All 225 points.
    fn board(&self) -> Squares {
        Self::POINTS
    }

    /// The stones that now show the seat's colour.
    fn pieces(&self, seat: Seat) -> Squares {
        self.stones[seat]
    }

    /// Turns alternate until the grid is full.
    fn to_move(&self) -> Option<Seat> {
        (self.occupied() != Self::POINTS).then_some(self.mover)
    }

    /// Any empty point that touches a stone.
    fn legal(&self) -> Squares {
        (self.occupied().grown() & Self::POINTS) - self.occupied()
    }

    /// A move need not flip, so distance is the only fault.
    fn objection(&self) -> Illegal {
        Illegal::NotAdjacent
    }

    /// Flips what the new stone encloses.
    fn place(&mut self, square: Square) -> Effect {
        let flipped = enclosed(self, square.row, square.column);
        self.stones = self.stones.map(|stones| stones ^ flipped);
        self.stones[self.mover].insert(square);
        self.mover = self.mover.other();
        Effect::Flipped(flipped)
    }

    /// A plain copy.
    fn boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
