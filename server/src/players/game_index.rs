//! What follows from a room for its players' lists and ratings: the rows of `player_games` and of `results`.
//!
//! They depend on the room alone, so they can be made again from its log.

use oddclusters_protocol::{GameSummary, Reason, RoomId, Seat, Status};
use serde::Deserialize;

use super::tables::truth;
use crate::room::{Account, PlayerId, Room};
use crate::store::{Statement, room_number, statement};

/// A row of `player_games`, less its room. `store/players.sql` explains the columns.
#[derive(PartialEq, Deserialize)]
pub(crate) struct PlayerGame {
    pub(crate) player: PlayerId,
    stage: u8,
    at: i64,
    changed_at: i64,
    game: String,
    opponent: Option<PlayerId>,
    points: Option<u8>,
    #[serde(deserialize_with = "truth")]
    is_rated: bool,
    #[serde(deserialize_with = "truth")]
    is_slow: bool,
    #[serde(deserialize_with = "truth")]
    is_visible: bool,
    #[serde(deserialize_with = "truth")]
    is_challenger: bool,
    #[serde(deserialize_with = "truth")]
    has_computer: bool,
    pub(crate) summary: String,
}

/// A row of `results`, less the ratings.
#[derive(PartialEq, Deserialize)]
pub(crate) struct GameResult {
    pub(super) room: i64,
    pub(super) game: String,
    pub(super) first: PlayerId,
    pub(super) second: PlayerId,
    /// The first seat's: 0 lost, 1 drawn, 2 won.
    pub(super) points: u8,
    pub(super) ended_at: i64,
}

/// What both tables hold of one room.
#[derive(Default)]
pub(crate) struct IndexedRoom {
    pub(crate) games: Vec<PlayerGame>,
    pub(crate) result: Option<GameResult>,
}

/// The rows that follow from a room, as it is after a row of its log that is made at the time `at`. A room of guests
/// has none.
pub(crate) fn rows(id: RoomId, room: &Room, at: i64) -> IndexedRoom {
    if !room.has_accounts() {
        return IndexedRoom::default();
    }
    let summary = room.summary(id, at);
    let mut players: Vec<_> = room.seated_or_invited().collect();
    players.dedup();
    IndexedRoom {
        games: players.into_iter().map(|player| PlayerGame::new(room, player, summary.clone(), at)).collect(),
        result: GameResult::of(room, &summary),
    }
}

/// The statements that bring both tables up to date with a room's [`rows`].
pub(crate) fn statements(id: RoomId, room: &Room, at: i64) -> Vec<Statement> {
    let IndexedRoom { games, result } = rows(id, room, at);
    if games.is_empty() {
        return Vec::new();
    }
    let mut statements = vec![statement!("DELETE FROM player_games WHERE room = $1", room_number(id))];
    statements.extend(games.iter().map(|game| game.insert(id)));
    statements.extend(result.map(|result| result.insert()));
    statements
}

impl PlayerGame {
    /// The columns, in the order of the fields.
    pub(crate) const COLUMNS: &str = "player, stage, at, changed_at, game, opponent, points,
        is_rated, is_slow, is_visible, is_challenger, has_computer, summary";

    /// A room as one player's list has it.
    fn new(room: &Room, player: &Account, mut summary: GameSummary, at: i64) -> Self {
        let accounts = room.accounts();
        summary.seats = Seat::BOTH.into_iter().filter(|&seat| accounts[seat] == Some(player)).collect();
        let opponent = room.seated_or_invited().find(|&other| other != player);
        let has_begun = !summary.players.contains(&None);
        Self {
            player: player.id,
            stage: match summary.status {
                Status::Over if has_begun => 1,
                Status::Over => 2,
                _ => 0,
            },
            at: summary.ended_at.unwrap_or(summary.created_at),
            changed_at: at,
            opponent: opponent.map(|opponent| opponent.id),
            points: if let [seat] = summary.seats[..] { points(&summary, seat) } else { None },
            is_rated: room.is_rated(),
            is_slow: room.is_slow(),
            is_visible: (room.is_rated() || room.is_public() || room.tournament().is_some()) && has_begun,
            is_challenger: summary.status == Status::Waiting && room.invited().is_some_and(|invited| invited != player),
            has_computer: room.level().is_some(),
            summary: serde_json::to_string(&summary).expect("a summary is valid JSON"),
            game: summary.game,
        }
    }

    /// Adds the room to the player's list, unless that account has been deleted.
    fn insert(&self, room: RoomId) -> Statement {
        let insert = format!(
            "INSERT INTO player_games (room, {}) SELECT $1, id, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14
             FROM players WHERE id = $2 AND standing < 2",
            Self::COLUMNS
        );
        statement!(
            insert,
            room_number(room),
            self.player,
            self.stage,
            self.at,
            self.changed_at,
            self.game,
            self.opponent,
            self.points,
            self.is_rated,
            self.is_slow,
            self.is_visible,
            self.is_challenger,
            self.has_computer,
            self.summary,
        )
    }
}

impl GameResult {
    /// The columns, in the order of the fields.
    pub(crate) const COLUMNS: &str = "room, game, first, second, points, ended_at";

    /// The result of a rated game in which both have moved.
    fn of(room: &Room, summary: &GameSummary) -> Option<Self> {
        let [Some(first), Some(second)] = room.accounts() else { return None };
        Some(Self {
            points: points(summary, Seat::First).filter(|_| room.is_rated() && room.have_both_moved())?,
            room: room_number(summary.room),
            game: summary.game.clone(),
            first: first.id,
            second: second.id,
            ended_at: summary.ended_at?,
        })
    }

    /// Adds the result, for the [`Rater`](super::Rater) to find.
    fn insert(&self) -> Statement {
        let insert =
            format!("INSERT INTO results ({}) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING", Self::COLUMNS);
        statement!(insert, self.room, self.game, self.first, self.second, self.points, self.ended_at)
    }
}

/// What a game gave a seat: 0 if it lost, 1 for a draw and 2 if it won. One that is unfinished or aborted gives none.
fn points(summary: &GameSummary, seat: Seat) -> Option<u8> {
    let result = summary.result.filter(|result| result.reason != Reason::Aborted)?;
    Some(result.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 }))
}
