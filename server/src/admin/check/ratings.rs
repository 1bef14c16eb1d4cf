//! Compares a player's ratings with their rated results and with their history.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::admin::error::AdminError;
use crate::players::{Accounts, Ratings, Tables};
use crate::room::PlayerId;
use crate::store::statement;

/// The table that a row of the query in [`fault`] comes from.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    Rating,
    History,
    Result,
}

/// What one result did to a rating, in whole points.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Change {
    at: i64,
    before: i64,
    after: i64,
}

/// All that is stored of one player's rating at one game.
#[derive(Default)]
struct StoredRating {
    /// The number of results in it, and its value.
    rating: Option<(usize, i64)>,
    /// The time and the value, by the number of results up to then.
    history: BTreeMap<usize, (i64, i64)>,
    results: Vec<Change>,
}

/// What is wrong with a player's ratings, if anything is. One statement reads all three tables, so a result that is
/// rated meanwhile is in all of them or in none.
pub(super) async fn fault(
    tables: &Tables,
    accounts: &Accounts,
    player: PlayerId,
) -> Result<Option<String>, AdminError> {
    let query = "
        SELECT 'rating', game, games, 0, 0, rating FROM ratings WHERE player = $1
        UNION ALL SELECT 'history', game, games, at, 0, rating FROM rating_history WHERE player = $1
        UNION ALL SELECT 'result', game, 0, ended_at, coalesce(first_before, 0), first_after
            FROM results WHERE first = $1 AND first_after IS NOT NULL
        UNION ALL SELECT 'result', game, 0, ended_at, coalesce(second_before, 0), coalesce(second_after, 0)
            FROM results WHERE second = $1 AND first_after IS NOT NULL";
    let rows: Vec<(Source, String, usize, i64, i64, f64)> = tables.rows(statement!(query, player)).await?;
    let mut ratings = BTreeMap::<String, StoredRating>::new();
    for (source, game, games, at, before, value) in rows {
        let stored = ratings.entry(game).or_default();
        let after = value.round() as i64;
        match source {
            Source::Rating => stored.rating = Some((games, after)),
            Source::History => _ = stored.history.insert(games, (at, after)),
            Source::Result => stored.results.push(Change { at, before, after }),
        }
    }
    for (game, mut stored) in ratings {
        if !stored.follows_from_results() {
            return Ok(Some(format!("their rating at {game} disagrees with their rated results")));
        }
        // Deleting an account deletes its history.
        if !stored.has_matching_history() && !accounts.is_deleted(player).await? {
            return Ok(Some(format!("the history of their rating at {game} disagrees with their rated results")));
        }
    }
    Ok(None)
}

impl StoredRating {
    /// Whether the rating has counted each result once, and has moved by the sum of their changes.
    fn follows_from_results(&self) -> bool {
        let gained: i64 = self.results.iter().map(|change| change.after - change.before).sum();
        self.rating == Some((self.results.len(), i64::from(Ratings::initial().rating) + gained))
    }

    /// Whether the history's steps, from the initial rating on, are exactly the results' changes.
    fn has_matching_history(&mut self) -> bool {
        let mut before = Ratings::initial().rating.into();
        let mut steps = Vec::new();
        for &(at, after) in self.history.values() {
            steps.push(Change { at, before, after });
            before = after;
        }
        steps.sort_unstable();
        self.results.sort_unstable();
        steps == self.results && self.history.keys().copied().eq(1..=steps.len())
    }
}
