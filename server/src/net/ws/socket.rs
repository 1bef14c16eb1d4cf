//! One WebSocket: its loop, its pings and its rate limit. What its messages mean is up to its [`Connection`].

use std::convert::Infallible;
use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use oddclusters_protocol::{ClientMessage, Code, Envelope, Refusal, ServerMessage};
use tokio::time::{Instant, sleep_until, timeout};
use tungstenite::Message;
use tungstenite::protocol::CloseFrame;
use tungstenite::protocol::frame::coding::CloseCode;

use super::connection::{Connection, End};
use super::frames::Frames;
use crate::config::Settings;
use crate::net::caller::Caller;
use crate::net::limits::{Rate, TokenBucket};
use crate::players::Session;
use crate::rooms::{Failure, Outgoing};

/// Why a socket is closed.
enum CloseReason {
    /// The other side has gone, or does not read.
    Gone,
    /// The server is stopping.
    Stopping,
    /// The room dropped this socket, or the outcome of its request is unknown.
    Reconnect,
    /// A message was over the size limit.
    TooBig,
    /// It has neither entered a room nor subscribed in the time allowed.
    NoRoomEntered,
    /// Its player's session has ended.
    SignedOut,
}

impl From<End> for CloseReason {
    /// Lets `?` close a socket whose connection has no more to send.
    fn from(end: End) -> Self {
        match end {
            End::Dropped => Self::Reconnect,
            End::SignedOut => Self::SignedOut,
        }
    }
}

/// A client's connection.
pub(super) struct Socket {
    frames: Frames,
    connection: Connection,
    bucket: TokenBucket,
    /// A client that has sent too much is not read until then.
    throttled_until: Option<Instant>,
}

impl Socket {
    /// How long one frame may take to leave.
    const SEND_TIMEOUT: Duration = Duration::from_secs(10);

    /// A socket that is in no room yet.
    pub(super) fn new(frames: Frames, caller: Caller, session: Option<Session>) -> Self {
        Self {
            frames,
            connection: Connection::new(caller, session),
            bucket: TokenBucket::default(),
            throttled_until: None,
        }
    }

    /// Exchanges messages until the socket must close, and then leaves the room and sends the reason.
    pub(super) async fn run(mut self: Box<Self>) {
        let Err(end) = self.exchange().await;
        self.connection.leave().await;
        let limits = &self.settings().limits;
        let (code, reason) = match end {
            CloseReason::Gone => return,
            CloseReason::Stopping => (CloseCode::Restart, "The server is stopping. Resume when it is back.".to_owned()),
            CloseReason::Reconnect => (CloseCode::Again, "Connect again and resume.".to_owned()),
            CloseReason::SignedOut => (ServerMessage::SIGNED_OUT.into(), "You have been signed out.".to_owned()),
            CloseReason::TooBig => {
                (CloseCode::Size, format!("A message has at most {} bytes.", limits.max_message_bytes))
            }
            CloseReason::NoRoomEntered => {
                (CloseCode::Policy, format!("Enter a room within {} s.", limits.entry_seconds))
            }
        };
        if self.send(Message::Close(Some(CloseFrame { code, reason: reason.into() }))).await.is_ok() {
            self.linger().await;
        }
    }

    /// Passes messages both ways until the socket must close. It sends before it reads, so that a client that sends
    /// fast cannot fill its own queue.
    async fn exchange(&mut self) -> Result<Infallible, CloseReason> {
        /// A connection inside this process cannot be lost unnoticed, so it needs no pings.
        const NEVER: Duration = Duration::from_secs(365 * 86_400);
        let period = if self.connection.caller.ssh_visitor().is_some() { NEVER } else { self.settings().heartbeat };
        let opened = Instant::now();
        let entry_time = Duration::from_secs(self.settings().limits.entry_seconds.into());
        let mut enter_by = Some(opened + entry_time);
        let mut next_ping = opened + period;
        let mut missed_pings = 0;
        let mut stopping = pin!(self.connection.caller.services.shutdown.begun());
        let mut timer = pin!(sleep_until(next_ping));
        loop {
            enter_by.take_if(|_| self.connection.is_in_use());
            let wake_at = [enter_by, self.throttled_until].into_iter().flatten().fold(next_ping, Instant::min);
            if wake_at != timer.deadline() {
                timer.as_mut().reset(wake_at);
            }
            tokio::select! {
                biased;
                outgoing = self.connection.next() => self.pass_on(outgoing?).await?,
                () = &mut stopping => return Err(CloseReason::Stopping),
                received = self.frames.receive(), if self.throttled_until.is_none() => {
                    missed_pings = 0;
                    self.receive(received.ok_or(CloseReason::Gone)?).await?;
                }
                () = &mut timer => {
                    let is_uploading = self.frames.has_large_message();
                    if enter_by == Some(wake_at) && is_uploading {
                        enter_by = Some(wake_at + entry_time);
                    } else if enter_by == Some(wake_at) {
                        return Err(CloseReason::NoRoomEntered);
                    } else if self.throttled_until.take_if(|until| *until == wake_at).is_none() {
                        next_ping = Instant::now() + period;
                        missed_pings += u32::from(self.throttled_until.is_none() && !is_uploading);
                        if missed_pings > Settings::MISSED_PINGS {
                            return Err(CloseReason::Gone);
                        }
                        self.send(Message::Ping(Default::default())).await?;
                    }
                }
            }
        }
    }

