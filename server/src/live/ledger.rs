//! A room kept in step with its stored log. Nothing changes it except what has been committed.

use std::sync::Arc;

use oddclusters_protocol::{Code, Create, Event, Refusal, RoomId, Status, Step};

use super::Hub;
use super::roll::Roll;
use crate::room::{Command, Damage, Entry, Key, Now, Room, Way};
use crate::store::{Append, ReadError, Row, WriteError};

/// Why a command had no effect, as far as anybody knows.
#[derive(Debug)]
pub(super) enum Failure {
    /// Nothing has changed, and the sender may be told so.
    Refused(Refusal),
    /// The room in memory may differ from its log. Claim nothing, and drop it.
    Unsure,
}

impl From<Refusal> for Failure {
    /// A refusal leaves the room sound.
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// Hears of each committed decision: its events, and the room after it.
pub(super) trait Listener: FnMut(Vec<Event>, &Room) + Send {}
impl<F: FnMut(Vec<Event>, &Room) + Send> Listener for F {}

/// One room and its log.
pub(super) struct Ledger {
    id: RoomId,
    room: Room,
    /// The latest step that this process brought the room to.
    own_step: Option<Step>,
    hub: Arc<Hub>,
}

impl Ledger {
    /// How often a command may lose the race for the next row before it is refused.
    const ATTEMPTS: usize = 64;

    /// Stores a new room, or finds the one that this key created before.
    pub(super) async fn create(hub: &Hub, create: Create, key: Key) -> Result<RoomId, Failure> {
        let (claimant, is_private) = (Some(key.as_str().to_owned()), hub.settings().is_private);
        let (entries, room) = off_thread(move || {
            let entries = Room::plan(&create, &key, rand::random(), is_private)?;
            Ok((Entry::encode(&entries), Room::open(entries).expect("a planned room opens")))
        })
        .await?;
        room.level().map_or(Ok(()), |level| hub.settings().club.allow_level(level))?;
        let (row, status) = (Row { seq: 1, at: hub.vigil().now(), entries }, room.status());
        loop {
            let drawn = RoomId::from_bits(rand::random());
            let first = Append { claimant: claimant.clone(), ..Append::new(drawn, row.clone(), status) };
            if let Some(room) = written(hub.store().append(first).await)? {
                hub.metrics().rooms_created.inc_by((room == drawn).into());
                return Ok(room);
            }
        }
    }

    /// Replays a room's log.
    pub(super) async fn load(hub: Arc<Hub>, id: RoomId) -> Result<Self, Refusal> {
        let rows = hub.store().read(id, 0).await.map_err(|error| unreadable(id, &error))?;
        if rows.is_empty() {
            return Err(unreadable(id, &ReadError::Gone));
        }
        let replay = move || Room::replay(rows.iter().map(|row| row.entries.as_str()));
        let room = off_thread(move || replay().map_err(|damage| damaged(id, &damage))).await?;
        let ledger = Self { id, room, own_step: None, hub };
        ledger.mind_the_clock();
        Ok(ledger)
    }

    /// The room's ID.
    pub(super) fn id(&self) -> RoomId {
        self.id
    }

    /// The room, as of the last row that was read or written.
    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    /// Whether it was this process that brought the room to its present step.
    pub(super) fn has_led(&self) -> bool {
        self.own_step == Some(self.room.step())
    }

    /// Applies whatever other processes have appended, and says whether there was any.
    async fn catch_up(&mut self, listener: &mut impl Listener) -> Result<bool, Failure> {
        let rows =
            self.hub.store().read(self.id, self.room.seq()).await.map_err(|error| unreadable(self.id, &error))?;
        for row in &rows {
            self.apply(Entry::decode(&row.entries).map_err(Damage::from), listener)?;
        }
        Ok(!rows.is_empty())
    }

    /// Commits what time has earned, and then the command, if any. Whatever is answered rests on the log's true tail.
    ///
    /// While nothing can be stored, a command that stores nothing still gets its answer.
    pub(super) async fn execute(
        &mut self,
        command: Option<&Command>,
        roll: &mut Roll,
        listener: &mut impl Listener,
    ) -> Result<(), Failure> {
        for _ in 0..Self::ATTEMPTS {
            let (now, obstacle) = match self.tend(roll, listener).await {
                Ok(now) => (now, None),
                Err(Failure::Unsure) => return Err(Failure::Unsure),
                Err(refused) => (self.now(roll), Some(refused)),
            };
            match (command.map_or(Ok(Vec::new()), |command| self.room.decide(command, &now)), obstacle) {
                (Ok(entries), Some(obstacle)) if !entries.is_empty() => return Err(obstacle),
                (Ok(entries), None) if !entries.is_empty() => {
                    let claimant = if let Some(Command::Enter(key, Way::Pair(_))) = command { Some(key) } else { None };
                    if self.commit(entries, claimant, now.at, listener).await? {
                        return Ok(());
                    }
                }
                (verdict, _) => {
                    if !self.catch_up(listener).await? {
                        return Ok(verdict.map(drop)?);
                    }
                }
            }
        }
        Err(too_busy())
    }

