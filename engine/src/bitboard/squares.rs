//! A bitboard that is large enough for every game.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use oddclusters_protocol::Square;

/// A set of squares on a board of up to 15×15.
///
/// Each row takes 16 bits. The spare column catches what a sideways shift pushes over the edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Squares([u64; 4]);

impl Squares {
    /// How many bits a row takes.
    const STRIDE: u8 = 16;

    /// Makes a set from its raw bits: four rows to a word, with the top left square in the lowest bit.
    pub(crate) const fn from_words(words: [u64; 4]) -> Self {
        Self(words)
    }

    /// The set's raw bits, as [`from_words`](Self::from_words) takes them.
    pub(crate) const fn words(self) -> [u64; 4] {
        self.0
    }

    /// Every square of a board.
    pub(crate) const fn rectangle(rows: u8, columns: u8) -> Self {
        let mut words = [0; 4];
        let mut row = 0;
        while row < rows {
            words[row as usize / 4] |= ((1 << columns) - 1) << (row % 4 * Self::STRIDE);
            row += 1;
        }
        Self(words)
    }

    /// How many squares there are.
    pub fn len(self) -> u16 {
        self.0.iter().map(|word| word.count_ones() as u16).sum()
    }

    /// Whether the set has no squares.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Whether the set has this square. It is safe to ask about a square that is off every board.
    pub fn contains(self, square: Square) -> bool {
        let (word, bit) = Self::locate(square);
        square.row < Self::STRIDE && square.column < Self::STRIDE && self.0[word] >> bit & 1 == 1
    }

    /// Adds a square of the board.
    pub(crate) fn insert(&mut self, square: Square) {
        let (word, bit) = Self::locate(square);
        self.0[word] |= 1 << bit;
    }

    /// The squares in reading order.
    pub fn iter(self) -> impl Iterator<Item = Square> {
        self.0.into_iter().enumerate().flat_map(|(index, mut word)| {
            std::iter::from_fn(move || {
                let lowest = (word != 0).then(|| Self::square(index, word.trailing_zeros()));
                word &= word.wrapping_sub(1);
                lowest
            })
        })
    }

    /// The square that [`iter`](Self::iter) gives after skipping this many, found a word at a time.
    pub fn nth(self, skipped: u16) -> Option<Square> {
        let mut skipped = u32::from(skipped);
        for (index, word) in self.0.into_iter().enumerate() {
            if skipped < word.count_ones() {
                let rest = (0..skipped).fold(word, |word, _| word & (word - 1));
                return Some(Self::square(index, rest.trailing_zeros()));
            }
            skipped -= word.count_ones();
        }
        None
    }

    /// These squares and all that touch them in eight directions. The caller masks the result to its board.
    pub(crate) fn grown(self) -> Self {
        let wide = self.0.map(|word| word | word << 1 | word >> 1);
        Self(std::array::from_fn(|index| {
            let from_above = index.checked_sub(1).map_or(0, |above| wide[above] >> (3 * Self::STRIDE));
            let from_below = wide.get(index + 1).map_or(0, |below| below << (3 * Self::STRIDE));
            wide[index] | wide[index] << Self::STRIDE | wide[index] >> Self::STRIDE | from_above | from_below
        }))
    }

    /// Where a square is stored: the index of its word, and of its bit in that word.
    fn locate(square: Square) -> (usize, u8) {
        (usize::from(square.row / 4 % 4), square.row % 4 * Self::STRIDE + square.column % Self::STRIDE)
    }

    /// The square that is stored at this bit of this word.
    fn square(word: usize, bit: u32) -> Square {
        Square::new(word as u8 * 4 + bit as u8 / Self::STRIDE, bit as u8 % Self::STRIDE)
    }

    /// Combines two sets word by word.
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|index| combine(self.0[index], other.0[index])))
    }
}

impl BitAnd for Squares {
    type Output = Self;

    /// The squares in both.
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Squares {
    type Output = Self;

    /// The squares in either.
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Squares {
    type Output = Self;

    /// The squares in exactly one.
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Sub for Squares {
    type Output = Self;

    /// The squares of this set that are not in the other.
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}
