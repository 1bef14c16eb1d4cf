//! An operator's jobs on a database. All but the copy are safe while it is being served.

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use futures_util::{Stream, TryStreamExt, stream};
use oddclusters_protocol::{RoomId, Status};

use crate::room::Room;
use crate::store::{self, Database, Deletion, OpenError, Postgres, ReadError, Sqlite, Store, Summary, WriteError};

/// Is told how much of a job is done, and how much there is.
type Progress<'a> = &'a dyn Fn(u64, u64);

/// Why a job was not done, as a sentence.
#[derive(Debug, thiserror::Error)]
pub enum AdminError {
    /// A database cannot be used.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}

impl From<ReadError> for AdminError {
    /// Keeps the store's words.
    fn from(error: ReadError) -> Self {
        Self::Failed(format!("The database cannot be read ({error})."))
    }
}

impl From<WriteError> for AdminError {
    /// Keeps the store's words.
    fn from(error: WriteError) -> Self {
        Self::Failed(format!("The database cannot be written ({error}). Run the same command again to go on."))
    }
}

/// An open database.
pub struct Admin(Arc<dyn Store>);

impl Admin {
    /// How many rooms are dealt with at once.
    const AT_ONCE: usize = 256;

    /// Opens a database. Unlike a server, it makes no file and no schema.
    pub async fn open(database: &Database) -> Result<Self, AdminError> {
        match database {
            Database::File(path) => _ = existing(path)?,
            Database::Postgres(address) => Postgres::require(address).await?,
        }
        Ok(Self(database.open().await?))
    }

    /// Tells the database that this process has gone.
    pub async fn close(self) {
        self.0.retire().await;
    }

    /// Copies a SQLite database, as it is at one moment, to a new file. It blocks.
    pub fn back_up(database: &Database, copy: &Path, progress: Progress) -> Result<(), AdminError> {
        let Database::File(path) = database else {
            return Err(AdminError::Failed(
                "Only a SQLite file can be backed up here. For PostgreSQL, use pg_dump.".into(),
            ));
        };
        if copy.to_string_lossy().contains("://") {
            return Err(AdminError::Failed("A backup goes to a file. To fill PostgreSQL, use `admin copy`.".into()));
        }
        if copy.symlink_metadata().is_ok() {
            return Err(AdminError::Failed(format!("{} exists already. Choose a new name.", copy.display())));
        }
        Ok(store::back_up(existing(path)?, copy, progress)?)
    }

    /// Copies a SQLite database that nobody is using into an empty PostgreSQL one, all or nothing. Counts the rooms.
    pub async fn copy(from: &Database, to: &Database, progress: Progress<'_>) -> Result<u64, AdminError> {
        let (Database::File(path), Database::Postgres(address)) = (from, to) else {
            let advice = "A copy must go from a SQLite file to a postgres:// URL. To make a file, use `admin backup`.";
            return Err(AdminError::Failed(advice.into()));
        };
        let (source, target) = (Sqlite::open(existing(path)?)?, Postgres::connect(address).await?);
        let copied = Self::fill(&source, &target, progress).await;
        target.retire().await;
        copied.map_err(|error| AdminError::Failed(format!("{error} Nothing was copied.")))
    }

    /// The copy's transaction.
    async fn fill(source: &Sqlite, target: &Postgres, progress: Progress<'_>) -> Result<u64, AdminError> {
        let in_use =
            || AdminError::Failed("A server is using the SQLite file. Stop it, or its next moves are lost.".into());
        let refused = |cause| AdminError::Failed(format!("The PostgreSQL database cannot be filled: {cause}."));
        let standing = source.standing_alone().await?.ok_or_else(in_use)?;
        let (import, mut copied) = (target.import().await.map_err(refused)?, 0);
        let export = |summary: Summary| async move {
            source.export(summary).await.map_err(|error| match error {
                ReadError::Broken(_) => {
                    AdminError::Failed(format!("Room {} is damaged ({error}). Restore or delete it.", summary.room))
                }
                error => error.into(),
            })
        };
        let mut pages = pin!(rooms(source, progress).and_then(export).try_chunks(Self::AT_ONCE));
        while let Some(page) = pages.try_next().await.map_err(|failed| failed.1)? {
            import.add(&page).await.map_err(refused)?;
            copied += page.len() as u64;
        }
        if source.standing_alone().await? != Some(standing) {
            return Err(in_use());
        }
        import.finish(standing.0).await.map_err(refused).map(|()| copied)
    }

    /// Replays every room, tells `damaged` of each that does not add up, and counts them all.
    pub async fn check(
        &self,
        progress: Progress<'_>,
        mut damaged: impl FnMut(RoomId, &str),
    ) -> Result<u64, AdminError> {
        let examine = |summary: Summary| async move { Ok((summary.room, self.replay(summary).await?.err())) };
        let (mut verdicts, mut checked) = (pin!(rooms(&*self.0, progress).map_ok(examine).try_buffered(8)), 0);
        while let Some((room, fault)) = verdicts.try_next().await? {
            fault.into_iter().for_each(|fault| damaged(room, &fault));
            checked += 1;
        }
        Ok(checked)
    }

