//! The task of one room in memory. It takes requests one at a time, and ends when nobody needs it.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::{Code, Handoff, Presence, Refusal, RoomId, ServerMessage, Step, Welcome};
use tokio::sync::mpsc;

use super::failure::Failure;
use super::lobby_section::LobbySection;
use super::mailbox::{EntryRequest, Reply, Request};
use super::searches::{FinishedSearch, Searches};
use super::services::RoomServices;
use super::sockets::{Outgoing, SocketId, Sockets};
use super::stored_room::StoredRoom;
use crate::computer::SearchResult;
use crate::presence::RoomPresence;
use crate::room::{Action, Command, Context, JoinMethod, Room, Seats, SecretHash};
use crate::store::{LobbyEntry, Occupancy, WriteError};

/// A room, with its sockets and its computer.
///
/// Its methods answer a refusal to whoever asked. A failure that they return ends the task, and closes its sockets.
pub(super) struct RoomTask {
    services: Arc<RoomServices>,
    stored: StoredRoom,
    sockets: Sockets,
    presence: RoomPresence,
    searches: Searches,
    /// What other nodes and the lobby were last told.
    published: (Occupancy, Option<LobbySection>),
    /// What the sockets were last told of presence, and when the win could then be claimed.
    announced: Option<(Presence, Option<i64>)>,
    /// After a write of the room's own has failed, the time at which to try again.
    retry_at: Option<i64>,
}

impl RoomTask {
    /// How long the room waits before it tries again something of its own that could not be stored.
    const RETRY_MS: i64 = 1_000;

    /// Loads the room and serves it. If it cannot be loaded, every request that waits is told why.
    pub(super) async fn run(
        services: Arc<RoomServices>,
        id: RoomId,
        mailbox: &mut mpsc::Receiver<Request>,
    ) -> Result<(), Failure> {
        let stored = match StoredRoom::load(Arc::clone(&services), id).await {
            Ok(stored) => stored,
            Err(refusal) => {
                mailbox.close();
                while let Some(request) = mailbox.recv().await {
                    request.refuse(refusal.clone());
                }
                return Ok(());
            }
        };
        let mut task = Self {
            services,
            stored,
            sockets: Sockets::default(),
            presence: RoomPresence::default(),
            searches: Searches::default(),
            published: Default::default(),
            announced: None,
            retry_at: None,
        };
        task.read_remote_presence().await;
        // Whoever had the room loaded comes before the computer, and so sees its move being made.
        if let Ok(first) = mailbox.try_recv() {
            task.handle(first).await?;
        }
        task.serve(mailbox).await
    }

    /// Works until no socket is left, no request waits, the computer has moved, and the lobby knows that all have gone.
    async fn serve(&mut self, mailbox: &mut mpsc::Receiver<Request>) -> Result<(), Failure> {
        loop {
            self.follow_up().await?;
            let is_withdrawn = self.published == Default::default() || self.services.shutdown.has_begun();
            if self.sockets.is_empty() && !self.searches.is_seeking_move() && mailbox.is_empty() && is_withdrawn {
                return Ok(());
            }
            let timer = self.next_timer();
            tokio::select! {
                biased;
                finished = self.searches.next() => match finished.ok_or(Failure::OutcomeUnknown)? {
                    FinishedSearch::Move(step, result) => self.play_computer(step, result).await?,
                    FinishedSearch::Hint(step, square, askers) => {
                        for asker in askers {
                            self.sockets.send_to(asker, &ServerMessage::Hint { step, square });
                        }
                    }
                },
                request = mailbox.recv() => self.handle(request.ok_or(Failure::OutcomeUnknown)?).await?,
                () = sleep_or_hang(timer) => {}
            }
        }
    }

