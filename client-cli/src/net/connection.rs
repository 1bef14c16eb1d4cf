//! A WebSocket in one room. When it breaks, it connects again and returns to the same seat.

use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Envelope, ServerMessage, Welcome};
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;
use tokio_util::task::AbortOnDropHandle;

use super::backoff::Backoff;
use super::endpoint::Endpoint;
use super::heartbeat::Heartbeat;
use super::socket::{Loss, Socket};
use crate::error::Error;

/// What a connection reports to its session.
#[derive(Debug)]
pub(crate) enum ConnectionEvent {
    Message(ServerMessage),
    /// The socket broke, for this reason.
    Lost(Loss),
    /// A new socket has been welcomed. Whatever was sent on the old one will get no answer.
    Rejoined(Box<Welcome>),
    /// The server will not have this client back.
    Failed(Error),
}

/// A WebSocket in one room. A background task owns the socket, so pings are answered however busy the interface is.
pub(crate) struct Connection {
    outgoing: mpsc::Sender<Envelope>,
    events: mpsc::Receiver<ConnectionEvent>,
    server: watch::Sender<Endpoint>,
    _task: AbortOnDropHandle<()>,
}

impl Connection {
    /// How many messages may wait in each direction.
    const QUEUE: usize = 256;
    /// How long to keep repeating a first message that was sent and never answered.
    const TIMEOUT: Duration = Duration::from_secs(10);

    /// Enters a room. `entry` carries its own token, so repeating it after a cut gives the same seat.
    ///
    /// After [`Error::Lost`], and only then, the server may have acted on it.
    pub(crate) async fn open(
        server: &Endpoint,
        entry: &ClientMessage,
        key: Option<&str>,
        heartbeat: Duration,
    ) -> Result<(Self, Welcome), Error> {
        let deadline = Instant::now() + Self::TIMEOUT;
        let mut backoff = Backoff::new();
        let mut attempt = Socket::enter(server, entry, key).await;
        while matches!(attempt, Err(Error::Lost { .. })) && Instant::now() < deadline {
            backoff.wait().await;
            match Socket::enter(server, entry, key).await {
                Err(error) if error.is_transient() => {}
                answered => attempt = answered,
            }
        }
        let (socket, welcome) = attempt?;
        let (outgoing, to_send) = mpsc::channel(Self::QUEUE);
        let (to_report, events) = mpsc::channel(Self::QUEUE);
        let (server, followed) = watch::channel(server.clone());
        let task = ConnectionTask {
            server: followed,
            rejoin_message: rejoin_message(&welcome),
            heartbeat,
            to_send,
            to_report,
        };
        let task = AbortOnDropHandle::new(tokio::spawn(task.run(socket)));
        Ok((Self { outgoing, events, server, _task: task }, welcome))
    }

    /// Reconnects to another server that has the same database. A welcome follows, and no loss is reported.
    pub(crate) fn redirect(&self, server: Endpoint) {
        self.server.send_replace(server);
    }

    /// Sends a message if the socket is up. Otherwise it is dropped: the sender decides what to repeat after a break.
    pub(crate) fn send(&self, message: Envelope) {
        _ = self.outgoing.try_send(message);
    }

    /// Waits for the next event. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> ConnectionEvent {
        let stopped = || ConnectionEvent::Failed(Error::Other("The connection has stopped. Resume the game.".into()));
        self.events.recv().await.unwrap_or_else(stopped)
    }
}

/// The message that re-enters a welcome's room: `resume` for a player, and `watch` for a watcher.
fn rejoin_message(welcome: &Welcome) -> ClientMessage {
    let room = welcome.room;
    welcome.token.map_or(ClientMessage::Watch { room }, |token| ClientMessage::Resume { room, token })
}

/// The task behind a [`Connection`].
struct ConnectionTask {
    server: watch::Receiver<Endpoint>,
    rejoin_message: ClientMessage,
    heartbeat: Duration,
    to_send: mpsc::Receiver<Envelope>,
    to_report: mpsc::Sender<ConnectionEvent>,
}

impl ConnectionTask {
    /// Relays messages, and reconnects after each break, until the server refuses to have the client back.
    async fn run(mut self, mut socket: Socket) {
        loop {
            match self.relay(socket).await {
                Ok(()) => {}
                Err(Loss::SignedOut) => {
                    let error = self.server.borrow().signed_out();
                    return self.report(ConnectionEvent::Failed(error)).await;
                }
                Err(cause) => self.report(ConnectionEvent::Lost(cause)).await,
            }
            match self.reconnect().await {
                Ok((again, welcome)) => {
                    socket = again;
                    while self.to_send.try_recv().is_ok() {}
                    self.rejoin_message = rejoin_message(&welcome);
                    self.report(ConnectionEvent::Rejoined(welcome.into())).await;
                }
                Err(error) => return self.report(ConnectionEvent::Failed(error)).await,
            }
        }
    }

    /// Carries messages both ways until the socket breaks or falls silent, or the connection is redirected.
    async fn relay(&mut self, mut socket: Socket) -> Result<(), Loss> {
        let mut heartbeat = Heartbeat::new(self.heartbeat);
        loop {
            tokio::select! {
                biased;
                Ok(()) = self.server.changed() => return Ok(()),
                Some(message) = self.to_send.recv() => socket.send(&message).await?,
                frame = socket.receive() => {
                    if let Some(message) = frame? {
                        self.forward(message).await;
                    }
                    heartbeat.hear();
                }
                due = heartbeat.next_ping() => {
                    due?;
                    socket.ping().await?;
                }
            }
        }
    }

    /// Passes a server's message to the session. A welcome also sets the room to rejoin after a break.
    async fn forward(&mut self, message: ServerMessage) {
        if let ServerMessage::Welcome(welcome) = &message {
            self.rejoin_message = rejoin_message(welcome);
        }
        self.report(ConnectionEvent::Message(message)).await;
    }

    /// Tries to rejoin the room until the server welcomes the client, or refuses it for good.
    async fn reconnect(&mut self) -> Result<(Socket, Welcome), Error> {
        let mut backoff = Backoff::new();
        loop {
            backoff.wait().await;
            let server = self.server.borrow_and_update().clone();
            match Socket::enter(&server, &self.rejoin_message, None).await {
                Err(error) if error.is_transient() => {}
                answered => return answered,
            }
        }
    }

    /// Sends an event to the session. If the queue is full it waits, so that no update is skipped.
    async fn report(&self, event: ConnectionEvent) {
        _ = self.to_report.send(event).await;
    }
}
