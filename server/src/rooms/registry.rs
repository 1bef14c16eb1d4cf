//! Finds the task of a room, and starts one when the room is not in memory.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;

use futures_util::FutureExt;
use oddclusters_protocol::{Code, Refusal, RoomId, Seat};
use parking_lot::Mutex;
use tokio::sync::{Notify, oneshot};
use tracing::Instrument;

use super::announcer;
use super::failure::{Failure, off_thread};
use super::mailbox::{EntryRequest, Inbox, Mailbox, Received, Reply, Request};
use super::membership::Membership;
use super::services::RoomServices;
use super::stored_room::StoredRoom;
use super::task::RoomTask;
use crate::changes::Subject;
use crate::heavy::Requester;
use crate::room::{Command, JoinMethod, NewRoom, Room};
use crate::store::Occupancy;

/// The way to every room. It loads a room when it is first asked for, and forgets it when its task ends.
#[derive(Clone)]
pub(crate) struct Registry {
    pub(crate) services: Arc<RoomServices>,
    /// The mailbox of each room in memory.
    mailboxes: Arc<Mutex<HashMap<RoomId, Mailbox>>>,
    /// Signalled when a room comes into memory.
    room_loaded: Arc<Notify>,
    /// Whose share of the heavy work is used by what is asked through this handle.
    requester: Requester,
}

impl Registry {
    /// How often a request is repeated because its room's task ended without answering.
    const ATTEMPTS: usize = 8;

    /// Starts with no room in memory.
    pub(crate) fn new(services: RoomServices) -> Arc<Self> {
        let (mailboxes, room_loaded, requester) = Default::default();
        Arc::new(Self { services: services.into(), mailboxes, room_loaded, requester })
    }

    /// A handle on the same rooms, whose heavy work counts against this requester.
    pub(crate) fn on_behalf_of(&self, requester: Requester) -> Self {
        Self { requester, ..self.clone() }
    }

    /// Makes a room and enters it as its creator.
    pub(crate) async fn create(&self, request: NewRoom) -> Result<Membership, Failure> {
        let creator = request.creator.clone();
        let room = StoredRoom::create(&self.services, self.requester, request).await?;
        self.enter(room, EntryRequest::Seat(creator, JoinMethod::Resume)).await.map_err(|failure| match failure {
            // The request was a repeated one, and an account has adopted its seat since.
            Failure::Refused(refusal) if refusal.code == Code::BadToken => refusal.into(),
            // The room exists by now, so a refusal, which says that nothing has changed, would be untrue.
            _ => Failure::OutcomeUnknown,
        })
    }

    /// Enters a room, to play or to watch. The first thing that the membership gives is the welcome.
    pub(crate) async fn enter(&self, room: RoomId, request: EntryRequest) -> Result<Membership, Failure> {
        let ((id, frames), mailbox) = self.ask(room, |reply| Request::Enter(request.clone().into(), reply)).await?;
        let token = if let EntryRequest::Seat(entrant, _) = request { Some(entrant.token) } else { None };
        Ok(Membership { room, token, id, mailbox, services: Arc::clone(&self.services), frames })
    }

    /// Carries out a command that is safe to repeat, for somebody who is not in the room.
    pub(crate) async fn execute(&self, room: RoomId, command: Command) -> Result<(), Refusal> {
        let done = self.ask(room, |reply| Request::Execute(command.clone().into(), reply)).await;
        done.map(drop)
            .map_err(|failure| failure.or_unavailable("The server cannot tell if that was stored. Try again."))
    }

