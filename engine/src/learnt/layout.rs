//! A game's tables of weights: which squares pick an entry in each, and where each lies among the weights.

use super::features::PatternSums;

/// One table of weights.
#[derive(Clone, Copy, Debug)]
pub enum Table {
    /// An entry for every way to fill these squares, given as rows and columns. The table is looked up once for each
    /// place to which a symmetry of the board moves them.
    Pattern(&'static [(u8, u8)]),
    /// This many entries. It is looked up once, by a number that the game works out.
    Numbered(u16),
}

impl Table {
    /// How many weights the table has in one stage.
    pub const fn entries(self) -> usize {
        match self {
            Self::Pattern(squares) => 3_usize.pow(squares.len() as u32),
            Self::Numbered(entries) => entries as usize,
        }
    }
}

/// A game's tables, one after another, and the lookups that a position makes in them. It is built at compile time.
#[derive(Debug)]
pub struct Layout {
    side: u8,
    tables: &'static [Table],
    /// For each lookup, the index of its table's first entry.
    offsets: [u32; Self::LOOKUPS],
    entries: usize,
    /// For each move code, the power of 3 that its square has in each lookup, or 0 if it is not in that pattern.
    place_values: [PatternSums; 256],
}

impl Layout {
    /// How many lookups a position makes. Their indices fill three 256-bit vectors.
    pub const LOOKUPS: usize = 48;
    /// How many symmetries a square board has.
    const SYMMETRIES: u8 = 8;
    /// The layout of a game that has no tables.
    pub(crate) const NONE: Self = Self::new(0, &[]);

    /// Lays out the tables of a board with `side` rows and columns. They must make [`LOOKUPS`](Self::LOOKUPS) lookups.
    pub(crate) const fn new(side: u8, tables: &'static [Table]) -> Self {
        let place_values = [PatternSums::EMPTY; 256];
        let mut layout = Self { side, tables, offsets: [0; Self::LOOKUPS], entries: 0, place_values };
        let mut lookup = 0;
        let mut table = 0;
        while table < tables.len() {
            let mut symmetry = 0;
            while symmetry < Self::SYMMETRIES {
                let is_looked_up = match tables[table] {
                    Table::Pattern(squares) => layout.add_pattern(lookup, squares, symmetry),
                    Table::Numbered(_) => symmetry == 0,
                };
                if is_looked_up {
                    layout.offsets[lookup] = layout.entries as u32;
                    lookup += 1;
                }
                symmetry += 1;
            }
            layout.entries += tables[table].entries();
            table += 1;
        }
        assert!(tables.is_empty() || lookup == Self::LOOKUPS);
        layout
    }

    /// Makes the image of a pattern under a symmetry the pattern of this lookup, unless an earlier symmetry gives the
    /// same squares. Returns whether it did.
    const fn add_pattern(&mut self, lookup: usize, squares: &[(u8, u8)], symmetry: u8) -> bool {
        let mut earlier = 0;
        while earlier < symmetry {
            if self.have_same_image(squares, earlier, symmetry) {
                return false;
            }
            earlier += 1;
        }
        let mut digit = 0;
        while digit < squares.len() {
            self.place_values[self.image(squares[digit], symmetry)].0[lookup] = 3_u16.pow(digit as u32);
            digit += 1;
        }
        true
    }

    /// Whether two symmetries move these squares to the same set of squares, in any order.
    const fn have_same_image(&self, squares: &[(u8, u8)], first: u8, second: u8) -> bool {
        let mut matches = 0;
        let mut pair = 0;
        while pair < squares.len() * squares.len() {
            if self.image(squares[pair / squares.len()], first) == self.image(squares[pair % squares.len()], second) {
                matches += 1;
            }
            pair += 1;
        }
        matches == squares.len()
    }

    /// The move code of the square to which a symmetry moves this one. A row of codes is a power of two long.
    const fn image(&self, (row, column): (u8, u8), symmetry: u8) -> usize {
        let row = if symmetry & 1 == 0 { row } else { self.side - 1 - row };
        let column = if symmetry & 2 == 0 { column } else { self.side - 1 - column };
        let (row, column) = if symmetry & 4 == 0 { (row, column) } else { (column, row) };
        (row * self.side.next_power_of_two() + column) as usize
    }

    /// How many weights all the tables have in one stage.
    pub const fn entries(&self) -> usize {
        self.entries
    }

    /// Where a lookup's index leads, among the entries of all the tables.
    #[inline(always)]
    pub fn entry(&self, lookup: usize, index: u16) -> usize {
        self.offsets[lookup] as usize + usize::from(index)
    }

    /// The sums of the one square with this move code.
    #[inline(always)]
    pub(super) fn place_values(&self, code: u8) -> &PatternSums {
        &self.place_values[usize::from(code)]
    }

    /// For each entry, the first entry that is its mirror image. The two must have the same weight, or a symmetry of the
    /// board would change a position's value.
    pub fn representatives(&self) -> Vec<usize> {
        self.map_entries(|squares, digits| {
            let symmetries = (0..Self::SYMMETRIES).filter(|&symmetry| self.have_same_image(squares, 0, symmetry));
            let mirrored = symmetries.map(|symmetry| {
                let digit_at = |code| squares.iter().position(|&square| self.image(square, 0) == code);
                let moved = squares.iter().filter_map(|&square| digit_at(self.image(square, symmetry)));
                in_base_3(moved.map(|digit| digits[digit]))
            });
            mirrored.min().expect("the identity is a symmetry")
        })
    }

    /// For each entry, the entry with the two sides' pieces exchanged. An entry of a numbered table is its own.
    pub fn opposites(&self) -> Vec<usize> {
        self.map_entries(|_, digits| in_base_3(digits.iter().map(|digit| (3 - digit) % 3)))
    }

    /// Maps each entry to one of the same table. `map` takes a pattern's squares and an entry's digits, and returns an
    /// index into that table. The entries of numbered tables map to themselves.
    fn map_entries(&self, map: impl Fn(&[(u8, u8)], &[usize]) -> usize) -> Vec<usize> {
        let mut mapped = Vec::with_capacity(self.entries);
        for &table in self.tables {
            let offset = mapped.len();
            mapped.extend((0..table.entries()).map(|index| match table {
                Table::Pattern(squares) => {
                    let digits: Vec<_> = (0..squares.len() as u32).map(|at| index / 3_usize.pow(at) % 3).collect();
                    offset + map(squares, &digits)
                }
                Table::Numbered(_) => offset + index,
            }));
        }
        mapped
    }
}

/// The number that has these digits in base 3, the lowest first.
fn in_base_3(digits: impl DoubleEndedIterator<Item = usize>) -> usize {
    digits.rev().fold(0, |number, digit| number * 3 + digit)
}
