//! Counts of what players have met.

use std::iter::Sum;

/// What has happened at one table, or at many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The people's moves that every player of their room has seen.
    pub moves: u64,
    /// The sockets that ended without being asked to.
    pub drops: u64,
    /// Those of them that were closed with 1012, "the server is stopping".
    pub farewells: u64,
    /// The messages that were refused as `unavailable`.
    pub refusals: u64,
    /// The moves that were sent again, because their socket had ended and the room did not have them.
    pub resends: u64,
}

impl Sum for Tally {
    /// Adds each count.
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, one| Self {
            moves: sum.moves + one.moves,
            drops: sum.drops + one.drops,
            farewells: sum.farewells + one.farewells,
            refusals: sum.refusals + one.refusals,
            resends: sum.resends + one.resends,
        })
    }
}
