//! Finds the task of a room, and starts one when the room is not in memory.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::FutureExt;
use oddclusters_protocol::{Analysis, Code, Create, Refusal, RoomId, Seat, Token};
use tokio::sync::{Notify, mpsc, oneshot};
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::Instrument;

use super::computer::Computer;
use super::ledger::{Failure, Ledger, off_thread};
use super::table::{Reply, Request, Table};
use super::vigil::{Time, Vigil};
use super::{Entrance, Membership};
use crate::Settings;
use crate::metrics::Metrics;
use crate::room::{Key, Now, Room, Way};
use crate::store::{Card, Crowd, Store, WriteError};

/// What all of a server's rooms and sockets share.
pub(crate) struct Hub {
    store: Arc<dyn Store>,
    settings: Settings,
    metrics: Metrics,
    vigil: Vigil,
    computer: Computer,
    /// Held while a quick game is found or made.
    pairing: tokio::sync::Mutex<()>,
    tables: Mutex<HashMap<RoomId, mpsc::Sender<Request>>>,
    /// Signalled when a room comes into memory.
    loaded: Notify,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Hub {
    /// How many requests may wait for one room.
    const MAILBOX: usize = 32;
    /// How often a request is repeated because its room's task ended without answering.
    const ATTEMPTS: usize = 8;

    /// Starts with no room in memory.
    pub(crate) fn new(store: Arc<dyn Store>, settings: Settings, time: Time) -> Arc<Self> {
        let metrics = Metrics::new(store.meter());
        Arc::new(Self {
            vigil: Vigil::new(Arc::clone(&store), time),
            store,
            settings,
            pairing: tokio::sync::Mutex::default(),
            computer: Computer::new(metrics.clone()),
            metrics,
            tables: Mutex::default(),
            loaded: Notify::new(),
            stopping: CancellationToken::new(),
            tasks: TaskTracker::new(),
        })
    }

    /// Makes a room and enters it. `None` means that it is unknown whether the room was made.
    pub(crate) async fn create(self: &Arc<Self>, create: Create) -> Option<Result<Membership, Refusal>> {
        let token = create.token.unwrap_or_else(Token::generate);
        match Ledger::create(self, create, Key::of(token)).await {
            Ok(room) => self.enter(room, Entrance::Seat(token, Way::Resume)).await?.ok().map(Ok),
            Err(Failure::Refused(refusal)) => Some(Err(refusal)),
            Err(Failure::Unsure) => None,
        }
    }

    /// Enters a room. `None` means that it is unknown whether a seat was taken.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        room: RoomId,
        entrance: Entrance,
    ) -> Option<Result<Membership, Refusal>> {
        let (answer, mailbox) = self.ask(room, |reply| Request::Enter(entrance.clone().into(), reply)).await?;
        let token = if let Entrance::Seat(token, _) = entrance { Some(token) } else { None };
        Some(answer.map(|(id, frames)| Membership { room, token, id, mailbox, frames }))
    }

