//! Compares each tournament's log with its summary and its rooms' rows, and each of those rooms with its row.

use std::collections::HashMap;

use oddclusters_protocol::{Code, RoomId, TournamentId, TournamentSummary};

use super::Finding;
use crate::admin::Admin;
use crate::admin::error::AdminError;
use crate::room::{PlayedResult, ReplayError, Room};
use crate::store::{room_id, room_number, statement};
use crate::tournament::{Board, Tournament};
use crate::tournaments::log;

impl Admin {
    /// Examines every tournament, tells `report` of each that is not found to be sound, and counts them all.
    pub(super) async fn check_tournaments(&self, mut report: impl FnMut(Finding)) -> Result<u64, AdminError> {
        let numbers: Vec<i64> = self.tables.column(statement!("SELECT id FROM tournaments ORDER BY id")).await?;
        for id in numbers.iter().copied().map(log::tournament_id) {
            self.check_tournament(id).await?.into_iter().for_each(&mut report);
        }
        Ok(numbers.len() as u64)
    }

    /// Replays one tournament. If a server changes or deletes it meanwhile, it is passed.
    async fn check_tournament(&self, id: TournamentId) -> Result<Option<Finding>, AdminError> {
        let head = || statement!("SELECT seq, due_at, summary FROM tournaments WHERE id = $1", log::number(id));
        let before: Option<(u64, Option<i64>, String)> = self.tables.row(head()).await?;
        let rows = match log::read(&self.tables, id, 0).await {
            Err(refusal) if refusal.code == Code::UnknownTournament => return Ok(None),
            rows => rows?,
        };
        let tournament = match log::replay(id, None, &rows) {
            Ok(tournament) => tournament,
            Err(newer @ ReplayError::Newer(_)) => return Ok(Some(Finding::NewerTournament(id, newer.to_string()))),
            Err(damage) => return Ok(Some(Finding::DamagedTournament(id, damage.to_string()))),
        };
        let are_games_sound = self.are_games_sound(&tournament).await?;
        let Some((seq, due_at, summary)) =
            self.tables.row(head()).await?.filter(|after| Some(after) == before.as_ref())
        else {
            return Ok(None);
        };
        let summary: Option<TournamentSummary> = serde_json::from_str(&summary).ok();
        let fault = if (seq, due_at, summary) != (tournament.seq(), tournament.due_at(), Some(tournament.summary())) {
            "its summary disagrees with its log"
        } else if !are_games_sound {
            "its games disagree with its log"
        } else {
            return Ok(None);
        };
        Ok(Some(Finding::DamagedTournament(id, fault.to_owned())))
    }

    /// Whether `tournament_games` has exactly a tournament's rooms, and has marked exactly the results that its log counts.
    async fn are_games_sound(&self, tournament: &Tournament) -> Result<bool, AdminError> {
        let query = "SELECT room, round, board, result, is_counted FROM tournament_games WHERE tournament = $1";
        let row = |(room, round, number, result, is_counted): (i64, u32, u32, Option<String>, u8)| {
            (room_id(room), (Board { round, number }, decode(result).filter(|_| is_counted != 0)))
        };
        let rows = self.tables.rows(statement!(query, log::number(tournament.id()))).await?;
        let stored: HashMap<_, _> = rows.into_iter().map(row).collect();
        Ok(stored == tournament.rooms().map(|(board, room, played)| (room, (board, played))).collect())
    }

    /// What disagrees between a tournament's room and its row in `tournament_games`, if anything does. A room that has had
    /// another row meanwhile is passed, and so is one whose tournament has been deleted.
    pub(super) async fn pairing_fault(&self, id: RoomId, room: &Room) -> Result<Option<&'static str>, AdminError> {
        let Some(tournament) = room.tournament() else { return Ok(None) };
        let query = "SELECT tournament, result FROM tournaments LEFT JOIN tournament_games ON room = $2
                     WHERE id = $1 AND EXISTS (SELECT 1 FROM rooms WHERE rooms.id = $2 AND rooms.seq = $3)";
        let number = log::number(tournament);
        let row: Option<(Option<i64>, Option<String>)> =
            self.tables.row(statement!(query, number, room_number(id), room.seq())).await?;
        Ok(row.and_then(|(owner, result)| {
            if owner == Some(number) {
                (decode(result) != room.played_result())
                    .then_some("its result in its tournament disagrees with its log")
            } else {
                Some("its tournament has no such game")
            }
        }))
    }
}

/// A result as `tournament_games` holds it, unless there is none or it cannot be read.
fn decode(result: Option<String>) -> Option<PlayedResult> {
    serde_json::from_str(&result?).ok()
}
