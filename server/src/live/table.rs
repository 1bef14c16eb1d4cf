//! The task of one room in memory. It takes requests one at a time, and ends when nobody needs it.

use std::future::pending;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::{Code, Handoff, Presence, Refusal, RoomId, ServerMessage, Step, Welcome};
use tokio::sync::{mpsc, oneshot};

use super::audience::{Audience, MemberId, Outgoing};
use super::computer::Solution;
use super::ledger::{Failure, Ledger};
use super::lobby::Shelf;
use super::roll::Roll;
use super::thinking::{Finding, Thinking};
use super::{Entrance, Hub};
use crate::room::{Action, Command, Key, Now, Room, Seats, Way};
use crate::store::{Crowd, WriteError};

/// Where the answer to a request goes.
pub(super) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// Looks at the room at a given time, or hears why it cannot.
pub(super) type Visitor = Box<dyn FnOnce(Result<(&Room, i64), Refusal>) + Send>;

/// Something for a room's task to do.
pub(super) enum Request {
    Enter(Box<Entrance>, Reply<(MemberId, mpsc::Receiver<Outgoing>)>),
    Act(MemberId, Action),
    Leave(MemberId),
    Read(Visitor),
    /// Another process may have written to the log, or gained or lost a socket.
    Changed,
}

impl Request {
    /// Answers a request to a room that could not be loaded.
    fn refuse(self, refusal: Refusal) {
        match self {
            Self::Enter(_, reply) => _ = reply.send(Err(refusal)),
            Self::Read(visitor) => visitor(Err(refusal)),
            Self::Act(..) | Self::Leave(_) | Self::Changed => {}
        }
    }
}

/// The room in memory may be wrong. The task ends, which closes its sockets, and their clients resume.
pub(super) struct Unsure;

/// A room, with its sockets and its computer.
pub(super) struct Table {
    hub: Arc<Hub>,
    ledger: Ledger,
    audience: Audience,
    roll: Roll,
    thinking: Thinking,
    /// What other processes and the lobby have been told.
    published: (Crowd, Option<Shelf>),
    /// What the sockets have been told.
    announced: Option<(Presence, Option<i64>)>,
    /// After a failed write, the time before which the room does nothing of its own accord.
    rests_until: Option<i64>,
}

impl Table {
    /// How long the room waits before it tries again something of its own that could not be stored.
    const RETRY_MS: i64 = 1_000;

    /// Loads the room and serves it.
    pub(super) async fn run(hub: Arc<Hub>, id: RoomId, mailbox: &mut mpsc::Receiver<Request>) -> Result<(), Unsure> {
        let ledger = match Ledger::load(Arc::clone(&hub), id).await {
            Ok(ledger) => ledger,
            Err(refusal) => {
                mailbox.close();
                while let Some(request) = mailbox.recv().await {
                    request.refuse(refusal.clone());
                }
                return Ok(());
            }
        };
        let (audience, roll, thinking, published) = Default::default();
        let mut table = Self { hub, ledger, audience, roll, thinking, published, announced: None, rests_until: None };
        table.look_elsewhere().await;
        // Whoever had the room loaded comes before the computer, and so sees its move being made.
        if let Ok(first) = mailbox.try_recv() {
            table.handle(first).await?;
        }
        table.serve(mailbox).await
    }

    /// Works until no socket is left, no request waits, the computer has moved, and the lobby knows it.
    async fn serve(&mut self, mailbox: &mut mpsc::Receiver<Request>) -> Result<(), Unsure> {
        loop {
            self.settle().await?;
            let is_withdrawn = self.published == Default::default() || self.hub.is_stopping();
            if self.audience.is_empty() && !self.thinking.has_reply() && mailbox.is_empty() && is_withdrawn {
                return Ok(());
            }
            let alarm = self.alarm();
            tokio::select! {
                biased;
                finding = self.thinking.next() => match finding.ok_or(Unsure)? {
                    Finding::Move(step, solution) => self.play_computer(step, solution).await?,
                    Finding::Hint(step, square, askers) => {
                        askers.into_iter().for_each(|it| self.audience.tell(it, &ServerMessage::Hint { step, square }));
                    }
                },
                request = mailbox.recv() => self.handle(request.ok_or(Unsure)?).await?,
                () = after(alarm) => {}
            }
        }
    }

