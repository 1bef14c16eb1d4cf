//! The rules of Othello 15.

use oddclusters_protocol::{Seat, Square};

use crate::bitboard::Squares;
use crate::rules::{Effect, Forbidden, Illegal, Rules};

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

    /// The position with these stones, unless the centre is empty or a stone is cut off from it.
    pub(super) fn set_up(stones: [Squares; 2], mover: Seat) -> Result<Self, Forbidden> {
        let grid = Self { stones, mover };
        let centre = Square::new(ROWS / 2, COLS / 2);
        if !grid.occupied().contains(centre) {
            return Err(Forbidden { square: centre, fault: "is empty, but the first stone is always placed there" });
        }
        let mut joined = Squares::default();
        joined.insert(centre);
        while joined.grown() & grid.occupied() != joined {
            joined = joined.grown() & grid.occupied();
        }
        match (grid.occupied() - joined).nth(0) {
            Some(square) => {
                Err(Forbidden { square, fault: "is cut off from the centre, but every move touches a stone" })
            }
            None => Ok(grid),
        }
    }

    /// The points with a stone of either colour.
    #[inline(always)]
    pub(super) fn occupied(&self) -> Squares {
        self.stones[0] | self.stones[1]
    }
}

/// The opposing stones that the mover's stone at this point encloses, in all eight directions.
#[inline(always)]
fn enclosed(grid: &Grid, row: u8, column: u8) -> Squares {
    /// How far apart the indices of neighbours are. A step over any edge lands in the spare row or the spare column.
    const STEPS: [i8; 8] = [-17, -16, -15, -1, 1, 15, 16, 17];
    let own = &grid.stones[grid.mover];
    let opposing = &grid.stones[grid.mover.other()];
    let start = row * 16 + column;
    let mut found = Squares::default();
    for step in STEPS {
        let mut at = start.wrapping_add_signed(step);
        while opposing.has_index(at) {
            at = at.wrapping_add_signed(step);
        }
        if own.has_index(at) {
            at = at.wrapping_add_signed(-step);
            while at != start {
                found.insert(Square::new(at / 16, at % 16));
                at = at.wrapping_add_signed(-step);
            }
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
    #[inline(always)]
    fn legal(&self) -> Squares {
        (self.occupied().grown() & Self::POINTS) - self.occupied()
    }

    /// A move need not flip, so an empty point is illegal only if it touches no stone.
    fn why_illegal(&self) -> Illegal {
        Illegal::NotAdjacent
    }

    /// Places the mover's stone, and flips the stones that it encloses.
    #[inline(always)]
    fn place(&mut self, square: Square) -> Effect {
        let flipped = enclosed(self, square.row, square.column);
        self.stones = [self.stones[0] ^ flipped, self.stones[1] ^ flipped];
        self.stones[self.mover].insert(square);
        self.mover = self.mover.other();
        Effect::Flipped(flipped)
    }

    /// Copies the position.
    fn clone_boxed(&self) -> Box<dyn Rules> {
        Box::new(*self)
    }
}
