//! A socket's side of being in a room.

use std::sync::Arc;

use oddclusters_protocol::{ActionId, RoomId, Token};
use tokio::sync::mpsc;

use super::mailbox::{Mailbox, Received, Request};
use super::services::RoomServices;
use super::sockets::{Outgoing, SocketId};
use crate::room::Action;

/// A socket's handle on the room that it is in: it sends actions there, and receives what it must pass on.
pub(crate) struct Membership {
    pub(crate) room: RoomId,
    /// A watcher has none.
    pub(crate) token: Option<Token>,
    pub(super) id: SocketId,
    pub(super) mailbox: Mailbox,
    pub(super) services: Arc<RoomServices>,
    pub(crate) frames: mpsc::Receiver<Outgoing>,
}

impl Membership {
    /// The next thing for the socket, the welcome first. `None` means that the room has let this socket go.
    pub(crate) async fn next(&mut self) -> Option<Outgoing> {
        self.frames.recv().await
    }

    /// Hands an action to the room, which times it as of now. The answer comes as a frame.
    pub(crate) async fn act(&self, action: Action, id: Option<ActionId>) {
        self.send(Request::Act(self.id, action, id)).await;
    }

    /// Leaves the room, and returns the queue of what it still sends, which ends with its answer to the last action.
    pub(crate) async fn leave(self) -> mpsc::Receiver<Outgoing> {
        self.send(Request::Leave(self.id)).await;
        self.frames
    }

    /// Stamps a request with the time, and queues it.
    async fn send(&self, request: Request) {
        self.mailbox.send(Received { request, at: self.services.timekeeper.now() }).await;
    }
}
