//! The requests that a room's task takes, in two queues: the players' always go ahead of the visitors'.

use std::sync::Arc;

use oddclusters_protocol::{ActionId, Refusal};
use parking_lot::Mutex;
use tokio::sync::{mpsc, oneshot};

use super::sockets::{AddedSocket, SocketId};
use crate::room::{Action, Command, Entrant, JoinMethod, Room, SeatHolders};

/// Where the answer to a request goes. If it is dropped unanswered, the request's outcome is unknown.
pub(super) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// Where the answer goes for a socket that asks to enter.
pub(super) type EntryReply = Reply<AddedSocket>;

/// Is called with the room and the time at which to show its clocks, or with the reason why the room cannot be read.
pub(super) type Reader = Box<dyn FnOnce(Result<(&Room, i64), Refusal>) + Send>;

/// How a socket asks to enter a room.
#[derive(Clone, Debug)]
pub(crate) enum EntryRequest {
    Seat(Entrant, JoinMethod),
    Watch,
}

/// Something for a room's task to do.
pub(super) enum Request {
    Enter(Box<EntryRequest>, EntryReply),
    Act(SocketId, Action, Option<ActionId>),
    Leave(SocketId),
    Read(Reader),
    /// A command from somebody who is not in the room.
    Execute(Box<Command>, Reply<()>),
    /// Another node may have written to the log, or gained or lost a socket.
    Changed,
}

/// A request, and the time at which it reached the server.
pub(super) struct Received {
    pub(super) request: Request,
    pub(super) at: i64,
}

/// What opens the room's seats. `None` until the room has been loaded.
type SharedHolders = Arc<Mutex<Option<SeatHolders>>>;

/// The sending end of a room's queues. Requests are boxed, because an empty queue keeps space for 32 of them.
#[derive(Clone, Debug)]
pub(super) struct Mailbox {
    players: mpsc::Sender<Box<Received>>,
    visitors: mpsc::Sender<Box<Received>>,
    holders: SharedHolders,
}

/// The receiving end of a room's queues. A visitor is anybody who has no seat yet: a watcher, a reader, or a joiner.
pub(super) struct Inbox {
    pub(super) players: mpsc::Receiver<Box<Received>>,
    pub(super) visitors: mpsc::Receiver<Box<Received>>,
    holders: SharedHolders,
}

impl Request {
    /// Answers a request to a room that could not be loaded or read.
    pub(super) fn refuse(self, refusal: Refusal) {
        match self {
            Self::Enter(_, reply) => _ = reply.send(Err(refusal)),
            Self::Execute(_, reply) => _ = reply.send(Err(refusal)),
            Self::Read(reader) => reader(Err(refusal)),
            Self::Act(..) | Self::Leave(_) | Self::Changed => {}
        }
    }
}

impl Mailbox {
    /// How many requests may wait in each queue.
    pub(super) const CAPACITY: usize = 32;

    /// Makes a room's queues, with the request for which the room is loaded.
    pub(super) fn open(first: Received) -> (Self, Inbox) {
        let (players, from_players) = mpsc::channel(Self::CAPACITY);
        let (visitors, from_visitors) = mpsc::channel(Self::CAPACITY);
        let holders = SharedHolders::default();
        let mailbox = Self { players, visitors, holders: Arc::clone(&holders) };
        _ = mailbox.queue_for(&first).try_send(first.into());
        (mailbox, Inbox { players: from_players, visitors: from_visitors, holders })
    }

    /// Queues a request, once there is room for it. If the task has ended, the request is dropped.
    pub(super) async fn send(&self, received: Received) {
        _ = self.queue_for(&received).send(received.into()).await;
    }

    /// Whether the room's task takes no more requests.
    pub(super) fn is_closed(&self) -> bool {
        self.players.is_closed()
    }

    /// The queue that a request belongs in.
    fn queue_for(&self, received: &Received) -> &mpsc::Sender<Box<Received>> {
        let is_for_a_player = match &received.request {
            Request::Enter(request, _) => {
                matches!(&**request, EntryRequest::Seat(entrant, JoinMethod::Resume) if self.may_have_a_seat(entrant))
            }
            Request::Act(socket, ..) | Request::Leave(socket) => matches!(socket, SocketId::Player(_)),
            Request::Read(_) | Request::Execute(..) => false,
            Request::Changed => true,
        };
        if is_for_a_player { &self.players } else { &self.visitors }
    }

    /// Whether somebody has a seat, or the room has not been loaded yet.
    fn may_have_a_seat(&self, entrant: &Entrant) -> bool {
        self.holders.lock().as_ref().is_none_or(|holders| holders.includes(entrant))
    }
}

impl Inbox {
    /// From now on, lets only those who have a seat in this room resume through the players' queue.
    pub(super) fn recognise(&self, room: &Room) {
        *self.holders.lock() = Some(room.holders());
    }

    /// Whether no request waits.
    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.visitors.is_empty()
    }

    /// Takes no more requests, and hands each of those that wait to `dispose`.
    pub(super) async fn close(&mut self, dispose: impl Fn(Request)) {
        self.players.close();
        self.visitors.close();
        for queue in [&mut self.players, &mut self.visitors] {
            while let Some(received) = queue.recv().await {
                dispose(received.request);
            }
        }
    }
}
