//! Reads players' lists of games from `player_games`. No room is replayed for them.

use oddclusters_protocol::{Code, GameList, GameSummary, RatingChange, Refusal, RoomId, Status};
use serde_json::json;

use super::game_filter::{GameFilter, PageStart};
use super::tables::{Tables, unreadable};
use crate::changes::Subject;
use crate::room::{Account, PlayerId, Snapshot};
use crate::store::{Statement, room_id, room_number, statement};

/// Who reads a player's list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Audience {
    Owner,
    /// Gets only the rated, public and tournaments' games that have begun, since a room's ID opens it.
    Anybody,
}

/// The table `player_games`.
pub(crate) struct GameLists(pub(super) Tables);

impl GameLists {
    /// How many of a player's newest unfinished games are listed. They must all be read in order to be sorted.
    const MAX_UNFINISHED: usize = 500;

    /// One page of a player's games.
    pub(crate) async fn page(
        &self,
        player: PlayerId,
        audience: Audience,
        filter: &GameFilter,
    ) -> Result<GameList, Refusal> {
        let selection = Selection { player, audience, filter };
        let limit = filter.limit();
        let mut list = GameList::default();
        let mut start = filter.start()?;
        if let PageStart::Unfinished(skipped) = start {
            list.games = self.unfinished(selection).await?.into_iter().skip(skipped).collect();
            if list.games.len() > limit {
                list.games.truncate(limit);
                list.next = Some(PageStart::Unfinished(skipped + limit).to_string());
                return Ok(list);
            }
            start = PageStart::FIRST_FINISHED;
        }
        if let PageStart::Finished(at, room) = start
            && filter.has_finished()
        {
            for game in self.finished(selection, (at, room), limit - list.games.len() + 1).await? {
                if list.games.len() == limit {
                    list.next = Some(start.to_string());
                } else {
                    start = PageStart::Finished(game.ended_at.unwrap_or(at), room_number(game.room));
                    list.games.push(game);
                }
            }
        }
        Ok(list)
    }

    /// The unfinished games as they stand: challenges to the player, then those that await their move, the most urgent
    /// first, and then the others, the newest first.
    async fn unfinished(&self, selection: Selection<'_>) -> Result<Vec<GameSummary>, Refusal> {
        let query = "SELECT summary, snapshot, (SELECT downtime FROM uptime)
                     FROM player_games JOIN rooms ON rooms.id = room WHERE stage = 0";
        let mut games = self.as_they_stand(selection.query(query, Vec::new(), Self::MAX_UNFINISHED)?).await?;
        games.sort_by_key(|game| {
            let urgency = game.time_left_ms.filter(|_| game.awaits_player()).unwrap_or(u64::MAX);
            (!game.is_challenge(), !game.awaits_player(), urgency, game.status == Status::Waiting)
        });
        Ok(games)
    }

    /// The games of some rooms of two players as they stand, in that order, and as neither player's own.
    pub(crate) async fn of_rooms(&self, rooms: &[RoomId]) -> Result<Vec<GameSummary>, Refusal> {
        let numbers: Vec<_> = rooms.iter().map(|&room| room_number(room)).collect();
        // Both players' rows have the same game, so either will do.
        let query = "SELECT min(summary), snapshot, (SELECT downtime FROM uptime)
                     FROM player_games JOIN rooms ON rooms.id = room WHERE room IN ($1) GROUP BY room, snapshot";
        let mut games = self.as_they_stand(statement!(query, numbers).long()).await?;
        games.iter_mut().for_each(|game| game.seats.clear());
        games.sort_by_cached_key(|game| rooms.iter().position(|&room| room == game.room));
        Ok(games)
    }

    /// The games of a query that gives each one's summary, its snapshot and the server's downtime.
    async fn as_they_stand(&self, query: Statement) -> Result<Vec<GameSummary>, Refusal> {
        let game = |(summary, snapshot, downtime): (String, Option<String>, i64)| {
            let mut game = decode(&summary)?;
            if let Some(snapshot) = snapshot {
                decode::<Snapshot>(&snapshot)?.update(&mut game, self.0.now(), downtime);
            }
            Ok(game)
        };
        self.0.rows(query).await?.into_iter().map(game).collect()
    }

    /// The latest games that ended before a time and a room's number.
    async fn finished(
        &self,
        selection: Selection<'_>,
        before: (i64, i64),
        limit: usize,
    ) -> Result<Vec<GameSummary>, Refusal> {
        let query = "SELECT summary, first_before, first_after, second_before, second_after
                     FROM player_games LEFT JOIN results USING (room) WHERE stage = 1 AND (at, room) < ($1, $2)";
        let query = selection.query(query, vec![json!(before.0), json!(before.1)], limit)?;
        let game = |(summary, first_before, first_after, second_before, second_after): (String, _, _, _, _)| {
            let mut game: GameSummary = decode(&summary)?;
            game.rating_changes = rating_changes([first_before, first_after, second_before, second_after]);
            Ok(game)
        };
        self.0.rows(query).await?.into_iter().map(game).collect()
    }

