//! One WebSocket: its messages go to its room, and the room's frames come back.

use std::error::Error;
use std::future::pending;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::response::Response;
use oddclusters_protocol::{ClientMessage, Code, HandoffCode, Refusal, RoomId, ServerMessage, Token};
use tokio::time::{Instant, MissedTickBehavior, interval_at};

use crate::live::{Entrance, Hub, Membership, Outgoing};
use crate::room::{Action, Key, Way};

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
    /// How many pings in a row may go unanswered.
    const SILENT_BEATS: u32 = 3;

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
        let period = self.hub.settings().heartbeat;
        let (mut heartbeat, mut silent_beats) = (interval_at(Instant::now() + period, period), 0);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                outgoing = next_frame(&mut self.room) => match outgoing.ok_or(End::ComeBack)? {
                    Outgoing::Frame(frame) => self.send(Message::Text(frame)).await?,
                    Outgoing::Follow(room) => self.follow(room).await?,
                },
                () = &mut stopping => return Err(End::Stopping),
                received = self.socket.recv() => {
                    silent_beats = 0;
                    self.receive(received.ok_or(End::Gone)?).await?;
                }
                _ = heartbeat.tick() => {
                    silent_beats += 1;
                    if silent_beats > Self::SILENT_BEATS {
                        return Err(End::Gone);
                    }
                    self.send(Message::Ping(Default::default())).await?;
                }
            }
        }
    }

    /// Takes the player on to a rematch. If that fails, they find it by resuming the old room.
    async fn follow(&mut self, room: RoomId) -> Result<(), End> {
        let token = self.room.as_ref().and_then(|room| room.token).ok_or(End::ComeBack)?;
        self.enter(room, Entrance::Seat(token, Way::Resume)).await?.map_err(|_| End::ComeBack)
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
        let seat = |token: Option<Token>, way| Entrance::Seat(token.unwrap_or_else(Token::generate), way);
        let action = match message {
            ClientMessage::Create(create) => return self.settle(Box::pin(self.hub.create(*create)).await).await,
            ClientMessage::Quick { game, name, token, mut avoid } => {
                avoid.extend(self.room.as_ref().filter(|room| room.token.is_some()).map(|room| room.room));
                let entered =
                    Box::pin(self.hub.quick(&game, name, token.unwrap_or_else(Token::generate), &avoid)).await;
                return self.settle(entered).await;
            }
            ClientMessage::Join { room, name, token } => return self.enter(room, seat(token, Way::Join(name))).await,
            ClientMessage::Redeem { room, code, token } => {
                return self.enter(room, seat(token, Way::Redeem(Key::of_code(code)))).await;
            }
            ClientMessage::Resume { room, token } => return self.enter(room, Entrance::Seat(token, Way::Resume)).await,
            ClientMessage::Watch { room } => return self.enter(room, Entrance::Watch).await,
            ClientMessage::Ping => return self.send(Message::text(ServerMessage::Pong.encode())).await.map(Ok),
            ClientMessage::Handoff => Action::Handoff(HandoffCode::from_bits(rand::random())),
            ClientMessage::Move { step, square } => Action::Move { step, square },
            ClientMessage::Hint { step } => Action::Hint { step },
            ClientMessage::Resign => Action::Resign,
            ClientMessage::Abort => Action::Abort,
            ClientMessage::Claim => Action::Claim,
            ClientMessage::Chat { text } => Action::Chat(text),
            ClientMessage::Offer { what, step } => Action::Offer { what, step },
            ClientMessage::Accept { what, step } => Action::Accept { what, step },
            ClientMessage::Decline { what, step } => Action::Decline { what, step },
            _ => return Ok(Err(Refusal::new(Code::BadMessage, "This server does not take that message."))),
        };
        let Some(room) = &self.room else {
            return Ok(Err(Refusal::new(Code::NotSeated, "You are in no room. Create, join or resume one first.")));
        };
        room.act(action).await;
        Ok(Ok(()))
    }

    /// Asks to be let into a room.
    async fn enter(&mut self, room: RoomId, entrance: Entrance) -> Result<Result<(), Refusal>, End> {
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

    /// Sends one frame.
    async fn send(&mut self, message: Message) -> Result<(), End> {
        let sent = tokio::time::timeout(Self::SEND_TIMEOUT, self.socket.send(message)).await;
        sent.ok().and_then(Result::ok).ok_or(End::Gone)
    }
}

/// The room's next frame. Outside a room, this never completes.
async fn next_frame(room: &mut Option<Membership>) -> Option<Outgoing> {
    match room {
        Some(room) => room.next().await,
        None => pending().await,
    }
}
