//! A room kept in step with its stored log. Nothing changes it except rows that have been committed.

use std::sync::Arc;

use oddclusters_protocol::{Code, Event, Refusal, RoomId, Step};

use super::append;
use super::failure::{Failure, off_thread, too_busy, unreadable, unreplayable, unwritable};
use super::services::RoomServices;
use crate::heavy::Requester;
use crate::presence::RoomPresence;
use crate::room::{Command, Context, Entry, JoinMethod, NewRoom, ReplayError, Room};
use crate::store::{Append, ReadError, Row, WriteError};
use crate::timekeeping::{ClockCheck, ClockError, TurnDelay};

/// Is called for each committed row, with its events, the room after it, and the time at which to show its clocks.
pub(crate) trait Listener: FnMut(Vec<Event>, &Room, i64) + Send {}
impl<F: FnMut(Vec<Event>, &Room, i64) + Send> Listener for F {}

/// What a command that was not refused did to the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Stored,
    /// It needed no entry, or it had been carried out before.
    None,
}

/// What came of one attempt to carry out a command.
enum Attempt {
    Done(Effect),
    /// The log had rows from another node. They have been applied, so the command must be decided again.
    Outdated,
}

/// One room and its log.
pub(crate) struct StoredRoom {
    id: RoomId,
    room: Room,
    /// The latest step that this node brought the room to.
    own_step: Option<Step>,
    delay: TurnDelay,
    services: Arc<RoomServices>,
}

impl StoredRoom {
    /// How often a command may lose the race for the next row before it is refused.
    const ATTEMPTS: usize = 64;

    /// Stores a new room, or finds the one that the same creator's token created before.
    pub(crate) async fn create(
        services: &RoomServices,
        requester: Requester,
        request: NewRoom,
    ) -> Result<RoomId, Failure> {
        // A move takes several times as many bytes in the log as in a saved game.
        const GROWTH: usize = 6;
        let bytes = request.create.record.as_ref().map_or(0, |record| record.len() * GROWTH);
        let _turn = services.heavy_work.run_if_heavy(requester, bytes).await;
        let idempotency_key = Some(request.creator.idempotency_key());
        let is_private = services.settings.is_private;
        let at = services.timekeeper.now();
        let (entries, room) = off_thread(move || {
            let entries = Room::plan(&request, rand::random(), is_private)?;
            Ok((Entry::encode(&entries), Room::open(entries, at).expect("a planned room opens")))
        })
        .await?;
        if let Some(level) = room.level() {
            services.settings.club.allow_level(level)?;
        }
        loop {
            let id = RoomId::from_bits(rand::random());
            let first =
                Append { idempotency_key: idempotency_key.clone(), ..append::first(id, &room, entries.clone()) };
            if let Some(stored) = none_if_conflict(services.logs.append(first).await)? {
                services.metrics.rooms_created.inc_by((stored == id).into());
                append::announce(&services.changes, &room, true);
                return Ok(stored);
            }
        }
    }

    /// Reads and replays a room's log. A very long one waits for its turn as heavy work.
    pub(crate) async fn load(services: Arc<RoomServices>, requester: Requester, id: RoomId) -> Result<Self, Refusal> {
        let bytes = services.logs.size(id).await.map_err(|error| unreadable(id, &error))?;
        let _turn = services.heavy_work.run_if_heavy(requester, bytes).await;
        let rows = services.logs.read(id, 0).await.map_err(|error| unreadable(id, &error))?;
        if rows.is_empty() {
            return Err(unreadable(id, &ReadError::Gone));
        }
        let replay = move || Room::replay(rows.iter().map(Row::dated));
        let room = off_thread(move || replay().map_err(|error| unreplayable(id, &error))).await?;
        services.timekeeper.watch(&room);
        Ok(Self { id, delay: TurnDelay::new(&room), room, own_step: None, services })
    }

    /// The room's ID.
    pub(super) fn id(&self) -> RoomId {
        self.id
    }

    /// The room, as of the last row that was read or written.
    pub(crate) fn room(&self) -> &Room {
        &self.room
    }

    /// Whether it was this node that brought the room to its present step.
    pub(super) fn made_last_step(&self) -> bool {
        self.own_step == Some(self.room.step())
    }

    /// The time up to which the mover is charged, if the room is looked at now.
    pub(super) fn clock_time(&self) -> i64 {
        self.services.timekeeper.now() - self.delay.ms()
    }

    /// The context in which a request that came at `received_at` would be decided now.
    pub(super) fn context(&self, presence: &RoomPresence, received_at: i64) -> Context {
        self.services.timekeeper.context(presence, &self.delay, received_at)
    }

    /// The server's delays in this turn, for noting one more.
    pub(super) fn delay(&mut self) -> &mut TurnDelay {
        &mut self.delay
    }

    /// Commits whatever the clocks called for at `received_at`, and then the command that came at that time. With no
    /// command, it brings the room up to date.
    ///
    /// Another node may append to the log at any time, so it tries again until its answer rests on the log's last row.
    pub(crate) async fn execute(
        &mut self,
        command: Option<&Command>,
        received_at: i64,
        presence: &mut RoomPresence,
        listener: &mut impl Listener,
    ) -> Result<Effect, Failure> {
        for _ in 0..Self::ATTEMPTS {
            let attempt = match self.settle_clocks(received_at, presence, listener).await {
                Ok(context) => self.decide_and_commit(command, &context, listener).await?,
                Err(Failure::Refused(cause)) => {
                    let context = self.context(presence, received_at);
                    self.answer_read_only(command, &context, cause, listener).await?
                }
                Err(Failure::OutcomeUnknown) => return Err(Failure::OutcomeUnknown),
            };
            if let Attempt::Done(effect) = attempt {
                return Ok(effect);
            }
        }
        Err(too_busy().into())
    }

