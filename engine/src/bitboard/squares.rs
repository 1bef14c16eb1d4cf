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

    /// The squares of a square board that has `side` rows, less `margin` rows or columns at each edge.
    pub(crate) const fn inset(side: u8, margin: u8) -> Self {
        let mut words = [0; 4];
        let mut row = margin;
        while row < side - margin {
            words[row as usize / 4] |= ((1 << (side - margin)) - (1 << margin)) << (row % 4 * Self::STRIDE);
            row += 1;
        }
        Self(words)
    }

    /// The index of each square's bit, the lowest first: its row and its column, in four bits each.
    #[inline(always)]
    pub(crate) fn indices(self) -> impl Iterator<Item = u8> {
        let mut words = self.0;
        let mut word = 0;
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let lowest = words[word].trailing_zeros() as u8;
            words[word] &= words[word] - 1;
            Some(word as u8 * 64 + lowest)
        })
    }

    /// How many squares there are.
    #[inline(always)]
    pub fn len(self) -> u16 {
        let [a, b, c, d] = self.0;
        (a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()) as u16
    }

    /// Whether the set has no squares.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Whether the set has this square. It is safe to ask about a square that is off every board.
    #[inline(always)]
    pub fn contains(self, square: Square) -> bool {
        let (word, bit) = Self::locate(square);
        square.row < Self::STRIDE && square.column < Self::STRIDE && self.0[word] >> bit & 1 == 1
    }

    /// Whether the set has the square with this index, as [`indices`](Self::indices) gives them.
    #[inline(always)]
    pub(crate) fn has_index(&self, index: u8) -> bool {
        self.0[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    /// Adds a square of the board.
    #[inline(always)]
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
    #[inline(always)]
    pub(crate) fn grown(self) -> Self {
        let widen = |word: u64| word | word << 1 | word >> 1;
        let wide = [0, widen(self.0[0]), widen(self.0[1]), widen(self.0[2]), widen(self.0[3]), 0];
        let grow = |index: usize| {
            let across_words = wide[index - 1] >> (3 * Self::STRIDE) | wide[index + 1] << (3 * Self::STRIDE);
            wide[index] | wide[index] << Self::STRIDE | wide[index] >> Self::STRIDE | across_words
        };
        Self([grow(1), grow(2), grow(3), grow(4)])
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
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let word = |index: usize| combine(self.0[index], other.0[index]);
        Self([word(0), word(1), word(2), word(3)])
    }
}

impl BitAnd for Squares {
    type Output = Self;

    /// The squares in both.
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Squares {
    type Output = Self;

    /// The squares in either.
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl BitXor for Squares {
    type Output = Self;

    /// The squares in exactly one.
    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.zip(other, u64::bitxor)
    }
}

impl Sub for Squares {
    type Output = Self;

    /// The squares of this set that are not in the other.
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }
}
