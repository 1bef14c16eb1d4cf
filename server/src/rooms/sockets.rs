//! The sockets in one room.

use axum::extract::ws::Utf8Bytes;
use oddclusters_protocol::{Event, RoomId, Seat, ServerMessage, State, Update};
use tokio::sync::mpsc;

use crate::room::Seats;
use crate::store::Occupancy;

/// Something that a room has queued for one of its sockets.
#[derive(Clone, Debug)]
pub(crate) enum Outgoing {
    /// A message to send.
    Frame(Utf8Bytes),
    /// The socket's player is to go on to the rematch in this room.
    Follow(RoomId),
}

/// Identifies a socket within its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SocketId(u64);

/// One socket. Dropping it closes its outbox, and so the socket.
struct Socket {
    id: SocketId,
    seats: Seats,
    outbox: mpsc::Sender<Outgoing>,
}

/// The sockets that hear of a room's changes. One that cannot keep up is dropped, and never waited for.
#[derive(Default)]
pub(crate) struct Sockets {
    sockets: Vec<Socket>,
    added: u64,
}

impl Sockets {
    /// How many messages a socket may fall behind.
    pub(crate) const BACKLOG: usize = 128;

    /// Adds a socket, and returns the queue of what it must send.
    pub(super) fn add(&mut self, seats: Seats) -> (SocketId, mpsc::Receiver<Outgoing>) {
        let (outbox, frames) = mpsc::channel(Self::BACKLOG);
        self.added += 1;
        self.sockets.push(Socket { id: SocketId(self.added), seats, outbox });
        (SocketId(self.added), frames)
    }

    /// Forgets a socket.
    pub(super) fn remove(&mut self, id: SocketId) {
        self.sockets.retain(|socket| socket.id != id);
    }

    /// Whether nobody is listening.
    pub(super) fn is_empty(&self) -> bool {
        self.sockets.is_empty()
    }

    /// The seats that a socket plays, if it is still here.
    pub(super) fn seats(&self, id: SocketId) -> Option<Seats> {
        self.sockets.iter().find(|socket| socket.id == id).map(|socket| socket.seats)
    }

    /// Which seats are open here, and how many watch.
    pub(super) fn occupancy(&self) -> Occupancy {
        Occupancy {
            seats: Seat::BOTH.map(|seat| self.sockets.iter().any(|socket| socket.seats.contains(seat))),
            watchers: self.sockets.iter().filter(|socket| socket.seats == Seats::None).count() as u32,
        }
    }

    /// Sends to one socket.
    pub(super) fn send_to(&mut self, id: SocketId, message: &ServerMessage) {
        self.send(&Outgoing::Frame(message.encode().into()), |socket| socket.id == id);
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
            self.send(&Outgoing::Follow(room), |socket| socket.seats != Seats::None);
        }
    }

    /// Queues something for some sockets, and drops those whose queues are full.
    fn send(&mut self, outgoing: &Outgoing, is_for: impl Fn(&Socket) -> bool) {
        self.sockets.retain(|socket| !is_for(socket) || socket.outbox.try_send(outgoing.clone()).is_ok());
    }
}
