//! A game's learnt weights, which are used where they lie: nothing is unpacked or copied.

use super::features::{Features, Lookups};
use super::layout::Layout;
use super::network::Network;
use super::shape::Shape;

/// A file of weights, in the form that a [`Shape`] describes.
#[derive(Clone, Copy)]
pub struct Weights<'a>(&'a [u8]);

/// Why a file cannot be a game's weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DamagedWeights {
    /// It is cut short, or is another game's.
    #[error("The weights take {found} bytes, and this game's take {expected}.")]
    WrongSize {
        /// The size of the file.
        found: usize,
        /// The size that the game's shape calls for.
        expected: usize,
    },
    /// Some byte has changed since it was written.
    #[error("The weights do not match their checksum.")]
    WrongChecksum,
}

impl<'a> Weights<'a> {
    /// Takes the weights that are built into the program. In a constant, a file of the wrong size fails the build. The
    /// checksum is left to a test, because reading it all would slow the build or the first move.
    pub(crate) const fn embedded(shape: &Shape, file: &'a [u8]) -> Self {
        assert!(file.len() == shape.file_bytes(), "a file of weights is not the size that its game's shape calls for");
        Self(file)
    }

    /// Checks a file's size and its checksum.
    pub fn read(shape: &Shape, file: &'a [u8]) -> Result<Self, DamagedWeights> {
        if file.len() != shape.file_bytes() {
            return Err(DamagedWeights::WrongSize { found: file.len(), expected: shape.file_bytes() });
        }
        let (body, stored) = file.split_at(file.len() - Shape::CHECKSUM_BYTES);
        if stored == checksum(body) { Ok(Self(file)) } else { Err(DamagedWeights::WrongChecksum) }
    }

    /// Makes a file of the tables and networks in `body`, by adding their checksum.
    pub fn seal(mut body: Vec<u8>) -> Vec<u8> {
        body.extend(checksum(&body));
        body
    }

    /// The whole file.
    pub fn file(self) -> &'a [u8] {
        self.0
    }

    /// The score of a position that has these features. `shape` must be the one that the weights were read with.
    #[inline(always)]
    pub(crate) fn score(self, shape: &Shape, features: &Features) -> i32 {
        let mut score = 0;
        if let Some(lookups) = &features.lookups {
            let entries = shape.layout.entries();
            let tables = &self.0[lookups.stage * entries..][..entries];
            let sum = sum_of_eight::<0>(shape.layout, tables, lookups)
                + sum_of_eight::<8>(shape.layout, tables, lookups)
                + sum_of_eight::<16>(shape.layout, tables, lookups)
                + sum_of_eight::<24>(shape.layout, tables, lookups)
                + sum_of_eight::<32>(shape.layout, tables, lookups)
                + sum_of_eight::<40>(shape.layout, tables, lookups);
            const { assert!(Layout::LOOKUPS == 48) };
            score += sum * shape.unit;
        }
        if let Some(counts) = &features.counts {
            let (networks, _) = self.0[shape.table_bytes()..].as_chunks();
            score += Network(&networks[counts.network]).score(&counts.inputs);
        }
        score
    }
}

/// The sum of the weights that eight lookups pick, from the `FIRST` on. The compiler unrolls a loop this short, which
/// makes each table's offset a constant and proves most indices to be in bounds.
#[inline(always)]
fn sum_of_eight<const FIRST: usize>(layout: &Layout, tables: &[u8], lookups: &Lookups) -> i32 {
    let mut sum = 0;
    for lookup in FIRST..FIRST + 8 {
        sum += i32::from(tables[layout.entry(lookup, lookups.indices[lookup])].cast_signed());
    }
    sum
}

/// The 64-bit FNV-1a hash of these bytes, which any change to one byte alters.
fn checksum(bytes: &[u8]) -> [u8; Shape::CHECKSUM_BYTES] {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix).to_le_bytes()
}
