//! Compares a room's snapshot, and its rows of `player_games` and `results`, with what its log gives.

use oddclusters_protocol::{GameSummary, RoomId};

use crate::admin::Admin;
use crate::admin::error::AdminError;
use crate::admin::scan::{replay_by_row, stored_snapshot};
use crate::players::Accounts;
use crate::players::game_index::{self, GameResult, IndexedRoom, PlayerGame};
use crate::room::{Room, Snapshot};
use crate::store::{Row, room_number, statement};

impl Admin {
    /// What disagrees with a room that has been replayed from these rows, if anything does. A room that has had another
    /// row meanwhile is passed, since the tables may then be ahead.
    pub(super) async fn index_fault(
        &self,
        accounts: &Accounts,
        id: RoomId,
        room: &Room,
        rows: &[Row],
    ) -> Result<Option<&'static str>, AdminError> {
        let stored = self.stored_index(id).await?;
        let Some(snapshot) = stored_snapshot(&*self.store, id).await?.filter(|it| it.seq == room.seq()) else {
            return Ok(None);
        };
        let snapshot = snapshot.text.map(|text| serde_json::from_str::<Snapshot>(&text)).transpose();
        if !snapshot.is_ok_and(|snapshot| snapshot == room.snapshot_after(&[])) {
            return Ok(Some("the position in its players' lists disagrees with its log"));
        }
        let expected = if room.has_accounts() { expected_index(id, rows) } else { IndexedRoom::default() };
        if stored.result != expected.result {
            return Ok(Some("its result for ratings disagrees with its log"));
        }
        for game in stored.games.iter().chain(&expected.games) {
            let is_in_both = stored.games.contains(game) && expected.games.contains(game);
            if !is_in_both && !accounts.is_deleted(game.player).await? {
                return Ok(Some("its entry in a player's list disagrees with its log"));
            }
        }
        Ok(None)
    }

    /// What the tables hold of a room. Each summary is written again, so that another version's spelling does not count.
    async fn stored_index(&self, id: RoomId) -> Result<IndexedRoom, AdminError> {
        let select =
            |columns, table| statement!(format!("SELECT {columns} FROM {table} WHERE room = $1"), room_number(id));
        let mut games: Vec<PlayerGame> = self.tables.rows(select(PlayerGame::COLUMNS, "player_games")).await?;
        for game in &mut games {
            let respelt = serde_json::from_str(&game.summary).and_then(|it: GameSummary| serde_json::to_string(&it));
            game.summary = respelt.unwrap_or_default();
        }
        Ok(IndexedRoom { games, result: self.tables.row(select(GameResult::COLUMNS, "results")).await? })
    }
}

/// What the tables must hold of a sound log: the room as it was after the last row that changed its summary.
fn expected_index(id: RoomId, rows: &[Row]) -> IndexedRoom {
    let mut expected = IndexedRoom::default();
    replay_by_row(rows, |room, entries, at| {
        if room.seq() == 1 || room.is_summary_changed_by(entries) {
            expected = game_index::rows(id, room, at);
        }
    });
    expected
}
