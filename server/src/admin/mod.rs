//! An operator's jobs on a database. All but the copy are safe while it is being served.

mod copy;
mod error;
mod scan;

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use futures_util::TryStreamExt;
use oddclusters_protocol::{RoomId, Status};

use self::error::AdminError;
use self::scan::{Progress, Replay, replay, rooms};
use crate::room::Room;
use crate::store::{self, Database, Deletion, Postgres, Store, Summary, WriteError};

/// Why a check could not replay a room, with the cause in words.
pub enum Finding {
    /// A newer version wrote to the room, and only such a version can check it.
    Newer(String),
    /// The room's log is broken, or disagrees with the rules or with its summary.
    Damaged(String),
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

    /// Replays every room, tells `report` of each that is not found to be sound, and counts them all.
    pub async fn check(
        &self,
        progress: Progress<'_>,
        mut report: impl FnMut(RoomId, Finding),
    ) -> Result<u64, AdminError> {
        let examine = |summary: Summary| async move { Ok((summary.room, replay(&*self.0, summary).await?)) };
        let mut replays = pin!(rooms(&*self.0, progress).map_ok(examine).try_buffered(8));
        let mut checked = 0;
        while let Some((room, replay)) = replays.try_next().await? {
            match replay {
                Replay::Newer(cause) => report(room, Finding::Newer(cause)),
                Replay::Damaged(cause) => report(room, Finding::Damaged(cause)),
                Replay::Sound(_) | Replay::Deleted => {}
            }
            checked += 1;
        }
        Ok(checked)
    }

    /// Deletes a room, even one that is open or damaged, and describes it. A dry run only describes it.
    pub async fn delete(&self, room: RoomId, is_dry: bool) -> Result<String, AdminError> {
        loop {
            let found = self.0.summaries(room, 1).await?.pop().filter(|summary| summary.room == room);
            let summary = found.ok_or_else(|| AdminError::Failed(format!("This database has no room {room}.")))?;
            let description = match replay(&*self.0, summary).await? {
                Replay::Sound(room) => describe(&room),
                Replay::Newer(_) => "written by a newer Odd Clusters".to_owned(),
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
            if let Some(room) = outcome {
                pruned(room);
            }
        }
        Ok(())
    }

    /// Whether anybody is connected to a room.
    async fn is_open(&self, room: RoomId) -> Result<bool, AdminError> {
        Ok(self.0.remote_presence(room).await?.iter().any(store::RemotePresence::is_alive))
    }

    /// Deletes a room unless it has changed since its summary, and says whether it did.
    async fn remove(&self, Summary { room, seq, .. }: Summary, even_if_open: bool) -> Result<bool, AdminError> {
        match self.0.delete(Deletion { room, seq, even_if_open }).await {
            Err(WriteError::Conflict) => Ok(false),
            deleted => Ok(deleted.map(|()| true)?),
        }
    }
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