    /// What a room's result did to the ratings, if it has been rated.
    pub(crate) async fn rating_changes(&self, room: RoomId) -> Result<Option<[RatingChange; 2]>, Refusal> {
        let query = "SELECT first_before, first_after, second_before, second_after FROM results WHERE room = $1";
        Ok(self.0.row(statement!(query, room_number(room))).await?.and_then(rating_changes))
    }

    /// Every room in which a player's game has begun, the finished ones first and in the order in which they ended.
    pub(crate) async fn played_rooms(&self, player: PlayerId) -> Result<Vec<RoomId>, Refusal> {
        let query = "SELECT room FROM player_games JOIN rooms ON id = room
                     WHERE player = $1 AND stage < 2 AND status <> 0 ORDER BY stage DESC, at";
        self.rooms(statement!(query, player).long()).await
    }

    /// Every room in which a player waits, is awaited or plays.
    pub(crate) async fn unfinished_rooms(&self, player: PlayerId) -> Result<Vec<RoomId>, Refusal> {
        self.rooms(statement!("SELECT room FROM player_games WHERE player = $1 AND stage = 0", player).long()).await
    }

    /// The open challenges from one player to another.
    pub(crate) async fn challenges(&self, from: PlayerId, to: PlayerId) -> Result<Vec<RoomId>, Refusal> {
        let query = "SELECT room FROM player_games WHERE player = $1 AND opponent = $2 AND points IS NULL AND is_challenger = 1";
        self.rooms(statement!(query, from, to)).await
    }

    /// Refuses a challenge from a player who has too many open ones, in all or to this opponent.
    pub(crate) async fn allow_challenge(&self, from: PlayerId, to: &Account) -> Result<(), Refusal> {
        const MOST: usize = 50;
        const MOST_TO_ONE: usize = 3;
        let query = "SELECT opponent FROM player_games WHERE player = $1 AND stage = 0 AND is_challenger = 1";
        let challenged: Vec<PlayerId> = self.0.column(statement!(query, from)).await?;
        let fault = if challenged.iter().filter(|&&opponent| opponent == to.id).count() >= MOST_TO_ONE {
            format!("{} has {MOST_TO_ONE} open challenges from you. Wait for an answer, or withdraw one.", to.name)
        } else if challenged.len() >= MOST {
            format!("You have {MOST} open challenges, which is the limit. Withdraw one first.")
        } else {
            return Ok(());
        };
        Err(Refusal::new(Code::NotAllowed, fault))
    }

    /// The lists that rooms which another node has changed are in. A move that is not slow changes only a player's boards.
    ///
    /// That news comes within a moment, so a room whose summary is older than a few seconds has had only moves.
    pub(crate) async fn affected_by(&self, rooms: &[RoomId]) -> Result<Vec<Subject>, Refusal> {
        const RECENT_MS: i64 = 5_000;
        let numbers: Vec<_> = rooms.iter().map(|&room| room_number(room)).collect();
        let query = statement!("SELECT player, is_slow, changed_at FROM player_games WHERE room IN ($1)", numbers);
        let mut subjects = Vec::new();
        for (player, is_slow, changed_at) in self.0.rows::<(PlayerId, u8, i64)>(query.long()).await? {
            subjects.push(Subject::Boards(player));
            if is_slow != 0 || self.0.now() - changed_at <= RECENT_MS {
                subjects.push(Subject::Games(player));
            }
        }
        Ok(subjects)
    }

    /// The rooms that a query of one column gives.
    async fn rooms(&self, query: Statement) -> Result<Vec<RoomId>, Refusal> {
        Ok(self.0.column(query).await?.into_iter().map(room_id).collect())
    }
}

/// Some of one player's games.
#[derive(Clone, Copy)]
struct Selection<'a> {
    player: PlayerId,
    audience: Audience,
    filter: &'a GameFilter,
}

impl Selection<'_> {
    /// Completes a query that ends in a `WHERE` clause, so that it gives the newest of these games.
    fn query(self, start: &str, mut parameters: Vec<serde_json::Value>, limit: usize) -> Result<Statement, Refusal> {
        let conditions = self.filter.conditions(&mut parameters)?;
        let visible = if self.audience == Audience::Anybody { " AND is_visible = 1" } else { "" };
        parameters.extend([json!(self.player), json!(limit)]);
        let last = parameters.len();
        let sql = format!(
            "{start}{conditions}{visible} AND player = ${} ORDER BY at DESC, room DESC LIMIT ${last}",
            last - 1
        );
        Ok(Statement::new(sql, parameters).long())
    }
}

/// Reads a column that holds JSON.
fn decode<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    serde_json::from_str(text).map_err(|error| unreadable(&error))
}

/// The four ratings of a row of `results`, which are all null until it has been rated.
fn rating_changes(
    [first_before, first_after, second_before, second_after]: [Option<i32>; 4],
) -> Option<[RatingChange; 2]> {
    Some([RatingChange::new(first_before?, first_after?), RatingChange::new(second_before?, second_after?)])
}
