//! Counts of moves, and of the faults that players have run into.

use std::iter::Sum;

/// What has happened to one worker's players, or to those of many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The people's moves that every player of their room has seen.
    pub moves: u64,
    /// The sockets that ended without being asked to.
    pub drops: u64,
    /// Those of them that were closed with 1012, "the server is stopping".
    pub restart_closes: u64,
    /// The messages that were refused as `unavailable`.
    pub refusals: u64,
    /// The moves that were sent again, because their socket had ended and the room did not have them.
    pub resends: u64,
}

impl Sum for Counts {
    /// Adds each count.
    fn sum<I: Iterator<Item = Self>>(counts_by_worker: I) -> Self {
        counts_by_worker.fold(Self::default(), |sum, one| Self {
            moves: sum.moves + one.moves,
            drops: sum.drops + one.drops,
            restart_closes: sum.restart_closes + one.restart_closes,
            refusals: sum.refusals + one.refusals,
            resends: sum.resends + one.resends,
        })
    }
}