    /// Commits refunds, pauses and timeouts, and returns a moment at which nothing more is due.
    async fn tend(&mut self, roll: &mut Roll, listener: &mut impl Listener) -> Result<Now, Failure> {
        for _ in 0..Self::ATTEMPTS {
            if self.room.is_on_the_clock() {
                self.hub.vigil().freshen().await.map_err(|error| unwritable(&error))?;
            }
            let mut now = self.now(roll);
            // Time is called only once the player's process is known to have outlived the deadline, or to have died.
            if let Some((seat, deadline)) = self.room.latecomer(now.at) {
                roll.sightings = self.hub.store().sightings(self.id).await.map_err(|it| unreadable(self.id, &it))?;
                if roll.may_be_cut_off(seat, deadline) {
                    if self.catch_up(listener).await? {
                        continue;
                    }
                    let message = "The server is checking whether time has run out. Try again in a moment.";
                    return Err(Refusal::new(Code::Unavailable, message).into());
                }
                now = roll.inform(now);
            }
            let due = self.room.due(&now);
            if due.is_empty() {
                return Ok(now);
            }
            self.commit(due, None, now.at, listener).await?;
        }
        Err(too_busy())
    }

    /// The circumstances of a decision.
    fn now(&self, roll: &Roll) -> Now {
        Now { chance: rand::random(), ..roll.inform(self.hub.circumstances(self.hub.vigil().now())) }
    }

    /// Appends and applies one decision, and says so. If another process got there first, it catches up instead.
    async fn commit(
        &mut self,
        entries: Vec<Entry>,
        claimant: Option<&Key>,
        at: i64,
        listener: &mut impl Listener,
    ) -> Result<bool, Failure> {
        let row = |seq, entries: &[Entry]| Row { seq, at, entries: Entry::encode(entries) };
        let sequel = self.room.sequel(&entries);
        let append = Append {
            deadline: self.room.deadline_after(&entries),
            claimant: claimant.map(|key| key.as_str().to_owned()),
            sequel: sequel.map(|(room, opening)| Append::new(room, row(1, &opening), Status::Playing).into()),
            ..Append::new(self.id, row(self.room.seq() + 1, &entries), self.room.status_after(&entries))
        };
        if written(self.hub.store().append(append).await)? != Some(self.id) {
            return self.catch_up(listener).await.map(|_| false);
        }
        if let Some(Entry::Moved(..)) = entries.first() {
            self.hub.metrics().moves.inc();
        }
        let before = self.room.step();
        self.apply(Ok(entries), listener)?;
        if self.room.step() != before {
            self.own_step = Some(self.room.step());
        }
        Ok(true)
    }

    /// Folds in one committed row, and tells the listener.
    fn apply(&mut self, entries: Result<Vec<Entry>, Damage>, listener: &mut impl Listener) -> Result<(), Failure> {
        let mut events = Vec::new();
        if let Err(damage) = entries.and_then(|entries| self.room.apply(entries, &mut |event| events.push(event))) {
            damaged(self.id, &damage);
            return Err(Failure::Unsure);
        }
        self.mind_the_clock();
        listener(events, &self.room);
        Ok(())
    }

    /// Keeps the server taking its pulse while this room has a deadline.
    fn mind_the_clock(&self) {
        if self.room.deadline().is_some() {
            self.hub.vigil().rouse();
        }
    }
}

/// A write's result, with `None` for a conflict.
fn written<T>(result: Result<T, WriteError>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(WriteError::Conflict) => Ok(None),
        Err(WriteError::InDoubt(_)) => Err(Failure::Unsure),
        Err(failed) => Err(unwritable(&failed)),
    }
}

/// Words a write that changed no room for a player.
fn unwritable(cause: &WriteError) -> Failure {
    let message = format!("The server could not store that ({cause}), so nothing has changed. Try again soon.");
    Refusal::new(Code::Unavailable, message).into()
}

/// The refusal of a command that kept losing the race for the next row.
fn too_busy() -> Failure {
    Refusal::new(Code::Unavailable, "The room is too busy, and nothing has changed. Try again.").into()
}

/// Logs a failed read, and words it for a player.
fn unreadable(room: RoomId, error: &ReadError) -> Refusal {
    match error {
        ReadError::Gone => {
            Refusal::new(Code::UnknownRoom, format!("This server has no room {room}. Check the ID and the server."))
        }
        ReadError::Broken(_) => damaged(room, error),
        ReadError::Failed(_) => {
            tracing::error!(%room, %error, "a read failed");
            Refusal::new(
                Code::Unavailable,
                format!("The server cannot read room {room} now ({error}). Try again soon."),
            )
        }
    }
}

/// Logs a log that does not add up, and words it for a player.
fn damaged(room: RoomId, error: &dyn std::error::Error) -> Refusal {
    tracing::error!(%room, error = ?error.to_string(), "a room is refused");
    let advice = "It was left as it is. Upgrade the server, or restore its database from a backup.";
    Refusal::new(Code::Unavailable, format!("Room {room} is damaged, or needs a newer server. {advice}"))
}

/// Runs work whose cost grows with a game's length away from the threads that serve sockets.
pub(super) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |_| Refusal::new(Code::Unavailable, "The server failed at that, and nothing has changed. Try again.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