    /// Does whatever follows from how things stand: presence, the clocks, the lobby, and the computer's turn.
    async fn settle(&mut self) -> Result<(), Unsure> {
        let (here, at) = (self.audience.crowd(), self.hub.vigil().now());
        self.roll.call(here, self.ledger.room(), at);
        let now = self.roll.inform(self.hub.circumstances(at));
        self.rests_until.take_if(|until| at >= *until);
        if self.rests_until.is_none() && !self.ledger.room().due(&now).is_empty() {
            _ = self.execute(None).await?;
            if !self.ledger.room().due(&self.roll.inform(self.hub.circumstances(at))).is_empty() {
                self.rests_until = Some(at + Self::RETRY_MS);
            }
        }
        self.thinking.follow(self.ledger.room());
        if !self.thinking.has_reply() && self.rests_until.is_none() {
            let is_second = !self.ledger.has_led() && self.roll.elsewhere() != Crowd::default();
            self.thinking.seek_reply(&self.hub, self.ledger.room(), is_second);
        }
        match self.publish(here).await {
            Ok(()) => {}
            // The room has been deleted, as those who resume will hear.
            Err(WriteError::Conflict) => return Err(Unsure),
            Err(_) => _ = self.rests_until.get_or_insert(at + Self::RETRY_MS),
        }
        self.announce(&now);
        Ok(())
    }

    /// How long until the room must act with no request: just past its deadline, or at the end of a rest.
    fn alarm(&self) -> Option<Duration> {
        let alarm = self.rests_until.or_else(|| Some(self.ledger.room().deadline()? + 1))?;
        Some(Duration::from_millis((alarm - self.hub.vigil().now()).max(0).cast_unsigned()))
    }

    /// Tells other processes and the lobby who is here, if that has changed.
    async fn publish(&mut self, here: Crowd) -> Result<(), WriteError> {
        let (id, room) = (self.ledger.id(), self.ledger.room());
        let shelf = Shelf::of(room).filter(|_| here.seats.contains(&true));
        if self.published != (here, shelf) {
            self.hub.publish(id, here, shelf.map(|shelf| shelf.card(id, room))).await?;
            self.published = (here, shelf);
        }
        Ok(())
    }

    /// Tells the sockets who is here, if that has changed.
    fn announce(&mut self, now: &Now) {
        let (mut presence, claim_at) = self.roll.presence(self.ledger.room(), now);
        if self.announced.replace((presence, claim_at)) != self.announced {
            presence.claim_in_ms = claim_at.map(|at| (at - now.at).max(0).cast_unsigned());
            self.audience.broadcast(&ServerMessage::Presence(presence));
        }
    }

    /// Learns who is connected through other processes. If that fails, the last answer stands.
    async fn look_elsewhere(&mut self) {
        if let Ok(sightings) = self.hub.store().sightings(self.ledger.id()).await {
            self.roll.sightings = sightings;
        }
        self.roll.call(self.audience.crowd(), self.ledger.room(), self.hub.vigil().now());
    }

    /// Makes the computer's move. If that cannot be stored, the computer is asked again after a rest.
    async fn play_computer(&mut self, step: Step, Solution { square, thought }: Solution) -> Result<(), Unsure> {
        let Some(seat) = self.ledger.room().computers_turn() else { return Ok(()) };
        let reply =
            Command::Act(Seats::One(seat), Action::Reply { step, square, thought_ms: thought.as_millis() as i64 });
        if self.execute(Some(&reply)).await?.is_err() && step == self.ledger.room().step() {
            self.rests_until = Some(self.hub.vigil().now() + Self::RETRY_MS);
        }
        Ok(())
    }

    /// Does what one request asks.
    async fn handle(&mut self, request: Request) -> Result<(), Unsure> {
        match request {
            Request::Enter(entrance, reply) => self.enter(*entrance, reply).await?,
            Request::Act(member, action) => self.act(member, action).await?,
            Request::Leave(member) => {
                self.audience.seats(member).inspect(|seats| tracing::debug!(?seats, "a socket left"));
                self.audience.remove(member);
            }
            Request::Read(visitor) => {
                visitor(self.execute(None).await?.map(|()| (self.ledger.room(), self.hub.vigil().now())));
            }
            Request::Changed => {
                self.look_elsewhere().await;
                self.execute(None).await?.map_err(|_| Unsure)?;
            }
        }
        Ok(())
    }

