//! One WebSocket: its messages go to its room, and the room's frames come back.

use std::error::Error;
use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, Utf8Bytes, WebSocket, close_code};
use axum::response::Response;
use oddclusters_protocol::{ClientMessage, Code, Refusal, ServerMessage, Token};

use crate::live::{Entrance, Hub, Membership};
use crate::room::Action;

/// Answers a handshake, and serves the socket afterwards.
pub(super) fn upgrade(upgrade: WebSocketUpgrade, hub: Arc<Hub>) -> Response {
    const READ_BUFFER: usize = 4096;
    let tasks = hub.tasks().clone();
    upgrade
        .read_buffer_size(READ_BUFFER)
        .max_message_size(ClientMessage::MAX_BYTES)
        .max_frame_size(ClientMessage::MAX_BYTES)
        .on_upgrade(move |socket| tasks.track_future(Socket { socket, hub, room: None }.run()))
}

/// Why a socket's conversation ends.
enum End {
    /// The other side has gone, or does not read.
    Gone,
    /// The server is stopping.
    Stopping,
    /// The room dropped this socket, or the outcome of its request is unknown.
    ComeBack,
    /// A message was over the size limit.
    TooBig,
}

/// A client's connection, which is in at most one room.
struct Socket {
    socket: WebSocket,
    hub: Arc<Hub>,
    room: Option<Membership>,
}

impl Socket {
    /// How long one frame may take to leave.
    const SEND_TIMEOUT: Duration = Duration::from_secs(10);

    /// Converses, and then leaves the room and says why.
    async fn run(mut self) {
        let Err(end) = self.converse().await;
        if let Some(room) = self.room.take() {
            room.leave().await;
        }
        let (code, reason) = match end {
            End::Gone => return,
            End::Stopping => (close_code::RESTART, "The server is stopping. Resume when it is back.".into()),
            End::ComeBack => (close_code::AGAIN, "Connect again and resume.".into()),
            End::TooBig => {
                (close_code::SIZE, format!("A message has at most {} bytes.", ClientMessage::MAX_BYTES).into())
            }
        };
        _ = self.send(Message::Close(Some(CloseFrame { code, reason }))).await;
    }

    /// Sends before it reads, so that a client's own haste cannot fill its queue.
    async fn converse(&mut self) -> Result<std::convert::Infallible, End> {
        let mut stopping = pin!(self.hub.stopping());
        loop {
            tokio::select! {
                biased;
                frame = next_frame(&mut self.room) => self.send(Message::Text(frame.ok_or(End::ComeBack)?)).await?,
                () = &mut stopping => return Err(End::Stopping),
                received = self.socket.recv() => self.receive(received.ok_or(End::Gone)?).await?,
            }
        }
    }

    /// Deals with one frame from the client.
    async fn receive(&mut self, received: Result<Message, axum::Error>) -> Result<(), End> {
        let refusal = match received {
            Ok(Message::Text(text)) => match ClientMessage::decode(&text) {
                Ok(message) => self.dispatch(message).await?.err(),
                Err(refusal) => Some(refusal),
            },
            Ok(Message::Binary(_)) => Some(Refusal::new(Code::BadMessage, "Send JSON in a text frame.")),
            Ok(_) => None,
            Err(error) => match error.source().and_then(|cause| cause.downcast_ref()) {
                Some(tungstenite::Error::Capacity(_)) => return Err(End::TooBig),
                _ => return Err(End::Gone),
            },
        };
        match refusal {
            Some(refusal) => self.send(Message::text(ServerMessage::Error(refusal).encode())).await,
            None => Ok(()),
        }
    }

    /// Enters a room, or acts in the present one.
    async fn dispatch(&mut self, message: ClientMessage) -> Result<Result<(), Refusal>, End> {
        let (room, entrance) = match message {
            ClientMessage::Create(create) => return self.settle(Box::pin(self.hub.create(*create)).await).await,
            ClientMessage::Join { room, name, token } => {
                (room, Entrance::Join { name, token: token.unwrap_or_else(Token::generate) })
            }
            ClientMessage::Resume { room, token } => (room, Entrance::Resume { token }),
            ClientMessage::Watch { room } => (room, Entrance::Watch),
            ClientMessage::Move { step, square } => return Ok(self.act(Action::Move { step, square }).await),
            ClientMessage::Resign => return Ok(self.act(Action::Resign).await),
            ClientMessage::Offer { what, step } => return Ok(self.act(Action::Offer { what, step }).await),
            ClientMessage::Accept { what, step } => return Ok(self.act(Action::Accept { what, step }).await),
            ClientMessage::Decline { what, step } => return Ok(self.act(Action::Decline { what, step }).await),
            _ => return Ok(Err(Refusal::new(Code::BadMessage, "This server does not take that message."))),
        };
        self.settle(Box::pin(self.hub.enter(room, entrance)).await).await
    }

    /// Moves into the room that was entered. A refusal leaves the socket where it was.
    async fn settle(&mut self, entered: Option<Result<Membership, Refusal>>) -> Result<Result<(), Refusal>, End> {
        match entered.ok_or(End::ComeBack)? {
            Ok(room) => {
                if let Some(old) = self.room.replace(room) {
                    old.leave().await;
                }
                Ok(Ok(()))
            }
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    /// Hands an action to the socket's room.
    async fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let outside = || Refusal::new(Code::NotSeated, "You are in no room. Create, join or resume one first.");
        self.room.as_ref().ok_or_else(outside)?.act(action).await;
        Ok(())
    }

    /// Sends one frame.
    async fn send(&mut self, message: Message) -> Result<(), End> {
        let sent = tokio::time::timeout(Self::SEND_TIMEOUT, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Gone)
    }
}

/// The room's next frame. Outside a room, this never completes.
async fn next_frame(room: &mut Option<Membership>) -> Option<Utf8Bytes> {
    match room {
        Some(room) => room.next().await,
        None => pending().await,
    }
}
