//! The sockets in one room.

use axum::extract::ws::Utf8Bytes;
use oddclusters_protocol::{Event, RoomId, Seat, ServerMessage, State, Update};
use tokio::sync::mpsc;

use crate::room::Seats;
use crate::store::Crowd;

/// What a room has for one socket.
#[derive(Clone, Debug)]
pub(crate) enum Outgoing {
    /// A message to send.
    Frame(Utf8Bytes),
    /// The socket's player is to go on to the rematch in this room.
    Follow(RoomId),
}

/// Tells one room's sockets apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberId(u64);

/// One socket. Dropping it closes its outbox, and so the socket.
struct Member {
    id: MemberId,
    seats: Seats,
    outbox: mpsc::Sender<Outgoing>,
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
    pub(super) fn admit(&mut self, seats: Seats) -> (MemberId, mpsc::Receiver<Outgoing>) {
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

    /// Which seats are open here, and how many watch.
    pub(super) fn crowd(&self) -> Crowd {
        Crowd {
            seats: Seat::BOTH.map(|seat| self.members.iter().any(|member| member.seats.contains(seat))),
            watchers: self.members.iter().filter(|member| member.seats == Seats::None).count() as u32,
        }
    }

    /// Sends to one socket.
    pub(super) fn tell(&mut self, id: MemberId, message: &ServerMessage) {
        self.send(&Outgoing::Frame(message.encode().into()), |member| member.id == id);
    }

    /// Sends to every socket, encoded once.
    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        self.send(&Outgoing::Frame(message.encode().into()), |_| true);
    }

    /// Sends an update to every socket. If it starts a rematch, the players' sockets then go there.
    pub(super) fn update(&mut self, events: Vec<Event>, state: State) {
        let rematch =
            events.iter().find_map(|event| if let Event::Rematch { room } = event { Some(*room) } else { None });
        self.broadcast(&ServerMessage::Update(Update::new(events, state).into()));
        if let Some(room) = rematch {
            self.send(&Outgoing::Follow(room), |member| member.seats != Seats::None);
        }
    }

    /// Queues something for some sockets, and drops those whose queues are full.
    fn send(&mut self, outgoing: &Outgoing, is_for: impl Fn(&Member) -> bool) {
        self.members.retain(|member| !is_for(member) || member.outbox.try_send(outgoing.clone()).is_ok());
    }
}