    /// Looks at a room that is up to date with its log, and is told the time.
    pub(crate) async fn read<T: Send + 'static>(
        self: &Arc<Self>,
        room: RoomId,
        look: impl Fn(&Room, i64) -> T + Clone + Send + 'static,
    ) -> Result<T, Refusal> {
        let request = move |reply: Reply<T>| {
            let look = look.clone();
            Request::Read(Box::new(move |room| _ = reply.send(room.map(|(room, at)| look(room, at)))))
        };
        let unanswered = || Refusal::new(Code::Unavailable, "The server cannot read that room now. Try again soon.");
        self.ask(room, request).await.ok_or_else(unanswered)?.0
    }

    /// A room's saved game, as the player in `seat` would save it.
    pub(crate) async fn record(self: &Arc<Self>, room: RoomId, seat: Option<Seat>) -> Result<String, Refusal> {
        let record = self.read(room, move |room, _| room.record(seat)).await?;
        off_thread(move || Ok(record.to_string())).await
    }

    /// A page of the computer's verdicts on a room's game.
    pub(crate) async fn analysis(self: &Arc<Self>, room: RoomId, from: u32) -> Result<Analysis, Refusal> {
        self.computer.analyse(self.read(room, |room, _| room.for_analysis()).await??, from as usize).await
    }

    /// Completes once any room is in memory.
    pub(super) async fn wait_for_a_room(&self) {
        while self.tables().is_empty() {
            self.loaded.notified().await;
        }
    }

    /// The tasks that a stopping server waits for.
    pub(crate) fn tasks(&self) -> &TaskTracker {
        &self.tasks
    }

    /// Completes when the server begins to stop.
    pub(crate) fn stopping(&self) -> impl Future<Output = ()> + use<> {
        self.stopping.child_token().cancelled_owned()
    }

    /// Whether the server has begun to stop.
    pub(super) fn is_stopping(&self) -> bool {
        self.stopping.is_cancelled()
    }

    /// Asks every connection to close, and waits for them and for the rooms.
    pub(crate) async fn stop(&self) {
        self.stopping.cancel();
        self.store.retire().await;
        self.tasks.close();
        self.tasks.wait().await;
        // The outage begins now, and not at the last pulse.
        if self.vigil.last_pulse().next_deadline.is_some() {
            _ = self.vigil.pulse().await;
        }
    }

    /// How this server was set up.
    pub(crate) fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether it can take players.
    pub(crate) fn is_ready(&self) -> bool {
        !self.is_stopping() && self.store.is_reachable()
    }

    /// Says who is in a room. A lasting server that stops takes nobody back, so that they count as cut off by it.
    pub(super) async fn publish(&self, room: RoomId, crowd: Crowd, card: Option<Card>) -> Result<(), WriteError> {
        if self.is_stopping() && !self.settings.is_private {
            Ok(())
        } else {
            self.store.publish(room, crowd, card).await
        }
    }

    /// What it counts.
    pub(crate) fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    /// Where the logs are.
    pub(super) fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// The keeper of the time.
    pub(super) fn vigil(&self) -> &Vigil {
        &self.vigil
    }

    /// The part of a decision's circumstances that all rooms share.
    pub(super) fn circumstances(&self, at: i64) -> Now {
        let (pulse, has_rate_limits) = (self.vigil.last_pulse(), self.settings.has_rate_limits);
        Now { at, downtime: pulse.downtime, back_at: pulse.back_at, has_rate_limits, ..Now::default() }
    }

    /// The lock on quick pairing.
    pub(super) fn pairing(&self) -> &tokio::sync::Mutex<()> {
        &self.pairing
    }

    /// The pool in which every room's computer thinks.
    pub(super) fn computer(&self) -> &Computer {
        &self.computer
    }

    /// Sends a request that is safe to repeat, and repeats it if it meets a task that is just ending.
    async fn ask<T>(
        self: &Arc<Self>,
        room: RoomId,
        request: impl Fn(Reply<T>) -> Request,
    ) -> Option<(Result<T, Refusal>, mpsc::Sender<Request>)> {
        for _ in 0..Self::ATTEMPTS {
            let (reply, answer) = oneshot::channel();
            let (mailbox, undelivered) = self.deliver(room, request(reply));
            if let Some(request) = undelivered {
                _ = mailbox.send(request).await;
            }
            if let Ok(answer) = answer.await {
                return Some((answer, mailbox));
            }
        }
        None
    }

    /// The room's mailbox. A new task gets the request before it starts; otherwise it is handed back to send.
    fn deliver(self: &Arc<Self>, room: RoomId, request: Request) -> (mpsc::Sender<Request>, Option<Request>) {
        let mut tables = self.tables();
        if let Some(mailbox) = tables.get(&room).filter(|mailbox| !mailbox.is_closed()) {
            return (mailbox.clone(), Some(request));
        }
        let (mailbox, requests) = mpsc::channel(Self::MAILBOX);
        _ = mailbox.try_send(request);
        tables.insert(room, mailbox.clone());
        drop(tables);
        self.tasks.spawn(Arc::clone(self).keep(room, requests).instrument(tracing::error_span!("room", id = %room)));
        self.loaded.notify_one();
        (mailbox, None)
    }

    /// Runs a room's task, and clears up after it however it ends.
    async fn keep(self: Arc<Self>, room: RoomId, mut requests: mpsc::Receiver<Request>) {
        self.metrics.rooms.inc();
        let ended = {
            // Passed by value, the future would take up its size twice in every room's task.
            let table = pin!(AssertUnwindSafe(Table::run(Arc::clone(&self), room, &mut requests)).catch_unwind());
            self.store.tenure().run_until_cancelled(table).await
        };
        self.metrics.rooms.dec();
        if let Some(Err(_)) = ended {
            tracing::error!("a room's task panicked");
        }
        if !matches!(ended, Some(Ok(Ok(())))) {
            _ = self.publish(room, Crowd::default(), None).await;
        }
        requests.close();
        // Dropping a request that came too late makes its sender ask again.
        while requests.recv().await.is_some() {}
        let mut tables = self.tables();
        if tables.get(&room).is_some_and(mpsc::Sender::is_closed) {
            tables.remove(&room);
        }
    }

    /// The mailboxes of the rooms in memory.
    pub(super) fn tables(&self) -> MutexGuard<'_, HashMap<RoomId, mpsc::Sender<Request>>> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
