//! The rules of Othello 15.

use oddclusters_protocol::{Seat, Square};

use crate::bitboard::Squares;
use crate::rules::{Effect, Illegal, Rules};

pub(super) const ROWS: u8 = 15;
pub(super) const COLS: u8 = 15;

/// The stones, and whose turn it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    pub(super) stones: [Squares; 2],
    pub(super) mover: Seat,
}

impl Grid {
    /// Every point of the grid.
    pub(super) const POINTS: Squares = Squares::rectangle(ROWS, COLS);

    /// The starting position, in which Player 1's first stone is already in the centre.
    pub(super) fn start() -> Self {
        let mut grid = Self { stones: Default::default(), mover: Seat::First };
        grid.place(Square::new(ROWS / 2, COLS / 2));
        grid
    }

    /// The points with a stone of either colour.
    pub(super) fn occupied(&self) -> Squares {
        self.stones[0] | self.stones[1]
    }
}

/// The opposing stones that the mover's stone at this point encloses, in all eight directions.
fn enclosed(grid: &Grid, row: u8, column: u8) -> Squares {
    const DIRECTIONS: [(i8, i8); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let own = grid.stones[grid.mover];
    let opposing = grid.stones[grid.mover.other()];
    let mut found = Squares::default();
    for (down, right) in DIRECTIONS {
        let next = |at: Square| Square::new(at.row.wrapping_add_signed(down), at.column.wrapping_add_signed(right));
        let mut line = Squares::default();
        let mut at = next(Square::new(row, column));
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

    /// A move need not flip, so an empty point is illegal only if it touches no stone.
    fn why_illegal(&self) -> Illegal {
        Illegal::NotAdjacent
    }

    /// Places the mover's stone, and flips the stones that it encloses.
    fn place(&mut self, square: Square) -> Effect {
        let flipped = enclosed(self, square.row, square.column);
        self.stones = self.stones.map(|stones| stones ^ flipped);
        self.stones[self.mover].insert(square);
        self.mover = self.mover.other();
        Effect::Flipped(flipped)
    }

    /// Copies the position.
    fn clone_boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
