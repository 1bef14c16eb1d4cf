//! Checks a database: replays every room and tournament, and compares the other tables with what they follow from.

mod index;
mod ratings;
mod tournaments;

use std::pin::pin;

use futures_util::TryStreamExt;
use oddclusters_protocol::{RoomId, TournamentId};

use super::error::AdminError;
use super::players::all_players;
use super::scan::{Progress, Replay, replay, rooms};
use super::{Admin, Totals};
use crate::players::{ListedPlayer, Players};
use crate::store::{Summary, room_id, statement};

/// Something that is not found to be sound, with the cause in words.
pub enum Finding {
    /// A newer version wrote to the room, and only such a version can check it.
    Newer(RoomId, String),
    /// The room's log is broken, or disagrees with the rules or with what is stored beside it.
    Damaged(RoomId, String),
    /// The ratings or the list of games of the player with this name disagree with the other tables.
    DamagedPlayer(String, String),
    /// A newer version wrote to the tournament.
    NewerTournament(TournamentId, String),
    /// The tournament's log is broken, or disagrees with what is stored beside it.
    DamagedTournament(TournamentId, String),
}

impl Admin {
    /// Examines every room, player and tournament, tells `report` of each that is not found to be sound, and counts them all.
    pub async fn check(&self, progress: Progress<'_>, mut report: impl FnMut(Finding)) -> Result<Totals, AdminError> {
        let players = self.players().ok();
        let mut checked = Totals::default();
        let findings = rooms(&*self.store, progress).map_ok(|summary| self.check_room(players.as_ref(), summary));
        let mut findings = pin!(findings.try_buffered(Self::REPLAYS_AT_ONCE));
        while let Some(finding) = findings.try_next().await? {
            checked.rooms += 1;
            if let Some(finding) = finding {
                report(finding);
            }
        }
        let Some(players) = &players else { return Ok(checked) };
        let findings = all_players(&players.accounts).map_ok(|player| self.check_player(players, player));
        let mut findings = pin!(findings.try_buffered(Self::REPLAYS_AT_ONCE));
        while let Some(finding) = findings.try_next().await? {
            checked.players += 1;
            if let Some(finding) = finding {
                report(finding);
            }
        }
        checked.tournaments = self.check_tournaments(report).await?;
        Ok(checked)
    }

    /// Replays a room and, in a format that has players, compares what is stored for them with its log.
    async fn check_room(&self, players: Option<&Players>, summary: Summary) -> Result<Option<Finding>, AdminError> {
        let id = summary.room;
        Ok(match (replay(&*self.store, summary).await?, players) {
            (Replay::Newer(cause), _) => Some(Finding::Newer(id, cause)),
            (Replay::Damaged(cause), _) => Some(Finding::Damaged(id, cause)),
            (Replay::Sound(room, rows), Some(players)) => {
                let fault = self.index_fault(&players.accounts, id, &room, &rows).await?;
                let fault = fault.or(self.pairing_fault(id, &room).await?);
                fault.map(|cause| Finding::Damaged(id, cause.to_owned()))
            }
            (Replay::Sound(..) | Replay::Deleted, _) => None,
        })
    }

    /// Checks a player's ratings, and that every room in their list is stored.
    async fn check_player(&self, players: &Players, player: ListedPlayer) -> Result<Option<Finding>, AdminError> {
        let query = "SELECT room FROM player_games
                     WHERE player = $1 AND NOT EXISTS (SELECT 1 FROM rooms WHERE id = room) LIMIT 1";
        let fault = match self.tables.column(statement!(query, player.id)).await?.pop() {
            Some(room) => Some(format!("their list has room {}, which is not stored", room_id(room))),
            None => ratings::fault(&self.tables, &players.accounts, player.id).await?,
        };
        Ok(fault.map(|cause| Finding::DamagedPlayer(player.name, cause)))
    }
}
