//! The sizes of a game's learnt evaluation.

use super::layout::Layout;
use super::network::Network;

/// How many tables and networks a game has, which fixes the form of its file of weights.
///
/// The file holds each stage's tables at a signed byte to an entry, then the networks, then a checksum.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The tables of one stage.
    pub layout: &'static Layout,
    /// Into how many periods the game is divided, each with tables of its own. They are numbered from the end.
    pub periods: usize,
    /// Whether each period is two stages, for an even and then an odd number of empty squares. If not, it is one.
    pub splits_by_parity: bool,
    /// The score that a table's weight of 1 stands for. It suits the size of the game's leads.
    pub unit: i32,
    /// How many networks there are.
    pub networks: usize,
}

impl Shape {
    /// The size of the checksum.
    pub(super) const CHECKSUM_BYTES: usize = size_of::<u64>();

    /// How many sets of tables there are.
    pub const fn stages(&self) -> usize {
        if self.splits_by_parity { 2 * self.periods } else { self.periods }
    }

    /// The size of all the stages' tables.
    pub(super) const fn table_bytes(&self) -> usize {
        self.stages() * self.layout.entries()
    }

    /// The size of the file.
    pub const fn file_bytes(&self) -> usize {
        self.table_bytes() + self.networks * Network::BYTES + Self::CHECKSUM_BYTES
    }
}
