//! The ways in which a player asks to enter a room.

use std::net::SocketAddr;

use oddclusters_protocol::{Create, Seat, Seek};

use crate::net::RoomAddress;

/// A way into a room.
#[derive(Clone, Debug)]
pub(crate) enum RoomRequest {
    /// A new room, hosted at an address if one is given.
    Create(Box<Create>, Option<SocketAddr>),
    Join(RoomAddress),
    Resume(Resume),
    Watch(RoomAddress),
    Quick(Box<Seek>),
}

/// Which seat to return to, and how.
#[derive(Clone, Debug, Default)]
pub struct Resume {
    /// By default, the latest unfinished game.
    pub room: Option<RoomAddress>,
    /// Which of two seats, where this machine holds both.
    pub seat: Option<Seat>,
    /// Where to host the room, in place of where it was hosted before.
    pub host: Option<SocketAddr>,
    /// Whether the player agrees to send the token to a new address.
    pub moved: bool,
}
