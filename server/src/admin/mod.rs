//! An operator's jobs on a database. None migrates it, and all but the copy are safe while it is being served.

mod chat;
mod check;
mod copy;
mod error;
mod games;
mod players;
mod scan;
mod tournaments;

use std::path::Path;
use std::pin::pin;
use std::sync::Arc;

use futures_util::TryStreamExt;
use oddclusters_protocol::{RoomId, Status};

pub use self::chat::ChatEntry;
pub use self::check::Finding;
use self::error::AdminError;
pub use self::games::{GameSelection, StoredGame};
use self::scan::{Progress, Replay, replay, rooms};
use crate::players::{Players, Tables};
use crate::room::Room;
use crate::store::{self, Access, AdminStore, Database, Deletion, Summary, WriteError};

/// How much a job went through.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    /// The rooms.
    pub rooms: u64,
    /// The players, with those who have been deleted.
    pub players: u64,
    /// The tournaments.
    pub tournaments: u64,
}

/// An open database.
pub struct Admin {
    store: Arc<dyn AdminStore>,
    /// Its time stands at the moment of opening. An older format has none of these tables.
    tables: Tables,
    /// Whether a deletion is only described.
    is_dry: bool,
}

impl Admin {
    /// How many rooms are dealt with at once.
    const AT_ONCE: usize = 256;
    /// How many logs are held and replayed at once.
    const REPLAYS_AT_ONCE: usize = 8;

    /// Opens a database that a server has made. If `is_dry`, it is only read, and may be read-only.
    pub async fn open(database: &Database, is_dry: bool) -> Result<Self, AdminError> {
        if let Database::File(path) = database {
            existing(path)?;
        }
        let store = database.open_for_admin(if is_dry { Access::Read } else { Access::Write }).await?;
        let now = store.now().await?;
        Ok(Self { tables: Tables::new(store.clone(), move || now), store, is_dry })
    }

    /// The jobs that concern players, unless the database's format is too old to have any.
    fn players(&self) -> Result<Players, AdminError> {
        if !self.store.has_players() {
            let advice = "This database is in an older format, which has no players. \
                          Back it up, and run `oddclusters serve` on it once to upgrade it.";
            return Err(AdminError::Failed(advice.into()));
        }
        Ok(Players::new(&self.tables, &Arc::default(), Arc::default()))
    }

    /// The summary of a room that the operator has named.
    async fn require_room(&self, room: RoomId) -> Result<Summary, AdminError> {
        let found = scan::summary(&*self.store, room).await?;
        found.ok_or_else(|| AdminError::Failed(format!("This database has no room {room}.")))
    }

    /// Deletes a room, even one that is open or damaged, and describes it. A dry run only describes it.
    pub async fn delete(&self, room: RoomId) -> Result<String, AdminError> {
        loop {
            let summary = self.require_room(room).await?;
            let description = match replay(&*self.store, summary).await? {
                Replay::Sound(room, _) => describe(&room),
                Replay::Newer(_) => "written by a newer Odd Clusters".to_owned(),
                _ => "damaged".to_owned(),
            };
            if self.is_dry {
                return Ok(description);
            }
            if self.remove(summary, true).await? {
                self.void_pairing(room).await?;
                return Ok(description);
            }
        }
    }

    /// Deletes the games that ended over this many days ago and that nobody has open, and tells `pruned` of each.
    /// Their results stay, so no rating changes, and one that still waits is rated later.
    ///
    /// A tournament's games stay until it has been over for as long. It then goes with them, and is counted in the answer.
    pub async fn prune(
        &self,
        days: u32,
        progress: Progress<'_>,
        mut pruned: impl FnMut(RoomId),
    ) -> Result<u64, AdminError> {
        let before = store::days_before(self.tables.now(), days);
        let tournaments = self.prune_tournaments(before).await?;
        let kept = &self.rooms_of_kept_tournaments(before).await?;
        let prune = |summary: Summary| async move {
            let is_due = summary.status == Status::Over && summary.active_at < before && !kept.contains(&summary.room);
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
        Ok(tournaments)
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
