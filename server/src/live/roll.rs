//! Who is connected to one room, through this process and through others, and since when anybody is gone.

use oddclusters_protocol::{Presence, Seat};

use crate::room::{Attendance, Now, Room};
use crate::store::Crowd;

/// A room's presence, as of the last roll call.
#[derive(Default)]
pub(super) struct Roll {
    /// Those who are connected to other processes.
    pub(super) elsewhere: Crowd,
    watchers: u32,
    gone_since: [Option<i64>; 2],
    attendance: Attendance,
}

impl Roll {
    /// Notes who is there now. An absence counts from when it is first noted, so never from before a restart.
    pub(super) fn call(&mut self, here: Crowd, room: &Room, at: i64) {
        let is_open = Seat::BOTH.map(|seat| here.seats[seat] || self.elsewhere.seats[seat]);
        for seat in Seat::BOTH {
            let is_gone = !is_open[seat] && !room.is_computer(seat);
            self.gone_since[seat] = is_gone.then(|| self.gone_since[seat].unwrap_or(at));
        }
        self.watchers = here.watchers + self.elsewhere.watchers;
        self.attendance = match self.attendance {
            _ if is_open.contains(&true) => Attendance::Present,
            Attendance::Present => Attendance::Left(at),
            earlier => earlier,
        };
    }

    /// Adds who is there to the circumstances of a decision.
    pub(super) fn inform(&self, now: Now) -> Now {
        Now { gone_since: self.gone_since, attendance: self.attendance, ..now }
    }

    /// The presence message, but for its countdown, and when that ends.
    pub(super) fn presence(&self, room: &Room, now: &Now) -> (Presence, Option<i64>) {
        let mut presence = Presence::default();
        (presence.connected, presence.watchers) = (self.gone_since.map(|since| since.is_none()), self.watchers);
        (presence, room.claimable_at(now).map(|(_, at)| at))
    }
}
