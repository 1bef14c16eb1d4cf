//! The sockets in one room.

use oddclusters_protocol::{Event, RoomId, Seat, ServerMessage, State, Update};
use tokio::sync::mpsc;
use tungstenite::Utf8Bytes;

use super::watchers::Watchers;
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

impl From<&ServerMessage> for Outgoing {
    /// Encodes a message. Clones of the result share its bytes.
    fn from(message: &ServerMessage) -> Self {
        Self::Frame(message.encode().into())
    }
}

/// Identifies a socket within its room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SocketId {
    Player(u64),
    Watcher(u64),
}

/// A socket's ID in its room, and the queue of what it must send.
pub(super) type AddedSocket = (SocketId, mpsc::Receiver<Outgoing>);

/// A player's socket. Dropping it closes its outbox, and so the socket.
struct PlayerSocket {
    id: SocketId,
    seats: Seats,
    outbox: mpsc::Sender<Outgoing>,
}

/// The sockets that hear of a room's changes. One that cannot keep up is dropped, and never waited for.
#[derive(Default)]
pub(crate) struct Sockets {
    players: Vec<PlayerSocket>,
    players_added: u64,
    watchers: Watchers<Outgoing>,
}

impl Sockets {
    /// How many messages a socket may fall behind.
    pub(crate) const BACKLOG: usize = 128;

    /// Adds a socket, whose queue starts with this welcome.
    pub(super) fn add(&mut self, seats: Seats, welcome: Outgoing) -> AddedSocket {
        let (outbox, frames) = mpsc::channel(Self::BACKLOG);
        _ = outbox.try_send(welcome);
        if seats == Seats::None {
            return (SocketId::Watcher(self.watchers.add(outbox)), frames);
        }
        self.players_added += 1;
        let id = SocketId::Player(self.players_added);
        self.players.push(PlayerSocket { id, seats, outbox });
        (id, frames)
    }

    /// Forgets a socket.
    pub(super) fn remove(&mut self, id: SocketId) {
        match id {
            SocketId::Player(_) => self.players.retain(|socket| socket.id != id),
            SocketId::Watcher(number) => self.watchers.remove(number),
        }
    }

    /// How many sockets there are.
    pub(super) fn count(&self) -> usize {
        self.players.len() + self.watchers.count()
    }

    /// The seats that a socket plays, if it is still here.
    pub(super) fn seats(&self, id: SocketId) -> Option<Seats> {
        match id {
            SocketId::Player(_) => self.players.iter().find(|socket| socket.id == id).map(|socket| socket.seats),
            SocketId::Watcher(number) => self.watchers.contains(number).then_some(Seats::None),
        }
    }

    /// Which seats are open here, and how many watch.
    pub(super) fn occupancy(&self) -> Occupancy {
        Occupancy {
            seats: Seat::BOTH.map(|seat| self.players.iter().any(|socket| socket.seats.contains(seat))),
            watchers: self.watchers.count() as u32,
        }
    }

    /// Sends to one socket.
    pub(super) fn send_to(&mut self, id: SocketId, message: &ServerMessage) {
        match id {
            SocketId::Player(_) => self.send_to_players(&message.into(), |socket| socket.id == id),
            SocketId::Watcher(number) => self.watchers.send_to(number, message.into()),
        }
    }

    /// Sends to every socket, encoded once. The players get it now, and a crowd of watchers by and by.
    pub(super) fn broadcast(&mut self, message: &ServerMessage) {
        let frame = message.into();
        self.send_to_players(&frame, |_| true);
        self.watchers.broadcast(&frame);
    }

    /// Sends an update to every socket. If it starts a rematch, the players' sockets then go there. The sockets of a seat
    /// that has been adopted are dropped, since they came in by a token.
    pub(super) fn update(&mut self, events: Vec<Event>, state: State) {
        let rematch =
            events.iter().find_map(|event| if let Event::Rematch { room } = event { Some(*room) } else { None });
        let adopted = Seat::BOTH.map(|seat| events.contains(&Event::Adopted { seat }));
        self.broadcast(&ServerMessage::Update(Update::new(events, state).into()));
        self.players.retain(|socket| !socket.seats.iter().any(|seat| adopted[seat]));
        if let Some(room) = rematch {
            self.send_to_players(&Outgoing::Follow(room), |_| true);
        }
    }

    /// Whether [`Self::tell_some_watchers`] has anything to do.
    pub(super) fn are_watchers_behind(&self) -> bool {
        self.watchers.is_behind()
    }

    /// Passes a message on to the next few watchers who have not had it.
    pub(super) fn tell_some_watchers(&mut self) {
        self.watchers.deliver(Watchers::<Outgoing>::AT_ONCE);
    }

    /// Queues something for some players, and drops those whose queues are full.
    fn send_to_players(&mut self, outgoing: &Outgoing, is_for: impl Fn(&PlayerSocket) -> bool) {
        self.players.retain(|socket| !is_for(socket) || socket.outbox.try_send(outgoing.clone()).is_ok());
    }
}
