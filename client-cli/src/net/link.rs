//! A WebSocket in one room. When it breaks, it connects again and returns to the same seat.

use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Code, ServerMessage, Welcome};
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval_at, sleep, sleep_until};
use tokio_util::task::AbortOnDropHandle;

use super::socket::Socket;
use crate::{Error, ServerUrl};

/// What a link reports.
#[derive(Debug)]
pub(crate) enum Signal {
    Message(ServerMessage),
    /// The socket broke, for this reason. A welcome follows once the link is back.
    Lost(String),
    /// The server will not have this client back.
    Failed(Error),
}

/// The near end of the task that keeps the socket. That task answers pings however busy the interface is.
pub(crate) struct Link {
    outgoing: mpsc::Sender<ClientMessage>,
    signals: mpsc::Receiver<Signal>,
    server: watch::Sender<ServerUrl>,
    _task: AbortOnDropHandle<()>,
}

impl Link {
    /// How many messages may wait in each direction.
    const QUEUE: usize = 256;
    /// How long to keep repeating a first message that was sent and never answered.
    const PATIENCE: Duration = Duration::from_secs(10);

    /// Enters a room. `entry` carries its own token, so repeating it after a cut gives the same seat.
    ///
    /// After [`Error::Lost`], and only then, the server may have acted on it.
    pub(crate) async fn open(
        server: &ServerUrl,
        entry: &ClientMessage,
        key: Option<&str>,
        heartbeat: Duration,
    ) -> Result<(Self, Welcome), Error> {
        let (deadline, mut backoff) = (Instant::now() + Self::PATIENCE, Backoff::new());
        let mut attempt = Socket::enter(server, entry, key).await;
        while matches!(attempt, Err(Error::Lost { .. })) && Instant::now() < deadline {
            backoff.wait().await;
            match Socket::enter(server, entry, key).await {
                Err(error) if is_passing(&error) => {}
                answered => attempt = answered,
            }
        }
        let (socket, welcome) = attempt?;
        let ((outgoing, to_send), (to_report, signals)) = (mpsc::channel(Self::QUEUE), mpsc::channel(Self::QUEUE));
        let (server, followed) = watch::channel(server.clone());
        let keeper = Keeper { server: followed, way_back: way_back(&welcome), heartbeat, to_send, to_report };
        let task = AbortOnDropHandle::new(tokio::spawn(keeper.run(socket)));
        Ok((Self { outgoing, signals, server, _task: task }, welcome))
    }

    /// Goes over to another server of the same database. A welcome follows, with no loss before it.
    pub(crate) fn redirect(&self, server: ServerUrl) {
        self.server.send_replace(server);
    }

    /// Sends a message now, or never: nothing is held over a break, since the position may change meanwhile.
    pub(crate) fn send(&self, message: ClientMessage) {
        _ = self.outgoing.try_send(message);
    }

    /// The next report. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Signal {
        let stopped = || Signal::Failed(Error::Said("The connection has stopped. Resume the game.".into()));
        self.signals.recv().await.unwrap_or_else(stopped)
    }
}

/// The message that returns to where a welcome put this client.
fn way_back(welcome: &Welcome) -> ClientMessage {
    let room = welcome.room;
    welcome.token.map_or(ClientMessage::Watch { room }, |token| ClientMessage::Resume { room, token })
}

/// Whether trying again later may help.
pub(crate) fn is_passing(error: &Error) -> bool {
    !matches!(error, Error::Refused(refusal) if !matches!(refusal.code, Code::Unavailable | Code::RateLimited))
}

/// The task behind a [`Link`].
struct Keeper {
    server: watch::Receiver<ServerUrl>,
    way_back: ClientMessage,
    heartbeat: Duration,
    to_send: mpsc::Receiver<ClientMessage>,
    to_report: mpsc::Sender<Signal>,
}

impl Keeper {
    /// Relays and reconnects by turns, until the server refuses.
    async fn run(mut self, mut socket: Socket) {
        loop {
            if let Err(cause) = self.relay(socket).await {
                self.report(Signal::Lost(cause)).await;
            }
            match self.reconnect().await {
                Ok((again, welcome)) => {
                    socket = again;
                    while self.to_send.try_recv().is_ok() {}
                    self.pass_on(ServerMessage::Welcome(welcome.into())).await;
                }
                Err(error) => return self.report(Signal::Failed(error)).await,
            }
        }
    }

    /// Carries messages both ways until the socket breaks or falls silent, or the link is redirected.
    async fn relay(&mut self, mut socket: Socket) -> Result<(), String> {
        const SILENT_BEATS: u32 = 3;
        let mut heard = Instant::now();
        let mut beats = interval_at(heard + self.heartbeat, self.heartbeat);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                Ok(()) = self.server.changed() => return Ok(()),
                Some(message) = self.to_send.recv() => socket.send(&message).await?,
                frame = socket.receive() => {
                    if let Some(message) = frame? {
                        self.pass_on(message).await;
                    }
                    heard = Instant::now();
                }
                _ = beats.tick() => socket.ping().await?,
                () = sleep_until(heard + self.heartbeat * SILENT_BEATS) => return Err("the server is silent".into()),
            }
        }
    }

    /// Reports a message. Whichever room welcomed the socket last is the one to return to.
    async fn pass_on(&mut self, message: ServerMessage) {
        if let ServerMessage::Welcome(welcome) = &message {
            self.way_back = way_back(welcome);
        }
        self.report(Signal::Message(message)).await;
    }

    /// Tries until the server gives an answer that will not change.
    async fn reconnect(&mut self) -> Result<(Socket, Welcome), Error> {
        let mut backoff = Backoff::new();
        loop {
            backoff.wait().await;
            let server = self.server.borrow_and_update().clone();
            match Socket::enter(&server, &self.way_back, None).await {
                Err(error) if is_passing(&error) => {}
                answered => return answered,
            }
        }
    }

    /// Waits for room in the queue, so that no update is ever skipped.
    async fn report(&self, signal: Signal) {
        _ = self.to_report.send(signal).await;
    }
}

/// Pauses that double, each cut short at random so that a server's clients do not all return at once.
struct Backoff(Duration);

impl Backoff {
    const LONGEST: Duration = Duration::from_secs(2);

    /// The first pause is too short to notice.
    fn new() -> Self {
        Self(Duration::from_millis(50))
    }

    /// Takes the next pause.
    async fn wait(&mut self) {
        sleep(self.0.mul_f64(rand::random_range(0.5..1.0))).await;
        self.0 = Self::LONGEST.min(self.0 * 2);
    }
}