    /// Does whatever follows from the latest change: for the clocks, the computer's turn, the lobby, and presence.
    async fn follow_up(&mut self) -> Result<(), Failure> {
        let here = self.sockets.occupancy();
        self.presence.update(here, self.stored.room(), self.now());
        let context = self.services.timekeeper.context(&self.presence);
        self.retry_at.take_if(|retry_at| context.at >= *retry_at);
        if self.retry_at.is_none() && !self.stored.room().due(&context).is_empty() {
            if let Err(Failure::OutcomeUnknown) = self.execute(None).await {
                return Err(Failure::OutcomeUnknown);
            }
            let afterwards = Context { at: context.at, ..self.services.timekeeper.context(&self.presence) };
            if !self.stored.room().due(&afterwards).is_empty() {
                self.retry_at = Some(context.at + Self::RETRY_MS);
            }
        }
        self.searches.cancel_outdated(self.stored.room());
        if !self.searches.is_seeking_move() && self.retry_at.is_none() {
            let is_standby = !self.stored.made_last_step() && self.presence.elsewhere() != Occupancy::default();
            self.searches.seek_move(&self.services.computer, self.stored.room(), is_standby);
        }
        match self.publish_presence(here).await {
            Ok(()) => {}
            // The room has been deleted, as those who resume will hear.
            Err(WriteError::Conflict) => return Err(Failure::OutcomeUnknown),
            Err(_) => _ = self.retry_at.get_or_insert(context.at + Self::RETRY_MS),
        }
        self.announce_presence(&context);
        Ok(())
    }

    /// How long until the room must act with no request: when a retry is due, or else just past its deadline.
    fn next_timer(&self) -> Option<Duration> {
        let at = self.retry_at.or_else(|| Some(self.stored.room().deadline()? + 1))?;
        Some(Duration::from_millis((at - self.now()).max(0).cast_unsigned()))
    }

    /// Tells other nodes and the lobby who is connected here, if that has changed.
    async fn publish_presence(&mut self, here: Occupancy) -> Result<(), WriteError> {
        let id = self.stored.id();
        let room = self.stored.room();
        let section = LobbySection::of(room).filter(|_| here.seats.contains(&true));
        if self.published != (here, section) {
            publish(&self.services, id, here, section.map(|section| section.entry(id, room))).await?;
            self.published = (here, section);
        }
        Ok(())
    }

    /// Tells the sockets who is connected, if that has changed.
    fn announce_presence(&mut self, context: &Context) {
        let mut presence = Presence::default();
        presence.connected = context.gone_since.map(|since| since.is_none());
        presence.watchers = self.presence.watchers();
        let claim_at = self.stored.room().claimable_at(context).map(|(_, at)| at);
        if self.announced != Some((presence, claim_at)) {
            self.announced = Some((presence, claim_at));
            presence.claim_in_ms = claim_at.map(|at| (at - context.at).max(0).cast_unsigned());
            self.sockets.broadcast(&ServerMessage::Presence(presence));
        }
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
        match self.execute(Some(&Command::Act(Seats::One(seat), reply))).await {
            Err(Failure::OutcomeUnknown) => return Err(Failure::OutcomeUnknown),
            Err(_) if step == self.stored.room().step() => self.retry_at = Some(self.now() + Self::RETRY_MS),
            _ => {}
        }
        Ok(())
    }

    /// Does what one request asks.
    async fn handle(&mut self, request: Request) -> Result<(), Failure> {
        match request {
            Request::Enter(request, reply) => self.enter(*request, reply).await?,
            Request::Act(socket, action) => self.act(socket, action).await?,
            Request::Leave(socket) => {
                if let Some(seats) = self.sockets.seats(socket) {
                    tracing::debug!(?seats, "a socket left");
                }
                self.sockets.remove(socket);
            }
            Request::Read(reader) => match self.execute(None).await {
                Ok(()) => reader(Ok((self.stored.room(), self.now()))),
                Err(Failure::Refused(refusal)) => reader(Err(refusal)),
                Err(unknown) => return Err(unknown),
            },
            Request::Changed => {
                self.read_remote_presence().await;
                self.execute(None).await?;
            }
        }
        Ok(())
    }

