//! What a decision needs to know of the world outside its room.

/// The time, the server's outages, who is connected, and a random number. Times are milliseconds since 1970.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Now {
    pub(crate) at: i64,
    /// The total length of all outages so far.
    pub(crate) downtime: i64,
    /// When the last outage ended.
    pub(crate) back_at: i64,
    /// For each seat that is open on no socket, since when that is known.
    pub(crate) gone_since: [Option<i64>; 2],
    pub(crate) attendance: Attendance,
    /// For each seat, the latest death of a process on which it was open.
    pub(crate) cuts: [Option<Cut>; 2],
    pub(crate) has_rate_limits: bool,
    pub(crate) chance: u64,
}

/// Whether any person who plays in a room is connected to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Attendance {
    Present,
    /// The last of them left at this time.
    Left(i64),
    /// Nobody has been seen since the room was loaded.
    #[default]
    Unseen,
}

/// A player's loss of their connection, through the fault of the process that held it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// When the process was last known to be alive.
    pub(crate) since: i64,
    /// When it was known to be dead.
    pub(crate) known_at: i64,
}
