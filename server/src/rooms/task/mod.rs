//! The task of one room in memory. It takes requests one at a time, and ends when nobody needs it.
//!
//! This file has its loop, and what the room does by itself. `requests` has what it does when it is asked.

mod requests;

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::{Code, Event, RoomId, ServerMessage, Step};

use super::announcer::Announcer;
use super::failure::Failure;
use super::mailbox::Inbox;
use super::searches::{FinishedSearch, Searches};
use super::services::RoomServices;
use super::sockets::Sockets;
use super::stored_room::{Effect, StoredRoom};
use crate::computer::SearchResult;
use crate::heavy::Requester;
use crate::presence::RoomPresence;
use crate::room::{Action, Command, JoinMethod, Room, Seats};
use crate::store::{Occupancy, WriteError};

/// A room, with its sockets and its computer.
///
/// Its methods answer a refusal to whoever asked. A failure that they return ends the task, and closes its sockets.
pub(super) struct RoomTask<'a> {
    services: Arc<RoomServices>,
    inbox: &'a mut Inbox,
    stored: StoredRoom,
    sockets: Sockets,
    presence: RoomPresence,
    announcer: Announcer,
    searches: Searches,
    /// After a write of the room's own has failed, the time at which to try again.
    retry_at: Option<i64>,
}

impl<'a> RoomTask<'a> {
    /// How long the room waits before it tries again something of its own that could not be stored.
    const RETRY_MS: i64 = 1_000;

    /// Loads the room for whoever asked first, and serves it. If it cannot be loaded, every request is told why.
    pub(super) async fn run(
        services: Arc<RoomServices>,
        requester: Requester,
        id: RoomId,
        inbox: &'a mut Inbox,
    ) -> Result<(), Failure> {
        let stored = match Box::pin(StoredRoom::load(Arc::clone(&services), requester, id)).await {
            Ok(stored) => stored,
            Err(refusal) => {
                inbox.close(|request| request.refuse(refusal.clone())).await;
                return Ok(());
            }
        };
        inbox.recognise(stored.room());
        let mut task = Self {
            services,
            inbox,
            stored,
            sockets: Sockets::default(),
            presence: RoomPresence::default(),
            announcer: Announcer::default(),
            searches: Searches::default(),
            retry_at: None,
        };
        task.read_remote_presence().await;
        task.serve().await
    }

    /// Works until no socket is left, no request waits, the computer has moved, and the lobby knows that all have gone.
    ///
    /// Whoever had the room loaded is served before the computer is asked, and so sees its move being made.
    async fn serve(&mut self) -> Result<(), Failure> {
        loop {
            let timer = self.next_timer();
            let mut has_served_a_player = false;
            tokio::select! {
                biased;
                received = self.inbox.players.recv() => {
                    self.handle(*received.ok_or(Failure::OutcomeUnknown)?).await?;
                    has_served_a_player = true;
                }
                finished = self.searches.next() => match finished.ok_or(Failure::OutcomeUnknown)? {
                    FinishedSearch::Move(step, result) => self.play_computer(step, result).await?,
                    FinishedSearch::Hint(step, square, askers) => {
                        for asker in askers {
                            self.sockets.send_to(asker, &ServerMessage::Hint { step, square });
                        }
                    }
                },
                first = self.inbox.visitors.recv() => {
                    Box::pin(self.serve_visitors(*first.ok_or(Failure::OutcomeUnknown)?)).await?;
                }
                // Yielding lets the runtime read its sockets, and send what is queued, before more is queued.
                () = tokio::task::yield_now(), if self.sockets.are_watchers_behind() => {}
                () = sleep_or_hang(timer) => {}
            }
            if !has_served_a_player {
                self.sockets.tell_some_watchers();
            }
            self.follow_up().await?;
            let is_withdrawn = self.announcer.is_withdrawn() || self.services.shutdown.has_begun();
            if self.sockets.count() == 0 && !self.searches.is_seeking_move() && self.inbox.is_empty() && is_withdrawn {
                return Ok(());
            }
        }
    }

