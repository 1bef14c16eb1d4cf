//! A socket's side of being in a room.

use oddclusters_protocol::{RoomId, Token};
use tokio::sync::mpsc;

use super::mailbox::Request;
use super::sockets::{Outgoing, SocketId};
use crate::room::Action;

/// A socket's handle on the room that it is in: it sends actions there, and receives what it must pass on.
#[derive(Debug)]
pub(crate) struct Membership {
    pub(crate) room: RoomId,
    /// A watcher has none.
    pub(crate) token: Option<Token>,
    pub(super) id: SocketId,
    pub(super) mailbox: mpsc::Sender<Request>,
    pub(crate) frames: mpsc::Receiver<Outgoing>,
}

impl Membership {
    /// The next thing for the socket, the welcome first. `None` means that the room has let this socket go.
    pub(crate) async fn next(&mut self) -> Option<Outgoing> {
        self.frames.recv().await
    }

    /// Hands an action to the room. The answer comes as a frame.
    pub(crate) async fn act(&self, action: Action) {
        _ = self.mailbox.send(Request::Act(self.id, action)).await;
    }

    /// Leaves the room, which can then leave memory if this was its last socket.
    pub(crate) async fn leave(self) {
        _ = self.mailbox.send(Request::Leave(self.id)).await;
    }
}
