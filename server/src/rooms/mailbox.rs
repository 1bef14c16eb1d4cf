//! The requests that a room's task takes.

use oddclusters_protocol::{Refusal, Token};
use tokio::sync::{mpsc, oneshot};

use super::sockets::{Outgoing, SocketId};
use crate::room::{Action, JoinMethod, Room};

/// Where the answer to a request goes. If it is dropped unanswered, the request's outcome is unknown.
pub(super) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// Is called with the room and the time, or with the reason why the room cannot be read.
pub(super) type Reader = Box<dyn FnOnce(Result<(&Room, i64), Refusal>) + Send>;

/// How a socket asks to enter a room.
#[derive(Clone, Debug)]
pub(crate) enum EntryRequest {
    Seat(Token, JoinMethod),
    Watch,
}

/// Something for a room's task to do.
pub(super) enum Request {
    /// Answered with the socket's ID in the room, and the queue of what it must send.
    Enter(Box<EntryRequest>, Reply<(SocketId, mpsc::Receiver<Outgoing>)>),
    Act(SocketId, Action),
    Leave(SocketId),
    Read(Reader),
    /// Another node may have written to the log, or gained or lost a socket.
    Changed,
}

impl Request {
    /// Answers a request to a room that could not be loaded.
    pub(super) fn refuse(self, refusal: Refusal) {
        match self {
            Self::Enter(_, reply) => _ = reply.send(Err(refusal)),
            Self::Read(reader) => reader(Err(refusal)),
            Self::Act(..) | Self::Leave(_) | Self::Changed => {}
        }
    }
}
