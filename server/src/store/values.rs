//! What goes into a store, and what comes out.

use oddclusters_protocol::{RoomId, Status};

use super::sql::Statement;

/// One row of a room's log: the entries of one decision, as JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    /// Its place in the room's log, from 1.
    pub(crate) seq: u64,
    /// When it was made, in milliseconds since 1970.
    pub(crate) at: i64,
    pub(crate) entries: String,
}

impl Row {
    /// About the size of a row with a timed move. Only a log's first row, which may hold a saved game, is much larger.
    pub(super) const USUAL_BYTES: usize = 100;

    /// The row's time and its text, as a replay takes them.
    pub(crate) fn dated(&self) -> (i64, &str) {
        (self.at, &self.entries)
    }
}

/// A row to add to a room's log, with what the room's summary says after it.
#[derive(Clone, Debug)]
pub(crate) struct Append {
    pub(crate) room: RoomId,
    pub(crate) row: Row,
    pub(crate) status: Status,
    pub(crate) deadline: Option<i64>,
    /// Whether the room has a free seat and no move, and so may expire.
    pub(crate) is_unjoined: bool,
    /// The hash of the token of a `create` or `quick`. It is stored with the room, so that repeating the request finds
    /// the same room. The tables call it a claimant.
    pub(crate) idempotency_key: Option<String>,
    /// The first row of a rematch. Both rows are written, or neither.
    pub(crate) rematch: Option<Box<Append>>,
    /// The position for lists of games, if a signed-in player is playing here.
    pub(crate) snapshot: Option<String>,
    /// What follows from the row in other tables. It is stored in the same transaction, and has no conditions.
    pub(crate) consequences: Vec<Statement>,
}

impl Append {
    /// An append to a room that cannot expire, and that stores nothing but its row and the status.
    pub(crate) fn new(room: RoomId, row: Row, status: Status) -> Self {
        Self {
            room,
            row,
            status,
            deadline: None,
            is_unjoined: false,
            idempotency_key: None,
            rematch: None,
            snapshot: None,
            consequences: Vec::new(),
        }
    }

    /// The time from which the room counts toward expiry, if it does.
    pub(super) fn unjoined_at(&self) -> Option<i64> {
        self.is_unjoined.then_some(self.row.at)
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

/// What a process learns when it records that it is alive. All times are in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Heartbeat {
    /// The total length of all outages.
    pub(crate) downtime: i64,
    /// When the last one ended.
    pub(crate) back_at: i64,
    /// The earliest deadline of any room.
    pub(crate) next_deadline: Option<i64>,
}

impl Heartbeat {
    /// The time between one process's heartbeats.
    pub(crate) const INTERVAL_MS: i64 = 1_000;
    /// A longer gap between heartbeats is an outage.
    pub(crate) const OUTAGE_MS: i64 = 3_000;
}

/// Who is connected to a room: which seats are open on a socket, and how many sockets watch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Occupancy {
    /// Whether each seat is open on any.
    pub(crate) seats: [bool; 2],
    pub(crate) watchers: u32,
}

/// A room's entry in the lobby.
#[derive(Clone, Debug)]
pub(crate) struct LobbyEntry {
    pub(crate) section: String,
    /// The room's `Listing`, as JSON.
    pub(crate) listing: String,
}

/// Who is connected to a room through another process, or was when that process died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RemotePresence {
    pub(crate) occupancy: Occupancy,
    pub(crate) status: NodeStatus,
}

impl RemotePresence {
    /// Whether the other process is still running, as far as the store knows.
    pub(crate) fn is_alive(&self) -> bool {
        matches!(self.status, NodeStatus::Alive { .. })
    }
}

/// Whether another process is running. `last_alive_at` is the latest time at which it surely was, and `detected_at` is
/// when its death became known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeStatus {
    Alive { last_alive_at: i64 },
    Dead { last_alive_at: i64, detected_at: i64 },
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
    /// See [`Append::is_unjoined`].
    pub(crate) is_unjoined: bool,
    /// See [`Append::snapshot`].
    pub(crate) snapshot: Option<String>,
}

/// A store's record of outages, as it is copied to another store. See [`Heartbeat`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UptimeRecord {
    pub(crate) alive_at: i64,
    pub(crate) downtime: i64,
    pub(crate) back_at: i64,
}

/// The time that is so many days before another, in milliseconds since 1970.
pub(crate) fn days_before(time: i64, days: u32) -> i64 {
    const DAY_MS: i64 = 86_400_000;
    time - i64::from(days) * DAY_MS
}
