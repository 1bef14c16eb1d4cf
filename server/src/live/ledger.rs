//! A room kept in step with its stored log. Nothing changes it except what has been committed.

use std::sync::Arc;
use std::time::{SystemTime, UNIX_EPOCH};

use oddclusters_protocol::{Code, Create, Event, Refusal, RoomId};

use crate::room::{Command, Damage, Entry, Key, Room};
use crate::store::{Append, ReadError, Row, Store, WriteError};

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
    store: Arc<dyn Store>,
}

impl Ledger {
    /// How often a command may lose the race for the next row before it is refused.
    const ATTEMPTS: usize = 64;

    /// Stores a new room, or finds the one that this key created before.
    pub(super) async fn create(store: &dyn Store, create: Create, key: Key) -> Result<RoomId, Failure> {
        let creator = key.as_str().to_owned();
        let (entries, status) = off_thread(move || {
            let entries = Room::plan(&create, &key, rand::random())?;
            Ok((Entry::encode(&entries), Room::open(entries).expect("a planned room opens").status()))
        })
        .await?;
        let row = Row { seq: 1, at: now(), entries };
        loop {
            let first = Append { room: RoomId::from_bits(rand::random()), row: row.clone(), status };
            if let Some(room) = written(store.create(creator.clone(), first).await)? {
                return Ok(room);
            }
        }
    }

    /// Replays a room's log.
    pub(super) async fn load(store: Arc<dyn Store>, id: RoomId) -> Result<Self, Refusal> {
        let mut rows = store.read(id, 0).await.map_err(|error| unreadable(id, &error))?.into_iter();
        let first = rows.next().ok_or_else(|| {
            Refusal::new(Code::UnknownRoom, format!("This server has no room {id}. Check the ID and the server."))
        })?;
        let mut replay = move || -> Result<Room, Damage> {
            let mut room = Room::open(Entry::decode(&first.entries)?)?;
            rows.try_for_each(|row| room.apply(Entry::decode(&row.entries)?, &mut drop))?;
            Ok(room)
        };
        let room = off_thread(move || replay().map_err(|damage| damaged(id, &damage))).await?;
        Ok(Self { id, room, store })
    }

    /// The room's ID.
    pub(super) fn id(&self) -> RoomId {
        self.id
    }

    /// The room, as of the last row that was read or written.
    pub(super) fn room(&self) -> &Room {
        &self.room
    }

    /// Applies whatever other processes have appended, and says whether there was any.
    pub(super) async fn catch_up(&mut self, listener: &mut impl Listener) -> Result<bool, Failure> {
        let rows = self.store.read(self.id, self.room.seq()).await.map_err(|error| unreadable(self.id, &error))?;
        for row in &rows {
            self.apply(Entry::decode(&row.entries).map_err(Damage::from), listener)?;
        }
        Ok(!rows.is_empty())
    }

    /// Decides, commits and applies a command. Whatever is answered, it is on the strength of the log's true tail.
    pub(super) async fn execute(&mut self, command: &Command, listener: &mut impl Listener) -> Result<(), Failure> {
        for _ in 0..Self::ATTEMPTS {
            match self.room.decide(command) {
                Ok(entries) if !entries.is_empty() => {
                    if self.commit(entries, listener).await? {
                        return Ok(());
                    }
                    self.catch_up(listener).await?;
                }
                verdict => {
                    if !self.catch_up(listener).await? {
                        return Ok(verdict.map(drop)?);
                    }
                }
            }
        }
        Err(Refusal::new(Code::Unavailable, "The room is too busy, and nothing has changed. Try again.").into())
    }

    /// Appends and applies one decision, unless another process got there first.
    async fn commit(&mut self, entries: Vec<Entry>, listener: &mut impl Listener) -> Result<bool, Failure> {
        let row = Row { seq: self.room.seq() + 1, at: now(), entries: Entry::encode(&entries) };
        let append = Append { room: self.id, row, status: self.room.status_after(&entries) };
        let is_stored = written(self.store.append(append).await)?.is_some();
        if is_stored {
            self.apply(Ok(entries), listener)?;
        }
        Ok(is_stored)
    }

    /// Folds in one committed row, and tells the listener.
    fn apply(&mut self, entries: Result<Vec<Entry>, Damage>, listener: &mut impl Listener) -> Result<(), Failure> {
        let mut events = Vec::new();
        if let Err(damage) = entries.and_then(|entries| self.room.apply(entries, &mut |event| events.push(event))) {
            damaged(self.id, &damage);
            return Err(Failure::Unsure);
        }
        listener(events, &self.room);
        Ok(())
    }
}

/// A write's result, with `None` for a conflict.
fn written<T>(result: Result<T, WriteError>) -> Result<Option<T>, Failure> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(WriteError::Conflict) => Ok(None),
        Err(WriteError::InDoubt(_)) => Err(Failure::Unsure),
        Err(WriteError::Failed(cause)) => {
            let message = format!("The server could not store that ({cause}), so nothing has changed. Try again soon.");
            Err(Refusal::new(Code::Unavailable, message).into())
        }
    }
}

/// Logs a failed read, and words it for a player.
fn unreadable(room: RoomId, error: &ReadError) -> Refusal {
    if let ReadError::Broken(_) = error {
        return damaged(room, error);
    }
    tracing::error!(%room, %error, "a read failed");
    Refusal::new(Code::Unavailable, format!("The server cannot read room {room} now ({error}). Try again soon."))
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

/// Milliseconds since 1970.
fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}
