//! An operator's jobs on tournaments: listing, deleting and pruning them.

use std::collections::HashSet;

use oddclusters_protocol::{RoomId, TournamentId, TournamentSummary};

use super::Admin;
use super::error::AdminError;
use crate::room::PlayedResult;
use crate::rooms::append;
use crate::store::{room_id, statement};
use crate::tournaments::{TournamentLists, log};

impl Admin {
    /// Every tournament, the oldest first.
    pub async fn list_tournaments(&self) -> Result<Vec<TournamentSummary>, AdminError> {
        self.players()?;
        Ok(TournamentLists(self.tables.clone()).all().await?)
    }

    /// Deletes a tournament, even one that is running or damaged, and returns its name if that can be read. Its games stay,
    /// in their players' lists. A dry run only finds it.
    pub async fn delete_tournament(&self, id: TournamentId) -> Result<Option<String>, AdminError> {
        self.players()?;
        let query = statement!("SELECT summary FROM tournaments WHERE id = $1", log::number(id));
        let summary: Option<String> = self.tables.column(query).await?.pop();
        let summary = summary.ok_or_else(|| AdminError::Failed(format!("This database has no tournament {id}.")))?;
        if !self.is_dry {
            self.tables.write(log::delete(id)).await?;
        }
        Ok(serde_json::from_str(&summary).ok().map(|summary: TournamentSummary| summary.name))
    }

    /// If a deleted room held a tournament's unfinished game, gives that the result 0-0, so that the round can end.
    pub(super) async fn void_pairing(&self, room: RoomId) -> Result<(), AdminError> {
        if self.store.has_players() {
            let result = PlayedResult { halves: Some([0, 0]), ..PlayedResult::default() };
            self.tables.write(vec![append::report_to_tournament(room, result)]).await?;
        }
        Ok(())
    }

    /// Deletes the tournaments that are over, and last changed before this time, and counts them. A dry run only counts.
    pub(super) async fn prune_tournaments(&self, before: i64) -> Result<u64, AdminError> {
        if !self.store.has_players() {
            return Ok(0);
        }
        let query = "SELECT id FROM tournaments WHERE is_over = 1 AND changed_at < $1 AND due_at IS NULL";
        let old: Vec<i64> = self.tables.column(statement!(query, before)).await?;
        for &id in old.iter().filter(|_| !self.is_dry) {
            self.tables.write(log::delete(log::tournament_id(id))).await?;
        }
        Ok(old.len() as u64)
    }

    /// The rooms of the tournaments that [pruning](Self::prune_tournaments) leaves.
    pub(super) async fn rooms_of_kept_tournaments(&self, before: i64) -> Result<HashSet<RoomId>, AdminError> {
        if !self.store.has_players() {
            return Ok(HashSet::new());
        }
        let query = "SELECT room FROM tournament_games JOIN tournaments ON id = tournament
                     WHERE is_over = 0 OR changed_at >= $1 OR due_at IS NOT NULL";
        Ok(self.tables.column(statement!(query, before)).await?.into_iter().map(room_id).collect())
    }
}
