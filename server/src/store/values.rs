//! What goes into a store, and what comes out.

use oddclusters_protocol::{RoomId, Status};

/// One decision.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Its place in the room's log, from 1.
    pub(crate) seq: u64,
    /// When it was made, in milliseconds since 1970.
    pub(crate) at: i64,
    pub(crate) entries: String,
}

/// A row to write, and what it makes of its room.
#[derive(Clone, Debug)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) row: Row,
    pub(crate) status: Status,
    pub(crate) deadline: Option<i64>,
    /// The key of somebody who gets a seat without having named a room, so that asking again finds it.
    pub(crate) claimant: Option<String>,
    /// The first row of a rematch. Both rows are written, or neither.
    pub(crate) sequel: Option<Box<Append>>,
}

impl Append {
    /// A row with no deadline, claimant or sequel.
    pub(crate) fn new(room: RoomId, row: Row, status: Status) -> Self {
        Self { room, row, status, deadline: None, claimant: None, sequel: None }
    }
}

/// A room to delete, unless it has changed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deletion {
    pub(crate) room: RoomId,
    /// The row that must be its last.
    pub(crate) seq: u64,
    /// Whether it goes although somebody is connected to it.
    pub(crate) even_if_open: bool,
}

/// What the store knows of time. All of it is in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pulse {
    /// The total length of all outages.
    pub(crate) downtime: i64,
    /// When the last one ended.
    pub(crate) back_at: i64,
    /// The earliest deadline of any room.
    pub(crate) next_deadline: Option<i64>,
}

impl Pulse {
    /// The time between one process's pulses.
    pub(crate) const BEAT_MS: i64 = 1_000;
    /// A longer gap between pulses is an outage.
    pub(crate) const OUTAGE_MS: i64 = 3_000;
}

/// The sockets in a room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Crowd {
    /// Whether each seat is open on any.
    pub(crate) seats: [bool; 2],
    pub(crate) watchers: u32,
}

/// A room's entry in the lobby.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    pub(crate) shelf: String,
    pub(crate) listing: String,
}

/// Who another process said was in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sighting {
    pub(crate) crowd: Crowd,
    pub(crate) life: Life,
}

impl Sighting {
    /// Whether they are there still, as far as anybody knows.
    pub(crate) fn is_alive(&self) -> bool {
        matches!(self.life, Life::Alive { .. })
    }
}

/// What is known of another process. `heard_at` is the last time at which it was surely alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Life {
    Alive { heard_at: i64 },
    Dead { heard_at: i64, known_at: i64 },
}

/// What is known of a room without reading its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) room: RoomId,
    pub(crate) seq: u64,
    pub(crate) status: Status,
    pub(crate) deadline: Option<i64>,
    pub(crate) active_at: i64,
}

/// All that is stored of one room.
pub(crate) struct Export {
    pub(crate) summary: Summary,
    pub(crate) rows: Vec<Row>,
    pub(crate) claimants: Vec<String>,
}

/// A store's record of outages. See [`Pulse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Uptime {
    pub(crate) alive_at: i64,
    pub(crate) downtime: i64,
    pub(crate) back_at: i64,
}
