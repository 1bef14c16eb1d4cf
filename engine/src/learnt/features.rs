//! What a learnt evaluation knows of a position.

use super::layout::Layout;
use super::network::Network;

/// A position as its mover sees it, in the form that weights apply to. It is worth the sum of its two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Features {
    /// The part that tables value.
    pub lookups: Option<Lookups>,
    /// The part that a network values.
    pub counts: Option<Counts>,
}

/// The entries of the tables that a position picks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lookups {
    /// Which stage's tables apply.
    pub stage: usize,
    /// For each lookup of the game's [`Layout`], an index into its table.
    pub indices: [u16; Layout::LOOKUPS],
}

/// The inputs of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    /// Which of the game's networks applies.
    pub network: usize,
    /// Small numbers that are the same under every symmetry of the board.
    pub inputs: [i16; Network::INPUTS],
}

impl Counts {
    /// Lists the mover's counts, then the opponent's, then those of neither. Any inputs left over are zero.
    #[inline(always)]
    pub(crate) fn new<const EACH: usize, const SHARED: usize>(
        network: usize,
        [own, opposing]: [[u32; EACH]; 2],
        shared: [u32; SHARED],
    ) -> Self {
        const { assert!(2 * EACH + SHARED <= Network::INPUTS) };
        let mut inputs = [0; Network::INPUTS];
        for index in 0..EACH {
            inputs[index] = own[index] as i16;
            inputs[EACH + index] = opposing[index] as i16;
        }
        for index in 0..SHARED {
            inputs[2 * EACH + index] = shared[index] as i16;
        }
        Self { network, inputs }
    }
}

/// A set of squares, as the sum of its squares' place values in each pattern. A move changes few squares, so a search
/// updates one of these for each side, and never reads a whole pattern from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct PatternSums(pub(super) [u16; Layout::LOOKUPS]);

impl PatternSums {
    /// The sums of no squares.
    pub(super) const EMPTY: Self = Self([0; Layout::LOOKUPS]);

    /// The sums of the squares with these move codes.
    #[inline(always)]
    pub(crate) fn of(layout: &Layout, codes: impl Iterator<Item = u8>) -> Self {
        let mut sums = Self::EMPTY;
        for code in codes {
            sums = sums.plus(layout.place_values(code));
        }
        sums
    }

    /// Updates the sums of the mover and of the opponent for a move at `code` that flips the pieces in `flipped`.
    #[inline(always)]
    pub(crate) fn after_move([own, opposing]: &[Self; 2], layout: &Layout, code: u8, flipped: &Self) -> [Self; 2] {
        [own.plus(flipped).plus(layout.place_values(code)), opposing.minus(flipped)]
    }

    /// Each pattern's index: a number in base 3 whose digits are 0 for an empty square, 1 for the mover's piece and 2 for
    /// the opponent's.
    #[inline(always)]
    pub(crate) fn indices([own, opposing]: &[Self; 2]) -> [u16; Layout::LOOKUPS] {
        own.plus(opposing).plus(opposing).0
    }

    /// The sums of both sets, which must share no square.
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for lookup in 0..Layout::LOOKUPS {
            self.0[lookup] = self.0[lookup].wrapping_add(other.0[lookup]);
        }
        self
    }

    /// The sums of this set without some of its squares.
    #[inline(always)]
    fn minus(mut self, other: &Self) -> Self {
        for lookup in 0..Layout::LOOKUPS {
            self.0[lookup] = self.0[lookup].wrapping_sub(other.0[lookup]);
        }
        self
    }
}
