//! One WebSocket: its frames, its heartbeat and its pace. What its messages mean is the [`Guest`]'s business.

use std::convert::Infallible;
use std::error::Error;
use std::pin::pin;
use std::time::Duration;

use axum::extract::WebSocketUpgrade;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::response::Response;
use futures_util::FutureExt;
use oddclusters_protocol::{ClientMessage, Code, Refusal, ServerMessage};
use tokio::time::{Instant, sleep_until, timeout};

use super::allowance::{Allowance, Rate};
use super::caller::Caller;
use super::guest::{Guest, Lost};
use crate::Settings;
use crate::live::Outgoing;

/// Answers a handshake, and serves the socket afterwards.
pub(super) fn upgrade(upgrade: WebSocketUpgrade, caller: Caller) -> Response {
    const READ_BUFFER: usize = 1024;
    let (tasks, largest) = (caller.hub().tasks().clone(), caller.hub().settings().limits.max_message_bytes as usize);
    upgrade.read_buffer_size(READ_BUFFER).max_message_size(largest).max_frame_size(largest).on_upgrade(move |socket| {
        let socket = Socket { socket, guest: Guest::new(caller), allowance: Allowance::default(), deaf_until: None };
        // In a task of its own, the socket does not keep the memory of its handshake.
        tasks.spawn(Box::new(socket).run());
        std::future::ready(())
    })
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
    /// It has entered no room in the time allowed.
    Loitering,
}

impl From<Lost> for End {
    /// The client finds out how things stand by resuming.
    fn from(_: Lost) -> Self {
        Self::ComeBack
    }
}

/// A client's connection.
struct Socket {
    socket: WebSocket,
    guest: Guest,
    allowance: Allowance,
    /// A client that has sent too much is not read until then.
    deaf_until: Option<Instant>,
}

impl Socket {
    /// How long one frame may take to leave.
    const SEND_TIMEOUT: Duration = Duration::from_secs(10);
    /// How many pings in a row may go unanswered.
    const SILENT_BEATS: u32 = 3;