    /// Does whatever follows from the latest change: for the clocks, the computer's turn, the lobby, and presence.
    async fn follow_up(&mut self) -> Result<(), Failure> {
        let now = self.now();
        self.presence.update(self.sockets.occupancy(), self.stored.room(), now);
        self.retry_at.take_if(|retry_at| now >= *retry_at);
        // A player's request that waits may be a move that came in time, so time is not called ahead of it.
        if self.retry_at.is_none() && self.is_something_due(now) && self.inbox.players.is_empty() {
            if let Err(Failure::OutcomeUnknown) = Box::pin(self.execute(None, now)).await {
                return Err(Failure::OutcomeUnknown);
            }
            if self.is_something_due(now) {
                self.retry_at = Some(now + Self::RETRY_MS);
            }
        }
        self.searches.cancel_outdated(self.stored.room());
        if !self.searches.is_seeking_move() && self.retry_at.is_none() {
            let is_standby = !self.stored.made_last_step() && self.presence.elsewhere() != Occupancy::default();
            self.searches.seek_move(&self.services.computer, self.stored.room(), is_standby);
        }
        let context = self.stored.context(&self.presence, now);
        let room = (self.stored.id(), self.stored.room());
        match self.announcer.report(&self.services, room, &mut self.sockets, self.presence.watchers(), &context).await {
            Ok(()) => {}
            // The room has been deleted, as those who resume will hear.
            Err(WriteError::Conflict) => return Err(Failure::OutcomeUnknown),
            Err(_) => _ = self.retry_at.get_or_insert(now + Self::RETRY_MS),
        }
        Ok(())
    }

    /// Whether the clocks called for a refund, a pause or a timeout at this time.
    fn is_something_due(&self, at: i64) -> bool {
        let room = self.stored.room();
        room.is_on_the_clock() && !room.due(&self.stored.context(&self.presence, at)).is_empty()
    }

    /// How long until the room must act with no request: for a retry, just past its deadline, or to count its watchers.
    fn next_timer(&self) -> Option<Duration> {
        let wait_ms = match self.retry_at {
            Some(retry_at) => Some(retry_at - self.now()),
            None => self.stored.room().persons_deadline().map(|deadline| deadline + 1 - self.stored.clock_time()),
        };
        let wait = wait_ms.map(|ms| Duration::from_millis(ms.max(0).cast_unsigned()));
        wait.into_iter().chain(self.announcer.next_timer(&self.sockets)).min()
    }

    /// Reads who is connected through other nodes. If that fails, the last answer stands.
    async fn read_remote_presence(&mut self) {
        if let Ok(remote) = self.services.presence.remote_presence(self.stored.id()).await {
            self.presence.remote = remote;
        }
        self.presence.update(self.sockets.occupancy(), self.stored.room(), self.now());
    }

    /// Plays the computer's move. If that cannot be stored, the computer searches again after a wait.
    async fn play_computer(&mut self, step: Step, SearchResult { square, took }: SearchResult) -> Result<(), Failure> {
        let Some(seat) = self.stored.room().computers_turn() else { return Ok(()) };
        let reply = Action::Reply { step, square, thought_ms: took.as_millis() as i64 };
        match self.execute(Some(&Command::Act(Seats::One(seat), reply, None)), self.now()).await {
            Err(Failure::OutcomeUnknown) => return Err(Failure::OutcomeUnknown),
            Err(_) if step == self.stored.room().step() => self.retry_at = Some(self.now() + Self::RETRY_MS),
            _ => {}
        }
        Ok(())
    }

    /// Runs a command, or with none only brings the room up to date. Every socket hears of whatever is applied.
    ///
    /// The clocks are read as of `received_at`, so no request of a player that came before then may still be waiting.
    async fn execute(&mut self, command: Option<&Command>, received_at: i64) -> Result<Effect, Failure> {
        // These depend on who is connected, so they do not wait to be told of a change.
        if let Some(Command::Act(_, Action::Claim | Action::StartClocks, _) | Command::Enter(_, JoinMethod::Pair(_))) =
            command
        {
            self.read_remote_presence().await;
        }
        let is_chat_off = self.services.settings.club.is_chat_off;
        let mut listener = |mut events: Vec<Event>, room: &Room, at| {
            // Another node may allow chat.
            events.retain(|event| !(is_chat_off && matches!(event, Event::Chat { .. })));
            self.sockets.update(events, room.state(at));
        };
        match self.stored.execute(command, received_at, &mut self.presence, &mut listener).await {
            // The room has been deleted. Everybody is told, and the task ends.
            Err(Failure::Refused(refusal)) if refusal.code == Code::UnknownRoom => {
                self.sockets.broadcast(&ServerMessage::Error(refusal));
                Err(Failure::OutcomeUnknown)
            }
            outcome => outcome,
        }
    }

    /// The time that all nodes share.
    fn now(&self) -> i64 {
        self.services.timekeeper.now()
    }
}

/// Completes after this long or, given `None`, never.
async fn sleep_or_hang(wait: Option<Duration>) {
    match wait {
        Some(wait) => tokio::time::sleep(wait).await,
        None => pending().await,
    }
}
