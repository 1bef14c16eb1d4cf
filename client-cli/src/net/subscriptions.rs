//! A WebSocket in no room, which follows some of a server's lists. When it breaks, it connects and subscribes again.

use std::future::pending;
use std::time::Duration;

use oddclusters_protocol::{
    ClientMessage, Code, EntrantStatus, Envelope, GameList, Lobby, Refusal, ServerMessage, Topic, Tournament,
};
use tokio::sync::{mpsc, watch};
use tokio_util::task::AbortOnDropHandle;

use super::backoff::Backoff;
use super::endpoint::Endpoint;
use super::heartbeat::Heartbeat;
use super::socket::{Loss, Socket};
use crate::error::Error;

/// What a subscriber hears.
#[derive(Debug)]
pub(crate) enum ListEvent {
    Lobby(Lobby),
    /// The player's challenges and unfinished games.
    Games(GameList),
    /// A tournament, cut to its leaders and its latest round.
    Tournament(Box<Tournament>),
    /// The player's own part in a tournament.
    Entrant(Box<EntrantStatus>),
    /// A tournament that was subscribed to does not exist. The other lists go on.
    NoTournament(Refusal),
    /// The server is out of reach, for this reason. It is said once for each break, and the lists follow its end.
    Lost(String),
    /// The server will not have this client back.
    Failed(Error),
}

/// A socket that follows lists. A background task owns it.
pub(crate) struct Subscriptions {
    topics: watch::Sender<Vec<Topic>>,
    events: mpsc::Receiver<ListEvent>,
    _task: AbortOnDropHandle<()>,
}

impl Subscriptions {
    /// Starts to follow these topics. The server need not be up yet.
    pub(crate) fn open(server: Endpoint, topics: Vec<Topic>, heartbeat: Duration) -> Self {
        const QUEUE: usize = 16;
        let (topics, wanted) = watch::channel(topics);
        let (to_report, events) = mpsc::channel(QUEUE);
        let task = SubscriberTask { server, wanted, heartbeat, to_report, backoff: Backoff::new(), is_lost: false };
        Self { topics, events, _task: AbortOnDropHandle::new(tokio::spawn(task.run())) }
    }

    /// Follows these topics, in place of the present ones.
    pub(crate) fn set_topics(&self, topics: Vec<Topic>) {
        if *self.topics.borrow() != topics {
            self.topics.send_replace(topics);
        }
    }

    /// Waits for the next event. After a failure there is none. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> ListEvent {
        match self.events.recv().await {
            Some(event) => event,
            None => pending().await,
        }
    }
}

/// The task behind [`Subscriptions`].
struct SubscriberTask {
    server: Endpoint,
    wanted: watch::Receiver<Vec<Topic>>,
    heartbeat: Duration,
    to_report: mpsc::Sender<ListEvent>,
    backoff: Backoff,
    /// Whether a break has been reported, and no list has come since.
    is_lost: bool,
}

impl SubscriberTask {
    /// Connects and relays, again after each break, until the server refuses the client for good.
    async fn run(mut self) {
        let error = loop {
            let cause = match Socket::connect(&self.server).await {
                Ok(socket) => match self.relay(socket).await {
                    Ok(()) => return,
                    Err(Loss::SignedOut) => break self.server.signed_out(),
                    Err(loss) => loss.to_string(),
                },
                Err(Error::Unreachable { cause, .. }) => cause,
                Err(error) if error.is_transient() => error.to_string(),
                Err(error) => break error,
            };
            if !std::mem::replace(&mut self.is_lost, true) {
                _ = self.to_report.send(ListEvent::Lost(cause)).await;
            }
            self.backoff.wait().await;
        };
        _ = self.to_report.send(ListEvent::Failed(error)).await;
    }

    /// Keeps a socket subscribed to the wanted topics and passes its lists on, until it breaks or nobody listens.
    async fn relay(&mut self, mut socket: Socket) -> Result<(), Loss> {
        let mut heartbeat = Heartbeat::new(self.heartbeat);
        let mut subscribed = Vec::new();
        self.wanted.mark_changed();
        loop {
            tokio::select! {
                biased;
                changed = self.wanted.changed() => {
                    let Ok(()) = changed else { return Ok(()) };
                    let wanted = self.wanted.borrow_and_update().clone();
                    resubscribe(&mut socket, &subscribed, &wanted).await?;
                    subscribed = wanted;
                }
                frame = socket.receive() => {
                    match frame? {
                        Some(ServerMessage::Lobby(lobby)) => self.report_list(ListEvent::Lobby(lobby)).await,
                        Some(ServerMessage::Games(games)) => self.report_list(ListEvent::Games(games)).await,
                        Some(ServerMessage::Tournament(it)) => self.report_list(ListEvent::Tournament(it)).await,
                        Some(ServerMessage::Entrant(it)) => self.report_list(ListEvent::Entrant(it)).await,
                        Some(ServerMessage::Error(refusal)) if refusal.code == Code::UnknownTournament => {
                            self.report_list(ListEvent::NoTournament(refusal)).await;
                        }
                        // A subscription that was refused, as by a busy server, is asked for again on a new socket.
                        Some(ServerMessage::Error(refusal)) => return Err(Loss::Other(refusal.message)),
                        _ => {}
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

    /// Passes a list on. Its arrival ends any break.
    async fn report_list(&mut self, list: ListEvent) {
        self.is_lost = false;
        self.backoff = Backoff::new();
        _ = self.to_report.send(list).await;
    }
}

/// Sends the messages that take a socket from one set of topics to another.
async fn resubscribe(socket: &mut Socket, old: &[Topic], new: &[Topic]) -> Result<(), Loss> {
    for &from in old.iter().filter(|topic| !new.contains(topic)) {
        socket.send(&Envelope::new(ClientMessage::Unsubscribe { from }, None)).await?;
    }
    for &to in new.iter().filter(|topic| !old.contains(topic)) {
        socket.send(&Envelope::new(ClientMessage::Subscribe { to }, None)).await?;
    }
    Ok(())
}