    /// Converses, and then leaves the room and says why.
    async fn run(mut self: Box<Self>) {
        let Err(end) = self.converse().await;
        self.guest.leave().await;
        let limits = &self.settings().limits;
        let (code, reason) = match end {
            End::Gone => return,
            End::Stopping => (close_code::RESTART, "The server is stopping. Resume when it is back.".to_owned()),
            End::ComeBack => (close_code::AGAIN, "Connect again and resume.".to_owned()),
            End::TooBig => (close_code::SIZE, format!("A message has at most {} bytes.", limits.max_message_bytes)),
            End::Loitering => (close_code::POLICY, format!("Enter a room within {} s.", limits.entry_seconds)),
        };
        if self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
            self.linger().await;
        }
    }

    /// Sends before it reads, so that a client's own haste cannot fill its queue.
    async fn converse(&mut self) -> Result<Infallible, End> {
        let (period, opened) = (self.settings().heartbeat, Instant::now());
        let mut enter_by = Some(opened + Duration::from_secs(self.settings().limits.entry_seconds.into()));
        let (mut next_beat, mut silent_beats) = (opened + period, 0);
        let (mut stopping, mut alarm) = (pin!(self.guest.caller.hub().stopping()), pin!(sleep_until(next_beat)));
        loop {
            enter_by.take_if(|_| self.guest.is_in_a_room());
            let wake_at = [enter_by, self.deaf_until].into_iter().flatten().fold(next_beat, Instant::min);
            if wake_at != alarm.deadline() {
                alarm.as_mut().reset(wake_at);
            }
            tokio::select! {
                biased;
                outgoing = self.guest.next() => match outgoing? {
                    Outgoing::Frame(frame) => self.send(Message::Text(frame)).await?,
                    Outgoing::Follow(room) => Box::pin(self.guest.follow(room)).await?,
                },
                () = &mut stopping => return Err(End::Stopping),
                received = self.socket.recv(), if self.deaf_until.is_none() => {
                    silent_beats = 0;
                    self.receive(received.ok_or(End::Gone)?).await?;
                }
                () = &mut alarm => {
                    if enter_by == Some(wake_at) {
                        return Err(End::Loitering);
                    }
                    if self.deaf_until.take_if(|until| *until == wake_at).is_none() {
                        (next_beat, silent_beats) = (Instant::now() + period, silent_beats + u32::from(self.deaf_until.is_none()));
                        if silent_beats > Self::SILENT_BEATS {
                            return Err(End::Gone);
                        }
                        self.send(Message::Ping(Default::default())).await?;
                    }
                }
            }
        }
    }

    /// Deals with one frame from the client. A move that comes too fast is played, so a quick bot is only slowed.
    async fn receive(&mut self, received: Result<Message, axum::Error>) -> Result<(), End> {
        let frame = received.map_err(|error| match error.source().and_then(|cause| cause.downcast_ref()) {
            Some(tungstenite::Error::Capacity(_)) => End::TooBig,
            _ => End::Gone,
        })?;
        let (bytes, message) = match frame {
            Message::Text(text) => (text.len(), Some(ClientMessage::decode(&text))),
            Message::Binary(data) => {
                (data.len(), Some(Err(Refusal::new(Code::BadMessage, "Send JSON in a text frame."))))
            }
            _ => (0, None),
        };
        let pace = self.charge(bytes);
        let refusal = match (message, pace) {
            (None, _) => return Ok(()),
            (Some(Ok(ClientMessage::Ping)), Ok(())) => {
                return self.send(Message::text(ServerMessage::Pong.encode())).await;
            }
            (Some(Ok(message @ ClientMessage::Move { .. })), _) | (Some(Ok(message)), Ok(())) => {
                match self.guest.obey(message).await? {
                    Ok(()) => return Ok(()),
                    Err(refusal) => refusal,
                }
            }
            (_, Err(refusal)) | (Some(Err(refusal)), _) => refusal,
        };
        self.guest.caller.hub().metrics().refused(refusal.code);
        self.send(Message::text(ServerMessage::Error(refusal).encode())).await
    }

    /// Pays for a frame, more for a long one. Past the limit, nothing more is read until the debt is paid.
    fn charge(&mut self, bytes: usize) -> Result<(), Refusal> {
        const SAVED_SECONDS: u32 = 10;
        const BYTES_A_USE: usize = 16 << 10;
        if !self.guest.caller.is_limited() {
            return Ok(());
        }
        let most = self.settings().limits.messages_per_second;
        let rate = Rate { uses: most * SAVED_SECONDS, period: Duration::from_secs(SAVED_SECONDS.into()) };
        let uses = rate.uses.min(1 + (bytes / BYTES_A_USE) as u32);
        self.allowance.spend(uses, rate, Instant::now()).map_err(|paid_at| {
            self.deaf_until = Some(paid_at);
            Refusal::new(Code::RateLimited, format!("This server takes {most} messages a second. Send that one again."))
        })
    }

    /// Sends one frame. Most leave at once, and need no timer.
    async fn send(&mut self, message: Message) -> Result<(), End> {
        let mut sending = pin!(self.socket.send(message));
        let sent = match sending.as_mut().now_or_never() {
            Some(sent) => sent,
            None => Box::pin(timeout(Self::SEND_TIMEOUT, sending)).await.map_err(|_| End::Gone)?,
        };
        sent.map_err(|_| End::Gone)
    }

    /// Reads on for a moment after a close. Closing with input unread would reset the link, and could lose the reason.
    async fn linger(&mut self) {
        const PATIENCE: Duration = Duration::from_millis(500);
        _ = timeout(PATIENCE, async { while let Some(Ok(_)) = self.socket.recv().await {} }).await;
    }

    /// How the server was set up.
    fn settings(&self) -> &Settings {
        self.guest.caller.hub().settings()
    }
}