    /// Deletes a room, even one that is open or damaged, and describes it. A dry run only describes it.
    pub async fn delete(&self, room: RoomId, is_dry: bool) -> Result<String, AdminError> {
        loop {
            let found = self.0.summaries(room, 1).await?.pop().filter(|summary| summary.room == room);
            let summary = found.ok_or_else(|| AdminError::Failed(format!("This database has no room {room}.")))?;
            let description = match self.replay(summary).await? {
                Ok(Some(room)) => describe(&room),
                _ => "damaged".to_owned(),
            };
            if is_dry || self.remove(summary, true).await? {
                return Ok(description);
            }
        }
    }

    /// Deletes the games that ended over this many days ago and that nobody has open, and tells `pruned` of each.
    pub async fn prune(
        &self,
        days: u32,
        is_dry: bool,
        progress: Progress<'_>,
        mut pruned: impl FnMut(RoomId),
    ) -> Result<(), AdminError> {
        let before = store::days_before(self.0.now(), days);
        let prune = |summary: Summary| async move {
            let is_due = summary.status == Status::Over && summary.active_at < before;
            let is_gone =
                is_due && !self.is_open(summary.room).await? && (is_dry || self.remove(summary, false).await?);
            Ok(is_gone.then_some(summary.room))
        };
        let mut outcomes = pin!(rooms(&*self.0, progress).map_ok(prune).try_buffered(Self::AT_ONCE));
        while let Some(outcome) = outcomes.try_next().await? {
            outcome.into_iter().for_each(&mut pruned);
        }
        Ok(())
    }

    /// Whether anybody is connected to a room.
    async fn is_open(&self, room: RoomId) -> Result<bool, AdminError> {
        Ok(self.0.sightings(room).await?.iter().any(store::Sighting::is_alive))
    }

    /// Deletes a room unless it has changed since its summary, and says whether it did.
    async fn remove(&self, Summary { room, seq, .. }: Summary, even_if_open: bool) -> Result<bool, AdminError> {
        match self.0.delete(Deletion { room, seq, even_if_open }).await {
            Err(WriteError::Conflict) => Ok(false),
            deleted => Ok(deleted.map(|()| true)?),
        }
    }

    /// What a log adds up to, or what is wrong with it. `None` for a room that has just been deleted.
    async fn replay(&self, summary: Summary) -> Result<Result<Option<Room>, String>, AdminError> {
        let rows = match self.0.read(summary.room, 0).await {
            Ok(rows) if rows.is_empty() => return Ok(Ok(None)),
            Err(broken @ ReadError::Broken(_)) => return Ok(Err(broken.to_string())),
            read => read?,
        };
        Ok(match Room::replay(rows.iter().map(|row| row.entries.as_str())) {
            Ok(room) if room.seq() == summary.seq && room.status() != summary.status => {
                Err("its summary disagrees with its log".to_owned())
            }
            replayed => replayed.map(Some).map_err(|damage| damage.to_string()),
        })
    }
}

/// Every room's summary, in order of their IDs.
fn rooms<'a>(store: &'a dyn Store, progress: Progress<'a>) -> impl Stream<Item = Result<Summary, AdminError>> + 'a {
    const PAGE: u32 = 1_000;
    let next_page = move |(from, done, total): (Option<RoomId>, u64, Option<u64>)| async move {
        let Some(from) = from else { return Ok::<_, AdminError>(None) };
        let total = if let Some(total) = total { total } else { store.count().await? };
        progress(done, total.max(done));
        let mut page = store.summaries(from, PAGE + 1).await?;
        let next = page.get(PAGE as usize).map(|summary| summary.room);
        page.truncate(PAGE as usize);
        Ok(Some((stream::iter(page.into_iter().map(Ok)), (next, done + u64::from(PAGE), Some(total)))))
    };
    stream::try_unfold((Some(RoomId::from_bits(0)), 0, None), next_page).try_flatten()
}

/// A room in a few words, by which an operator can tell that it is the right one.
fn describe(room: &Room) -> String {
    let status = match room.status() {
        Status::Waiting => "waiting for a player",
        Status::Playing => "being played",
        _ => "over",
    };
    let moves = room.state(0).moves;
    format!("{}, {moves} move{}, {status}", room.kind().description().title, if moves == 1 { "" } else { "s" })
}

/// Refuses a file that is not there.
fn existing(path: &Path) -> Result<&Path, AdminError> {
    let missing = || format!("There is no database {}. Name one with --database or --data-dir.", path.display());
    if path.is_file() { Ok(path) } else { Err(AdminError::Failed(missing())) }
}
