//! An operator's jobs on a database. None migrates it, and all but the copy are safe while it is being served.

mod copy;
mod error;
mod scan;

use std::path::Path;
use std::pin::pin;

use futures_util::TryStreamExt;
use oddclusters_protocol::{RoomId, Status};

use self::error::AdminError;
use self::scan::{Progress, Replay, replay, rooms};
use crate::room::Room;
use crate::store::{self, Access, AdminStore, Database, Deletion, Summary, WriteError};

/// Why a check could not replay a room, with the cause in words.
pub enum Finding {
    /// A newer version wrote to the room, and only such a version can check it.
    Newer(String),
    /// The room's log is broken, or disagrees with the rules or with its summary.
    Damaged(String),
}

/// An open database.
pub struct Admin {
    store: Box<dyn AdminStore>,
    /// Whether a deletion is only described.
    is_dry: bool,
}

impl Admin {
    /// How many rooms are dealt with at once.
    const AT_ONCE: usize = 256;

    /// Opens a database that a server has made. For a dry run or a check it is only read, and may be read-only.
    pub async fn open(database: &Database, is_dry: bool) -> Result<Self, AdminError> {
        if let Database::File(path) = database {
            existing(path)?;
        }
        let store = database.open_for_admin(if is_dry { Access::Read } else { Access::Delete }).await?;
        Ok(Self { store, is_dry })
    }

    /// Replays every room, tells `report` of each that is not found to be sound, and counts them all.
    pub async fn check(
        &self,
        progress: Progress<'_>,
        mut report: impl FnMut(RoomId, Finding),
    ) -> Result<u64, AdminError> {
        let examine = |summary: Summary| async move { Ok((summary.room, replay(&*self.store, summary).await?)) };
        let mut replays = pin!(rooms(&*self.store, progress).map_ok(examine).try_buffered(8));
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
    pub async fn delete(&self, room: RoomId) -> Result<String, AdminError> {
        loop {
            let found = self.store.summaries(room, 1).await?.pop().filter(|summary| summary.room == room);
            let summary = found.ok_or_else(|| AdminError::Failed(format!("This database has no room {room}.")))?;
            let description = match replay(&*self.store, summary).await? {
                Replay::Sound(room) => describe(&room),
                Replay::Newer(_) => "written by a newer Odd Clusters".to_owned(),
                _ => "damaged".to_owned(),
            };
            if self.is_dry || self.remove(summary, true).await? {
                return Ok(description);
            }
        }
    }

    /// Deletes the games that ended over this many days ago and that nobody has open, and tells `pruned` of each.
    pub async fn prune(
        &self,
        days: u32,
        progress: Progress<'_>,
        mut pruned: impl FnMut(RoomId),
    ) -> Result<(), AdminError> {
        let before = store::days_before(self.store.now().await?, days);
        let prune = |summary: Summary| async move {
            let is_due = summary.status == Status::Over && summary.active_at < before;
            let is_gone = is_due
                && !self.store.is_open(summary.room).await?
                && (self.is_dry || self.remove(summary, false).await?);
            Ok(is_gone.then_some(summary.room))
        };
        let mut outcomes = pin!(rooms(&*self.store, progress).map_ok(prune).try_buffered(Self::AT_ONCE));
        while let Some(outcome) = outcomes.try_next().await? {
            if let Some(room) = outcome {
                pruned(room);
            }
        }
        Ok(())
    }

    /// Deletes a room unless it has changed since its summary, and says whether it did.
    async fn remove(&self, Summary { room, seq, .. }: Summary, even_if_open: bool) -> Result<bool, AdminError> {
        match self.store.delete(Deletion { room, seq, even_if_open }).await {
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
