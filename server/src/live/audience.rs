//! The sockets in one room.

use axum::extract::ws::Utf8Bytes;
use oddclusters_protocol::{Event, ServerMessage, Update};
use tokio::sync::mpsc;

use crate::room::{Room, Seats};

/// Tells one room's sockets apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberId(u64);

/// One socket. Dropping it closes its outbox, and so the socket.
struct Member {
    id: MemberId,
    seats: Seats,
    outbox: mpsc::Sender<Utf8Bytes>,
}

/// Everybody who hears of a room's changes. One who cannot keep up is dropped, and never waited for.
#[derive(Default)]
pub(super) struct Audience {
    members: Vec<Member>,
    admitted: u64,
}

impl Audience {
    /// How many messages a socket may fall behind.
    pub(super) const BACKLOG: usize = 128;

    /// Adds a socket, and returns the queue of what it must send.
    pub(super) fn admit(&mut self, seats: Seats) -> (MemberId, mpsc::Receiver<Utf8Bytes>) {
        let (outbox, frames) = mpsc::channel(Self::BACKLOG);
        self.admitted += 1;
        self.members.push(Member { id: MemberId(self.admitted), seats, outbox });
        (MemberId(self.admitted), frames)
    }

    /// Forgets a socket.
    pub(super) fn remove(&mut self, id: MemberId) {
        self.members.retain(|member| member.id != id);
    }

    /// Whether nobody is listening.
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    /// The seats that a socket plays, if it is still here.
    pub(super) fn seats(&self, id: MemberId) -> Option<Seats> {
        self.members.iter().find(|member| member.id == id).map(|member| member.seats)
    }

    /// Sends to one socket.
    pub(super) fn tell(&mut self, id: MemberId, message: &ServerMessage) {
        self.members.retain(|member| member.id != id || member.outbox.try_send(message.encode().into()).is_ok());
    }

    /// Sends an update to every socket, encoded once.
    pub(super) fn update(&mut self, events: Vec<Event>, room: &Room) {
        let frame = Utf8Bytes::from(ServerMessage::Update(Update::new(events, room.state()).into()).encode());
        self.members.retain(|member| member.outbox.try_send(frame.clone()).is_ok());
    }
}