    /// Commits refunds, pauses and timeouts until nothing more is due, and returns the context of that moment.
    async fn settle_clocks(
        &mut self,
        received_at: i64,
        presence: &mut RoomPresence,
        listener: &mut impl Listener,
    ) -> Result<Context, Failure> {
        for _ in 0..Self::ATTEMPTS {
            match self.services.timekeeper.check(self.id, &self.room, presence, &self.delay, received_at).await {
                Ok(ClockCheck::Clear(context)) => return Ok(context),
                Ok(ClockCheck::Due { entries, at }) => _ = self.commit(entries, None, at, listener).await?,
                Ok(ClockCheck::Undecided) => {
                    if let Attempt::Done(_) = self.catch_up(listener).await? {
                        let message = "The server is checking whether time has run out. Try again in a moment.";
                        return Err(Refusal::new(Code::Unavailable, message).into());
                    }
                }
                Err(ClockError::Heartbeat(error)) => return Err(unwritable(&error).into()),
                Err(ClockError::Presence(error)) => return Err(unreadable(self.id, &error).into()),
            }
        }
        Err(too_busy().into())
    }

    /// Decides a command, and commits its entries if it has any.
    async fn decide_and_commit(
        &mut self,
        command: Option<&Command>,
        context: &Context,
        listener: &mut impl Listener,
    ) -> Result<Attempt, Failure> {
        match self.decide(command, context) {
            Ok(entries) if !entries.is_empty() => {
                let idempotency_key = match command {
                    Some(Command::Enter(entrant, JoinMethod::Pair(_))) => Some(entrant.idempotency_key()),
                    _ => None,
                };
                self.commit(entries, idempotency_key, context.at, listener).await
            }
            answer => self.confirm(answer.map(drop), listener).await,
        }
    }

    /// Answers a command while the clocks cannot be settled: one that would store anything is refused for that `cause`.
    async fn answer_read_only(
        &mut self,
        command: Option<&Command>,
        context: &Context,
        cause: Refusal,
        listener: &mut impl Listener,
    ) -> Result<Attempt, Failure> {
        match self.decide(command, context) {
            Ok(entries) if !entries.is_empty() => Err(cause.into()),
            answer => self.confirm(answer.map(drop), listener).await,
        }
    }

    /// The room's decision on a command. No command needs no entries.
    fn decide(&self, command: Option<&Command>, context: &Context) -> Result<Vec<Entry>, Refusal> {
        command.map_or(Ok(Vec::new()), |command| self.room.decide(command, context))
    }

    /// Lets an answer that stores nothing stand, unless the log turns out to have rows that it was made without.
    async fn confirm(&mut self, answer: Result<(), Refusal>, listener: &mut impl Listener) -> Result<Attempt, Failure> {
        let attempt = self.catch_up(listener).await?;
        if let Attempt::Done(_) = attempt {
            answer?;
        }
        Ok(attempt)
    }

    /// Applies the rows that other nodes have appended. The room was `Outdated` if there were any.
    async fn catch_up(&mut self, listener: &mut impl Listener) -> Result<Attempt, Failure> {
        let rows = self.services.logs.read(self.id, self.room.seq()).await;
        let rows = rows.map_err(|error| unreadable(self.id, &error))?;
        for row in &rows {
            let entries = Entry::decode(&row.entries).map_err(|error| self.abandon(&error))?;
            self.apply(entries, row.at, listener)?;
        }
        Ok(if rows.is_empty() { Attempt::Done(Effect::None) } else { Attempt::Outdated })
    }

    /// Appends and applies the entries of one decision. If another node wrote that row first, it catches up instead.
    async fn commit(
        &mut self,
        entries: Vec<Entry>,
        idempotency_key: Option<String>,
        at: i64,
        listener: &mut impl Listener,
    ) -> Result<Attempt, Failure> {
        let append = Append { idempotency_key, ..append::next(self.id, &self.room, &entries, at) };
        let changes_lists = append::changes_lists(&append);
        if none_if_conflict(self.services.logs.append(append).await)? != Some(self.id) {
            self.catch_up(listener).await?;
            return Ok(Attempt::Outdated);
        }
        if let Some(Entry::Moved(..)) = entries.first() {
            self.services.metrics.moves.inc();
        }
        let step_before = self.room.step();
        self.apply(entries, at, listener)?;
        append::announce(&self.services.changes, &self.room, changes_lists);
        if self.room.step() != step_before {
            self.own_step = Some(self.room.step());
        }
        Ok(Attempt::Done(Effect::Stored))
    }

    /// Applies the entries of one committed row, which was made at the time `at`, and tells the listener.
    fn apply(&mut self, entries: Vec<Entry>, at: i64, listener: &mut impl Listener) -> Result<(), Failure> {
        let mut events = Vec::new();
        self.room.apply(entries, at, &mut |event| events.push(event)).map_err(|error| self.abandon(&error))?;
        self.services.timekeeper.watch(&self.room);
        let now = self.services.timekeeper.now();
        self.delay.note_row(&self.room, now);
        listener(events, &self.room, now - self.delay.ms());
        Ok(())
    }

    /// Logs a row that cannot be applied. The room in memory then no longer matches its log, and must be dropped.
    fn abandon(&self, error: &ReplayError) -> Failure {
        unreplayable(self.id, error);
        Failure::OutcomeUnknown
    }
}

/// A write's result as a room sees it. A conflict is no failure, and gives `None`.
fn none_if_conflict<T>(result: Result<T, WriteError>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(WriteError::Conflict) => Ok(None),
        Err(WriteError::OutcomeUnknown(_)) => Err(Failure::OutcomeUnknown),
        Err(failed) => Err(unwritable(&failed).into()),
    }
}
