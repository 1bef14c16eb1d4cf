//! Remembers which actions have been carried out, so that one which is sent again counts once.

use std::collections::VecDeque;

use oddclusters_protocol::{ActionId, Seat};

use super::{Entry, Seats};

/// The IDs of each seat's latest actions. They are stored in the rows of those actions, so every node knows them.
#[derive(Clone, Debug, Default)]
pub(super) struct DoneActions([VecDeque<Box<str>>; 2]);

impl DoneActions {
    /// How many IDs are remembered for each seat.
    const REMEMBERED: usize = 64;

    /// Whether the holder of these seats has had an action with this ID carried out.
    pub(super) fn contains(&self, seats: Seats, id: &ActionId) -> bool {
        seats.iter().any(|seat| self.0[seat].iter().any(|done| **done == *id.as_str()))
    }

    /// Remembers an ID, and forgets the seat's oldest if need be.
    pub(super) fn add(&mut self, seat: Seat, id: String) {
        if self.0[seat].len() == Self::REMEMBERED {
            self.0[seat].pop_front();
        }
        self.0[seat].push_back(id.into());
    }

    /// The entry that records an action's ID. Two people at one keyboard share the first seat's IDs.
    pub(super) fn entry(seats: Seats, id: &ActionId) -> Option<Entry> {
        seats.iter().next().map(|seat| Entry::Done(seat.into(), id.to_string()))
    }
}
