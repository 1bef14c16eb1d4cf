//! Classic Othello on two bitboards: move generation, flips and stable discs. The search and the solver spend most of
//! their time here.

/// A position of classic Othello as the mover sees it. Square a1 is the lowest bit, and a row is a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discs {
    pub(super) own: u64,
    pub(super) opposing: u64,
}

impl Discs {
    /// Black is to move, with e4 and d5.
    pub const START: Self = Self { own: 1 << 28 | 1 << 35, opposing: 1 << 27 | 1 << 36 };
    /// From each square to the edge: four rays toward higher bits, then their opposites.
    pub(super) const RAYS: &[[u64; 8]; 64] = &Self::rays();
    pub(super) const CORNERS: u64 = 0x8100_0000_0000_0081;
    /// Columns b to g: the only ones in which a line that is not vertical can flip a disc.
    pub(super) const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

    /// Makes a position from the mover's discs and the opponent's. `None` if they share a square.
    pub fn new(own: u64, opposing: u64) -> Option<Self> {
        (own & opposing == 0).then_some(Self { own, opposing })
    }

    /// The squares without a disc.
    pub(super) fn empty(self) -> u64 {
        !(self.own | self.opposing)
    }

    /// How many squares have no disc.
    #[inline]
    pub(super) fn empties(self) -> u32 {
        self.empty().count_ones()
    }

    /// The mover's score if the game has ended: the lead in discs, with the empty squares given to the winner.
    #[inline]
    pub(super) fn final_score(self) -> i32 {
        self.lead() + self.lead().signum() * self.empties() as i32
    }

    /// How many more discs the mover has.
    pub(super) fn lead(self) -> i32 {
        self.own.count_ones() as i32 - self.opposing.count_ones() as i32
    }

    /// Finds discs of the mover's that can never be flipped, though not always all of them. A disc counts if on each of
    /// the four axes its line is full, or it lies beside the edge or another such disc.
    #[inline(always)]
    pub(super) fn stable(self) -> u64 {
        const SIDES: u64 = 0x8181_8181_8181_8181;
        const ENDS: u64 = 0xff00_0000_0000_00ff;
        let mut axes = [(1, SIDES), (8, ENDS), (7, SIDES | ENDS), (9, SIDES | ENDS)];
        for (step, safe) in &mut axes {
            let (step, walls) = (*step, *safe);
            // Emptiness spreads along the axis and stops at the walls, where nothing can be flipped anyway.
            let mut open = self.empty();
            let mut rising = !walls;
            let mut falling = !walls;
            for stride in [step, 2 * step, 4 * step] {
                open |= open << stride & rising | open >> stride & falling;
                rising &= rising << stride;
                falling &= falling >> stride;
            }
            *safe |= !open;
        }
        let mut stable = 0;
        loop {
            let held = axes.iter().fold(self.own, |held, (step, safe)| held & (safe | stable << step | stable >> step));
            if held == stable {
                return stable;
            }
            stable = held;
        }
    }

    /// The squares where the mover would flip something.
    #[inline]
    pub(super) fn moves(self) -> u64 {
        let inner = self.opposing & Self::INNER_COLUMNS;
        let ends = self.line_ends(inner, 1)
            | self.line_ends(inner, 7)
            | self.line_ends(self.opposing, 8)
            | self.line_ends(inner, 9);
        ends & !(self.own | self.opposing)
    }

    /// Follows each run of `between` that starts beside a disc of the mover's, and returns the squares just past the
    /// runs. It looks both ways along one axis, on which neighbours are `step` bits apart.
    #[inline]
    fn line_ends(self, between: u64, step: u32) -> u64 {
        let mut up = between & self.own << step;
        let mut down = between & self.own >> step;
        up |= between & up << step;
        down |= between & down >> step;
        // A run has at most six discs, so two strides over pairs finish it.
        let pairs = between & between << step;
        for _ in 0..2 {
            up |= pairs & up << (2 * step);
            down |= pairs >> step & down >> (2 * step);
        }
        up << step | down >> step
    }

    /// The discs that a move at this bit index flips. A ray's opposing discs flip if the first square past them holds a
    /// disc of the mover's.
    #[inline]
    pub(super) fn flips(self, index: u32) -> u64 {
        let (rising, falling) = Self::RAYS[index as usize % 64].split_at(4);
        let mut flips = 0;
        for ray in rising {
            let stops = ray & !self.opposing;
            let anchor = stops & stops.wrapping_neg() & self.own;
            flips |= ray & anchor.saturating_sub(1);
        }
        for ray in falling {
            let anchor = 1 << (ray & !self.opposing | 1).ilog2() & ray & self.own;
            flips |= ray & (anchor.wrapping_neg() << 1);
        }
        flips
    }

    /// The position after a legal move at this bit index, as the opponent sees it.
    #[inline]
    pub(super) fn after(self, index: u32) -> Self {
        self.after_flipping(index, self.flips(index))
    }

    /// [`after`](Self::after), for a move whose flips are known.
    #[inline]
    pub(super) fn after_flipping(self, index: u32, flips: u64) -> Self {
        Self { own: self.opposing ^ flips, opposing: self.own | flips | 1 << index }
    }

    /// The position after a pass: the same board, as the opponent sees it.
    pub(super) fn passed(self) -> Self {
        Self { own: self.opposing, opposing: self.own }
    }

    /// Counts the move sequences of this length, as Aart Bik does: a pass is a move, and a finished game is a leaf.
    pub fn perft(self, depth: u32) -> u64 {
        let Some(below) = depth.checked_sub(1) else { return 1 };
        let mut moves = self.moves();
        if moves == 0 {
            return if self.passed().moves() == 0 { 1 } else { self.passed().perft(below) };
        }
        let mut leaves = 0;
        while moves != 0 {
            let next = self.after(moves.trailing_zeros());
            leaves += if below == 1 { next.moves().count_ones().max(1).into() } else { next.perft(below) };
            moves &= moves - 1;
        }
        leaves
    }

    /// Builds [`RAYS`](Self::RAYS) at compile time.
    const fn rays() -> [[u64; 8]; 64] {
        const DIRECTIONS: [(i32, i32); 8] = [(0, 1), (1, -1), (1, 0), (1, 1), (0, -1), (-1, 1), (-1, 0), (-1, -1)];
        let mut rays = [[0; 8]; 64];
        let mut entry = 0;
        while entry < 64 * 8 {
            let square = entry / 8;
            let (down, right) = DIRECTIONS[entry % 8];
            let mut row = square as i32 / 8 + down;
            let mut column = square as i32 % 8 + right;
            while matches!((row, column), (0..8, 0..8)) {
                rays[square][entry % 8] |= 1 << (row * 8 + column);
                row += down;
                column += right;
            }
            entry += 1;
        }
        rays
    }
}
