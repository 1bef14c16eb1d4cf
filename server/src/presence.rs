//! Who is connected to one room, through this node and through others, and since when anybody has been gone.

use oddclusters_protocol::Seat;

use crate::room::{Attendance, Context, NodeFailure, Room};
use crate::store::{NodeStatus, Occupancy, RemotePresence};

/// Who is connected to a room, as of the last call of [`Self::update`].
#[derive(Default)]
pub(crate) struct RoomPresence {
    /// What other nodes have stored about their sockets in this room.
    pub(crate) remote: Vec<RemotePresence>,
    here: Occupancy,
    watchers: u32,
    gone_since: [Option<i64>; 2],
    attendance: Attendance,
}

impl RoomPresence {
    /// Notes who is connected now, given the sockets on this node.
    ///
    /// An absence counts from when it is first noted, so never from before a restart.
    pub(crate) fn update(&mut self, here: Occupancy, room: &Room, at: i64) {
        let elsewhere = self.elsewhere();
        let is_open = Seat::BOTH.map(|seat| here.seats[seat] || elsewhere.seats[seat]);
        for seat in Seat::BOTH {
            let is_gone = !is_open[seat] && !room.is_computer(seat);
            self.gone_since[seat] = is_gone.then(|| self.gone_since[seat].unwrap_or(at));
        }
        self.here = here;
        self.watchers = here.watchers + elsewhere.watchers;
        self.attendance = match self.attendance {
            _ if is_open.contains(&true) => Attendance::Present,
            Attendance::Present => Attendance::Left(at),
            earlier => earlier,
        };
    }

    /// Those who are connected through other nodes that are alive.
    pub(crate) fn elsewhere(&self) -> Occupancy {
        let mut total = Occupancy::default();
        for RemotePresence { occupancy, .. } in self.remote.iter().filter(|remote| remote.is_alive()) {
            total.seats = Seat::BOTH.map(|seat| total.seats[seat] || occupancy.seats[seat]);
            total.watchers += occupancy.watchers;
        }
        total
    }

    /// Whether a seat is open on a socket of this node.
    pub(crate) fn is_here(&self, seat: Seat) -> bool {
        self.here.seats[seat]
    }

    /// How many sockets are watching, on all nodes.
    pub(crate) fn watchers(&self) -> u32 {
        self.watchers
    }

    /// The status of each other node on which a seat is open, or was when the node died.
    pub(crate) fn nodes_of(&self, seat: Seat) -> impl Iterator<Item = NodeStatus> {
        self.remote.iter().filter(move |remote| remote.occupancy.seats[seat]).map(|remote| remote.status)
    }

    /// Completes a decision's context with who is connected.
    pub(crate) fn add_to(&self, context: Context) -> Context {
        Context {
            gone_since: self.gone_since,
            attendance: self.attendance,
            node_failures: Seat::BOTH.map(|seat| self.latest_failure(seat)),
            ..context
        }
    }

    /// The latest death of a node on which a seat was open.
    fn latest_failure(&self, seat: Seat) -> Option<NodeFailure> {
        let failures = self.nodes_of(seat).filter_map(|status| match status {
            NodeStatus::Dead { last_alive_at, detected_at } => Some(NodeFailure { last_alive_at, detected_at }),
            NodeStatus::Alive { .. } => None,
        });
        failures.max_by_key(|failure| failure.detected_at)
    }
}