    /// Carries out a socket's action. That socket alone hears of a refusal, a hint, or its code for another device.
    async fn act(&mut self, socket: SocketId, action: Action) -> Result<(), Failure> {
        let Some(seats) = self.sockets.seats(socket) else { return Ok(()) };
        match self.execute(Some(&Command::Act(seats, action.clone()))).await {
            Ok(()) => match action {
                Action::Hint { .. } => {
                    let level = self.services.settings.club.hint_level();
                    self.searches.seek_hint(&self.services.computer, self.stored.room(), level, socket);
                }
                Action::Handoff(code) => {
                    self.sockets.send_to(socket, &ServerMessage::Handoff(Handoff::new(code, Room::HANDOFF_MS as u64)));
                }
                _ => {}
            },
            Err(Failure::Refused(refusal)) => {
                self.services.metrics.refused(refusal.code);
                self.sockets.send_to(socket, &ServerMessage::Error(refusal));
            }
            Err(unknown) => return Err(unknown),
        }
        Ok(())
    }

    /// Lets a socket in. By the time that it gets its welcome, the lobby and other nodes know of it.
    async fn enter(
        &mut self,
        request: EntryRequest,
        reply: Reply<(SocketId, mpsc::Receiver<Outgoing>)>,
    ) -> Result<(), Failure> {
        let watchers = self.sockets.occupancy().watchers + self.presence.elsewhere().watchers;
        let (token, command) = match request {
            EntryRequest::Watch if watchers >= self.services.settings.limits.max_watchers => {
                let message = format!("This room has {watchers} watchers, and takes no more. Try again later.");
                _ = reply.send(Err(Refusal::new(Code::RateLimited, message)));
                return Ok(());
            }
            EntryRequest::Seat(token, method) => (Some(token), Some(Command::Enter(SecretHash::of(token), method))),
            EntryRequest::Watch => (None, None),
        };
        match self.execute(command.as_ref()).await {
            Ok(()) => {}
            Err(Failure::Refused(refusal)) => {
                _ = reply.send(Err(refusal));
                return Ok(());
            }
            Err(unknown) => return Err(unknown),
        }
        let room = self.stored.room();
        let seats = token.map_or(Seats::None, |token| room.seats_of(&SecretHash::of(token)));
        let mut welcome = Welcome::new(self.stored.id(), room.state(self.now()), room.kind().description());
        welcome.token = token;
        welcome.seats = seats.iter().collect();
        welcome.chat = room.recent_chat();
        welcome.link = self.services.settings.public_url.as_ref().map(|url| url.link(welcome.room));
        welcome.no_chat = self.services.settings.club.is_chat_off;
        tracing::debug!(?seats, "a socket entered");
        let (socket, frames) = self.sockets.add(seats);
        self.sockets.send_to(socket, &ServerMessage::Welcome(welcome.into()));
        self.announced = None;
        self.follow_up().await?;
        if reply.send(Ok((socket, frames))).is_err() {
            self.sockets.remove(socket);
        }
        Ok(())
    }

    /// Runs a command, or with none only brings the room up to date. Every socket hears of whatever is applied.
    async fn execute(&mut self, command: Option<&Command>) -> Result<(), Failure> {
        // These depend on who is connected, so they do not wait to be told of a change.
        if let Some(Command::Act(_, Action::Claim) | Command::Enter(_, JoinMethod::Pair(_))) = command {
            self.read_remote_presence().await;
        }
        let timekeeper = &self.services.timekeeper;
        let mut listener = |events, room: &Room| self.sockets.update(events, room.state(timekeeper.now()));
        match self.stored.execute(command, &mut self.presence, &mut listener).await {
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

/// Stores who is connected to a room through this node.
///
/// A lasting server that is stopping leaves its last word standing, so that its players count as cut off by it.
pub(super) async fn publish(
    services: &RoomServices,
    room: RoomId,
    occupancy: Occupancy,
    entry: Option<LobbyEntry>,
) -> Result<(), WriteError> {
    if services.shutdown.has_begun() && !services.settings.is_private {
        return Ok(());
    }
    services.presence.publish(room, occupancy, entry).await
}

/// Completes after this long or, given `None`, never.
async fn sleep_or_hang(wait: Option<Duration>) {
    match wait {
        Some(wait) => tokio::time::sleep(wait).await,
        None => pending().await,
    }
}