    /// Sends something from the room, and in the same write whatever else the room has queued.
    async fn pass_on(&mut self, first: Outgoing) -> Result<(), CloseReason> {
        let mut next = Some(first);
        while let Some(Outgoing::Frame(frame)) = next {
            Self::within_timeout(self.frames.feed(Message::Text(frame))).await?;
            next = self.connection.next_if_queued();
        }
        Self::within_timeout(self.frames.flush()).await?;
        if let Some(Outgoing::Follow(room)) = next {
            Box::pin(self.connection.follow(room)).await.map_err(|_| CloseReason::Reconnect)?;
        }
        Ok(())
    }

    /// Deals with one frame from the client. A move that comes too fast is played, so a quick bot is only slowed.
    async fn receive(&mut self, received: Result<Message, tungstenite::Error>) -> Result<(), CloseReason> {
        let (bytes, message) = match received {
            Ok(Message::Text(text)) => (text.len(), Some(Envelope::decode(&text))),
            Ok(Message::Binary(data)) => {
                (data.len(), Some(Err(Refusal::new(Code::BadMessage, "Send JSON in a text frame."))))
            }
            Ok(_) => (0, None),
            Err(tungstenite::Error::Capacity(_)) => return Err(CloseReason::TooBig),
            Err(_) => return Err(CloseReason::Gone),
        };
        let within_rate = self.charge(bytes);
        let refusal = match (message, within_rate) {
            (None, _) => return Ok(()),
            (Some(Ok(Envelope { message: ClientMessage::Ping, .. })), Ok(())) => {
                return self.send(Message::text(ServerMessage::Pong.encode())).await;
            }
            (Some(Ok(Envelope { message: message @ ClientMessage::Move { .. }, id, .. })), _)
            | (Some(Ok(Envelope { message, id, .. })), Ok(())) => {
                match self.connection.handle(message, id.clone()).await {
                    Ok(()) => return Ok(()),
                    Err(Failure::Refused(refusal)) => refusal.answering(id),
                    Err(Failure::OutcomeUnknown) => return Err(CloseReason::Reconnect),
                }
            }
            (Some(Ok(Envelope { id, .. }) | Err(Refusal { id, .. })), Err(too_fast)) => too_fast.answering(id),
            (Some(Err(unreadable)), Ok(())) => unreadable,
        };
        self.connection.caller.services.metrics.refused(refusal.code);
        self.send(Message::text(ServerMessage::Error(refusal).encode())).await
    }

    /// Counts a frame against the socket's rate, a long one as several. Over the limit it is refused, and nothing more
    /// is read until the rate allows it.
    fn charge(&mut self, bytes: usize) -> Result<(), Refusal> {
        const SAVED_SECONDS: u32 = 10;
        const BYTES_A_USE: usize = 16 << 10;
        if !self.connection.caller.is_limited() {
            return Ok(());
        }
        let most = self.settings().limits.messages_per_second;
        let rate = Rate { uses: most * SAVED_SECONDS, period: Duration::from_secs(SAVED_SECONDS.into()) };
        let uses = rate.uses.min(1 + (bytes / BYTES_A_USE) as u32);
        self.bucket.spend(uses, rate, Instant::now()).map_err(|paid_at| {
            self.throttled_until = Some(paid_at);
            Refusal::new(Code::RateLimited, format!("This server takes {most} messages a second. Send that one again."))
        })
    }

    /// Sends one frame.
    async fn send(&mut self, message: Message) -> Result<(), CloseReason> {
        Self::within_timeout(self.frames.feed(message)).await?;
        Self::within_timeout(self.frames.flush()).await
    }

    /// Waits for a write, but not for a client that does not read. Most writes end at once, and need no timer.
    async fn within_timeout(sending: impl Future<Output = tungstenite::Result<()>>) -> Result<(), CloseReason> {
        let mut sending = pin!(sending);
        let sent = match sending.as_mut().now_or_never() {
            Some(sent) => sent,
            None => Box::pin(timeout(Self::SEND_TIMEOUT, sending)).await.map_err(|_| CloseReason::Gone)?,
        };
        sent.map_err(|_| CloseReason::Gone)
    }

    /// Reads on for a moment after a close. Closing with input unread would reset the link, and could lose the reason.
    async fn linger(&mut self) {
        const TIMEOUT: Duration = Duration::from_millis(500);
        _ = timeout(TIMEOUT, async { while let Some(Ok(_)) = self.frames.receive().await {} }).await;
    }

    /// How the server was set up.
    fn settings(&self) -> &Settings {
        &self.connection.caller.services.settings
    }
}
