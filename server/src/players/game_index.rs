//! What follows from a room for its players' lists and ratings: the rows of `player_games` and of `results`.
//!
//! They depend on the room alone, so they can be made again from its log.

use oddclusters_protocol::{GameSummary, Reason, RoomId, Seat, Status};

use crate::room::{Account, Room};
use crate::store::{Statement, room_number, statement};

/// The statements that bring both tables up to date with a room, as it is after a row that is made at the time `at`.
/// A room of guests has none.
pub(crate) fn statements(id: RoomId, room: &Room, at: i64) -> Vec<Statement> {
    if !room.has_accounts() {
        return Vec::new();
    }
    let summary = room.summary(id, at);
    let mut players: Vec<_> = room.accounts().into_iter().chain([room.invited()]).flatten().collect();
    players.dedup();
    let mut statements = vec![statement!("DELETE FROM player_games WHERE room = $1", room_number(id))];
    statements.extend(players.into_iter().map(|player| player_game(room, player, summary.clone(), at)));
    statements.extend(result(room, &summary));
    statements
}

/// Adds a room to one player's list, unless that account has been deleted.
fn player_game(room: &Room, player: &Account, mut summary: GameSummary, at: i64) -> Statement {
    let accounts = room.accounts();
    summary.seats = Seat::BOTH.into_iter().filter(|&seat| accounts[seat] == Some(player)).collect();
    let opponent = accounts.into_iter().chain([room.invited()]).flatten().find(|&other| other != player);
    let own_points = if let [seat] = summary.seats[..] { points(&summary, seat) } else { None };
    let has_begun = !summary.players.contains(&None);
    let stage = match summary.status {
        Status::Over if has_begun => 1,
        Status::Over => 2,
        _ => 0,
    };
    statement!(
        "INSERT INTO player_games (room, player, stage, at, changed_at, game, opponent, points,
             is_rated, is_slow, is_visible, is_challenger, has_computer, summary)
         SELECT $1, id, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14 FROM players WHERE id = $2 AND standing < 2",
        room_number(summary.room),
        player.id,
        stage,
        summary.ended_at.unwrap_or(summary.created_at),
        at,
        summary.game,
        opponent.map(|opponent| opponent.id),
        own_points,
        room.is_rated(),
        room.is_slow(),
        (room.is_rated() || room.is_public()) && has_begun,
        summary.status == Status::Waiting && room.invited().is_some_and(|invited| invited != player),
        room.level().is_some(),
        serde_json::to_string(&summary).expect("a summary is valid JSON"),
    )
}

/// Adds the result of a rated game in which both have moved, for the [`Rater`](super::Rater) to find.
fn result(room: &Room, summary: &GameSummary) -> Option<Statement> {
    let [Some(first), Some(second)] = room.accounts() else { return None };
    let points = points(summary, Seat::First).filter(|_| room.is_rated() && room.have_both_moved())?;
    Some(statement!(
        "INSERT INTO results (room, game, first, second, points, ended_at) VALUES ($1, $2, $3, $4, $5, $6)
         ON CONFLICT DO NOTHING",
        room_number(summary.room),
        summary.game,
        first.id,
        second.id,
        points,
        summary.ended_at,
    ))
}

/// What a game gave a seat: 0 if it lost, 1 for a draw and 2 if it won. One that is unfinished or aborted gives none.
fn points(summary: &GameSummary, seat: Seat) -> Option<u8> {
    let result = summary.result.filter(|result| result.reason != Reason::Aborted)?;
    Some(result.winner.map_or(1, |winner| if winner == seat { 2 } else { 0 }))
}
