//! A socket's side of being in a room.

use oddclusters_protocol::{RoomId, Token};
use tokio::sync::mpsc;

use super::audience::{MemberId, Outgoing};
use super::table::Request;
use crate::room::{Action, Way};

/// How a socket asks to come in.
#[derive(Clone, Debug)]
pub(crate) enum Entrance {
    Seat(Token, Way),
    Watch,
}

/// A socket's place in a room.
#[derive(Debug)]
pub(crate) struct Membership {
    pub(crate) room: RoomId,
    /// A watcher has none.
    pub(crate) token: Option<Token>,
    pub(super) id: MemberId,
    pub(super) mailbox: mpsc::Sender<Request>,
    pub(super) frames: mpsc::Receiver<Outgoing>,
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

    /// Tells the room, so that it can leave memory with its last socket.
    pub(crate) async fn leave(self) {
        _ = self.mailbox.send(Request::Leave(self.id)).await;
    }
}