    /// Calls `read` with a room that is up to date with its log, and with the time.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        room: RoomId,
        read: impl Fn(&Room, i64) -> T + Clone + Send + 'static,
    ) -> Result<T, Refusal> {
        let request = move |reply: Reply<T>| {
            let read = read.clone();
            Request::Read(Box::new(move |room| _ = reply.send(room.map(|(room, at)| read(room, at)))))
        };
        let answered = self.ask(room, request).await.map(|(answer, _)| answer);
        answered.map_err(|failure| failure.or_unavailable("The server cannot read that room now. Try again soon."))
    }

    /// A room's saved game, as the player in `seat` would save it.
    pub(crate) async fn record(&self, room: RoomId, seat: Option<Seat>) -> Result<String, Refusal> {
        const MOVE_BYTES: usize = 8;
        let record = self.read(room, move |room, _| room.record(seat)).await?;
        let turn = self.services.heavy_work.run_if_heavy(self.requester, record.game.moves().len() * MOVE_BYTES).await;
        off_thread(move || {
            let _turn = turn;
            Ok(record.to_string())
        })
        .await
    }

    /// The rooms that are in memory.
    pub(crate) fn loaded(&self) -> Vec<RoomId> {
        self.mailboxes.lock().keys().copied().collect()
    }

    /// Waits until some room is in memory.
    pub(crate) async fn wait_for_a_room(&self) {
        while self.mailboxes.lock().is_empty() {
            self.room_loaded.notified().await;
        }
    }

    /// Tells a room, if it is in memory, that another node may have changed it.
    pub(crate) async fn notify_changed(&self, room: RoomId) {
        let mailbox = self.mailboxes.lock().get(&room).cloned();
        if let Some(mailbox) = mailbox {
            mailbox.send(Received { request: Request::Changed, at: self.services.timekeeper.now() }).await;
        }
    }

    /// Sends a request that is safe to repeat, and repeats it if the room's task ends without answering.
    ///
    /// Returns the answer, and the mailbox of the task that gave it.
    async fn ask<T>(&self, room: RoomId, request: impl Fn(Reply<T>) -> Request) -> Result<(T, Mailbox), Failure> {
        let at = self.services.timekeeper.now();
        for _ in 0..Self::ATTEMPTS {
            let (reply, answer) = oneshot::channel();
            let (mailbox, unsent) = self.find_or_start(room, Received { request: request(reply), at });
            if let Some(request) = unsent {
                mailbox.send(request).await;
            }
            if let Ok(answer) = answer.await {
                return Ok((answer?, mailbox));
            }
        }
        Err(Failure::OutcomeUnknown)
    }

    /// The room's mailbox. A new task gets the request before it starts; otherwise it is handed back to be sent.
    fn find_or_start(&self, room: RoomId, request: Received) -> (Mailbox, Option<Received>) {
        let mut mailboxes = self.mailboxes.lock();
        if let Some(mailbox) = mailboxes.get(&room).filter(|mailbox| !mailbox.is_closed()) {
            return (mailbox.clone(), Some(request));
        }
        let (mailbox, inbox) = Mailbox::open(request);
        mailboxes.insert(room, mailbox.clone());
        drop(mailboxes);
        let task = self.clone().supervise(room, inbox);
        // Entering a span costs something with every move, so there is one only in a debug log.
        self.services.shutdown.tasks.spawn(task.instrument(tracing::debug_span!("room", id = %room)));
        self.room_loaded.notify_one();
        (mailbox, None)
    }

    /// Runs a room's task until it ends, panics or the node loses its lease, and then forgets the room.
    async fn supervise(self, room: RoomId, mut inbox: Inbox) {
        let services = &self.services;
        services.metrics.rooms.inc();
        let has_withdrawn_presence = {
            // Passed by value, the future would take up its size twice in every room's task.
            let task = pin!(
                AssertUnwindSafe(RoomTask::run(Arc::clone(services), self.requester, room, &mut inbox)).catch_unwind()
            );
            let ended = match services.cluster.lease_lost() {
                Some(lease_lost) => lease_lost.run_until_cancelled(task).await,
                None => Some(task.await),
            };
            match ended {
                Some(Ok(ended)) => ended.is_ok(),
                Some(Err(_panic)) => {
                    tracing::error!(%room, "a room's task panicked");
                    false
                }
                None => false,
            }
        };
        services.metrics.rooms.dec();
        if !has_withdrawn_presence {
            _ = announcer::publish(services, room, Occupancy::default(), None).await;
            services.changes.announce(Subject::Lobby);
        }
        // Dropping a request that came too late makes its sender ask again.
        inbox.close(drop).await;
        let mut mailboxes = self.mailboxes.lock();
        if mailboxes.get(&room).is_some_and(Mailbox::is_closed) {
            mailboxes.remove(&room);
        }
    }
}