    /// Acts for a socket. It alone hears of a refusal, of a hint, or of its code for another device.
    async fn act(&mut self, member: MemberId, action: Action) -> Result<(), Unsure> {
        let Some(seats) = self.audience.seats(member) else { return Ok(()) };
        let command = Command::Act(seats, action);
        match (self.execute(Some(&command)).await?, command) {
            (Err(refusal), _) => {
                self.hub.metrics().refused(refusal.code);
                self.audience.tell(member, &ServerMessage::Error(refusal));
            }
            (_, Command::Act(_, Action::Hint { .. })) => self.thinking.seek_hint(&self.hub, self.ledger.room(), member),
            (_, Command::Act(_, Action::Handoff(code))) => {
                self.audience.tell(member, &ServerMessage::Handoff(Handoff::new(code, Room::HANDOFF_MS as u64)));
            }
            _ => {}
        }
        Ok(())
    }

    /// Lets a socket in. By the time that it gets its welcome, the lobby and other processes know of it.
    async fn enter(
        &mut self,
        entrance: Entrance,
        reply: Reply<(MemberId, mpsc::Receiver<Outgoing>)>,
    ) -> Result<(), Unsure> {
        let watchers = self.audience.crowd().watchers + self.roll.elsewhere().watchers;
        let (token, command) = match entrance {
            Entrance::Watch if watchers >= self.hub.settings().limits.max_watchers => {
                let message = format!("This room has {watchers} watchers, and takes no more. Try again later.");
                _ = reply.send(Err(Refusal::new(Code::RateLimited, message)));
                return Ok(());
            }
            Entrance::Seat(token, way) => (Some(token), Some(Command::Enter(Key::of(token), way))),
            Entrance::Watch => (None, None),
        };
        if let Err(refusal) = self.execute(command.as_ref()).await? {
            _ = reply.send(Err(refusal));
            return Ok(());
        }
        let room = self.ledger.room();
        let seats = token.map_or(Seats::None, |token| room.seats_of(&Key::of(token)));
        let mut welcome = Welcome::new(self.ledger.id(), room.state(self.hub.vigil().now()), room.kind().description());
        welcome.link = self.hub.settings().public_url.as_ref().map(|url| url.link(welcome.room));
        welcome.no_chat = self.hub.settings().club.is_chat_off;
        (welcome.token, welcome.seats, welcome.chat) = (token, seats.iter().collect(), room.recent_chat());
        tracing::debug!(?seats, "a socket entered");
        let (member, frames) = self.audience.admit(seats);
        self.audience.tell(member, &ServerMessage::Welcome(welcome.into()));
        self.announced = None;
        self.settle().await?;
        if reply.send(Ok((member, frames))).is_err() {
            self.audience.remove(member);
        }
        Ok(())
    }

    /// Runs a command, or with none only brings the room up to date. Everybody hears of whatever is applied.
    async fn execute(&mut self, command: Option<&Command>) -> Result<Result<(), Refusal>, Unsure> {
        // These turn on who is connected, so they do not wait to be told of a change.
        if let Some(Command::Act(_, Action::Claim) | Command::Enter(_, Way::Pair(_))) = command {
            self.look_elsewhere().await;
        }
        let mut listener = |events, room: &Room| self.audience.update(events, room.state(self.hub.vigil().now()));
        match self.ledger.execute(command, &mut self.roll, &mut listener).await {
            Ok(()) => Ok(Ok(())),
            Err(Failure::Refused(refusal)) if refusal.code == Code::UnknownRoom => {
                self.audience.broadcast(&ServerMessage::Error(refusal));
                Err(Unsure)
            }
            Err(Failure::Refused(refusal)) => Ok(Err(refusal)),
            Err(Failure::Unsure) => Err(Unsure),
        }
    }
}

/// Completes after a while, or never.
async fn after(wait: Option<Duration>) {
    match wait {
        Some(wait) => tokio::time::sleep(wait).await,
        None => pending().await,
    }
}
