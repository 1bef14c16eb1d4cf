//! Who is connected to one room, through this process and through others, and since when anybody is gone.

use oddclusters_protocol::{Presence, Seat};

use crate::room::{Attendance, Cut, Now, Room};
use crate::store::{Crowd, Life, Sighting};

/// A room's presence, as of the last roll call.
#[derive(Default)]
pub(super) struct Roll {
    /// What other processes have said.
    pub(super) sightings: Vec<Sighting>,
    watchers: u32,
    gone_since: [Option<i64>; 2],
    attendance: Attendance,
}

impl Roll {
    /// Notes who is there now. An absence counts from when it is first noted, so never from before a restart.
    pub(super) fn call(&mut self, here: Crowd, room: &Room, at: i64) {
        let elsewhere = self.elsewhere();
        let is_open = Seat::BOTH.map(|seat| here.seats[seat] || elsewhere.seats[seat]);
        for seat in Seat::BOTH {
            let is_gone = !is_open[seat] && !room.is_computer(seat);
            self.gone_since[seat] = is_gone.then(|| self.gone_since[seat].unwrap_or(at));
        }
        self.watchers = here.watchers + elsewhere.watchers;
        self.attendance = match self.attendance {
            _ if is_open.contains(&true) => Attendance::Present,
            Attendance::Present => Attendance::Left(at),
            earlier => earlier,
        };
    }

    /// Those who are connected to other processes.
    pub(super) fn elsewhere(&self) -> Crowd {
        self.sightings.iter().filter(|it| it.is_alive()).fold(Crowd::default(), |sum, Sighting { crowd, .. }| Crowd {
            seats: Seat::BOTH.map(|seat| sum.seats[seat] || crowd.seats[seat]),
            watchers: sum.watchers + crowd.watchers,
        })
    }

    /// Whether a seat is open on a process that may have died, unnoticed so far, before this time.
    pub(super) fn may_be_cut_off(&self, seat: Seat, time: i64) -> bool {
        self.lives(seat).any(|life| matches!(life, Life::Alive { heard_at } if heard_at <= time))
    }

    /// The latest death of a process on which a seat was open.
    fn cut(&self, seat: Seat) -> Option<Cut> {
        let cuts = self.lives(seat).filter_map(|life| match life {
            Life::Dead { heard_at, known_at } => Some(Cut { since: heard_at, known_at }),
            Life::Alive { .. } => None,
        });
        cuts.max_by_key(|cut| cut.known_at)
    }

    /// The other processes on which a seat is open, or was.
    fn lives(&self, seat: Seat) -> impl Iterator<Item = Life> {
        self.sightings.iter().filter(move |it| it.crowd.seats[seat]).map(|it| it.life)
    }

    /// Adds who is there to the circumstances of a decision.
    pub(super) fn inform(&self, now: Now) -> Now {
        Now {
            gone_since: self.gone_since,
            attendance: self.attendance,
            cuts: Seat::BOTH.map(|seat| self.cut(seat)),
            ..now
        }
    }

    /// The presence message, but for its countdown, and when that ends.
    pub(super) fn presence(&self, room: &Room, now: &Now) -> (Presence, Option<i64>) {
        let mut presence = Presence::default();
        (presence.connected, presence.watchers) = (self.gone_since.map(|since| since.is_none()), self.watchers);
        (presence, room.claimable_at(now).map(|(_, at)| at))
    }
}
