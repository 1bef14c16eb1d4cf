//! The facts from outside a room that its decisions depend on. They are arguments, so that the room stays pure.

/// The time, the server's outages, who is connected, and a random number. Times are milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Context {
    /// The time of the decision.
    pub(crate) at: i64,
    /// How long ago the request reached the server. Whatever the players sent before that has been decided.
    pub(crate) queued_ms: i64,
    /// How long the server has kept the mover waiting in this turn, apart from outages.
    pub(crate) delay_ms: i64,
    /// The total length of all outages so far.
    pub(crate) downtime: i64,
    /// When the last outage ended.
    pub(crate) back_at: i64,
    /// For each seat that no socket has open, when its absence was first noticed.
    pub(crate) gone_since: [Option<i64>; 2],
    pub(crate) attendance: Attendance,
    /// For each seat, the latest failure of a server process through which it was connected.
    pub(crate) node_failures: [Option<NodeFailure>; 2],
    /// Whether the limit on how fast a player may chat applies.
    pub(crate) has_rate_limits: bool,
    /// A fresh random number, from which a rematch's room ID is made.
    pub(crate) random: u64,
}

impl Context {
    /// When the request reached the server.
    pub(crate) fn received_at(&self) -> i64 {
        self.at - self.queued_ms
    }

    /// The time up to which the mover is charged: that of the decision, less all the waits inside the server.
    pub(crate) fn charged_until(&self) -> i64 {
        self.received_at() - self.delay_ms
    }
}

/// Whether any person who plays in a room is connected to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Attendance {
    Present,
    /// The last of them left at this time.
    Left(i64),
    /// No player has been connected since the room was loaded.
    #[default]
    Unseen,
}

/// The death of a server process, which disconnected its players through no fault of theirs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NodeFailure {
    /// When the process was last known to be alive.
    pub(crate) last_alive_at: i64,
    /// When it was known to be dead.
    pub(crate) detected_at: i64,
}
