//! Rates each stored result exactly once, by Glicko-2 with each result a period of its own.
//!
//! Any node may rate any result. The transaction that changes the ratings also marks their results as rated, and holds
//! only if neither has changed since they were read. So after a crash or a race, a result is rated or it still waits.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::Refusal;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tokio::sync::Mutex;

use super::game_index::GameResult;
use super::ratings::Ratings;
use super::tables::Tables;
use crate::changes::Changes;
use crate::room::PlayerId;
use crate::store::{Statement, statement};

/// The job that turns results into ratings.
pub(crate) struct Rater {
    tables: Tables,
    changes: Arc<Changes>,
    /// Held while this node rates, so that it does not race with itself.
    lock: Mutex<()>,
}

/// Ratings by player and game, each with the number of results in it.
type Standings = HashMap<(PlayerId, String), (Glicko2Rating, u32)>;

impl Rater {
    /// The most results in one transaction.
    const BATCH: usize = 50;

    /// Hears of this node's results through `changes`.
    pub(super) fn new(tables: Tables, changes: Arc<Changes>) -> Self {
        Self { tables, changes, lock: Mutex::default() }
    }

    /// Rates results as this node stores them, for ever. Now and then it looks for those that a dead node has left.
    pub(crate) async fn run(&self) {
        const SWEEP: Duration = Duration::from_secs(5);
        loop {
            if let Err(refusal) = self.catch_up().await {
                tracing::debug!(error = %refusal, "results could not be rated, and will be tried again");
            }
            _ = tokio::time::timeout(SWEEP, self.changes.result_stored.notified()).await;
        }
    }

    /// Rates every result that waits, the oldest first.
    pub(crate) async fn catch_up(&self) -> Result<(), Refusal> {
        let _only_one_here = self.lock.lock().await;
        loop {
            let columns = GameResult::COLUMNS;
            let query =
                format!("SELECT {columns} FROM results WHERE first_after IS NULL ORDER BY ended_at, room LIMIT $1");
            let results: Vec<GameResult> = self.tables.rows(statement!(query, Self::BATCH)).await?;
            if results.is_empty() {
                return Ok(());
            }
            let mut standings = self.standings(&results).await?;
            let statements = results.iter().flat_map(|result| rate(result, &mut standings)).collect();
            if self.tables.write(statements).await? && results.len() < Self::BATCH {
                return Ok(());
            }
        }
    }

    /// The stored ratings of everybody in these results.
    async fn standings(&self, results: &[GameResult]) -> Result<Standings, Refusal> {
        let players: Vec<_> = results.iter().flat_map(|result| [result.first, result.second]).collect();
        let query = "SELECT player, game, rating, deviation, volatility, games FROM ratings WHERE player IN ($1)";
        let entry = |(player, game, rating, deviation, volatility, games)| {
            ((player, game), (Glicko2Rating { rating, deviation, volatility }, games))
        };
        Ok(self.tables.rows(statement!(query, players)).await?.into_iter().map(entry).collect())
    }
}

/// Applies one result to the standings, and gives the statements that store that.
fn rate(result: &GameResult, standings: &mut Standings) -> Vec<Statement> {
    let keys = [result.first, result.second].map(|player| (player, result.game.clone()));
    let before = keys.each_ref().map(|key| standings.get(key).copied().unwrap_or((Ratings::START, 0)));
    let outcome = match result.points {
        0 => Outcomes::LOSS,
        1 => Outcomes::DRAW,
        _ => Outcomes::WIN,
    };
    let after: [Glicko2Rating; 2] = glicko2(&before[0].0, &before[1].0, &outcome, &Glicko2Config::default()).into();
    let whole = |rating: Glicko2Rating| rating.rating.round() as i64;
    let mark_as_rated = statement!(
        "UPDATE results SET first_before = $2, first_after = $3, second_before = $4, second_after = $5
         WHERE room = $1 AND first_after IS NULL",
        result.room,
        whole(before[0].0),
        whole(after[0]),
        whole(before[1].0),
        whole(after[1]),
    );
    let mut statements = vec![mark_as_rated.or_conflict()];
    for (((player, game), (_, earlier_games)), rating) in keys.into_iter().zip(before).zip(after) {
        let games = earlier_games + 1;
        let update =
            "INSERT INTO ratings (player, game, rating, deviation, volatility, games) VALUES ($1, $2, $3, $4, $5, $6)
                      ON CONFLICT (player, game) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6
                      WHERE ratings.games = $6 - 1";
        let remember = "INSERT INTO rating_history (player, game, games, at, rating)
                        SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1 AND standing < 2 ON CONFLICT DO NOTHING";
        statements.push(
            statement!(update, player, game, rating.rating, rating.deviation, rating.volatility, games).or_conflict(),
        );
        statements.push(statement!(remember, player, game, games, result.ended_at, whole(rating)));
        standings.insert((player, game), (rating, games));
    }
    statements
}
