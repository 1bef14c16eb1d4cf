//! Reads ratings: those of some players, and a game's ladder.

use std::collections::HashMap;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Ladder, LadderEntry, Rating, Refusal};
use skillratings::glicko2::Glicko2Rating;

use super::game_filter::bad_page;
use super::names::PlayerName;
use super::tables::Tables;
use crate::store::statement;

/// The table `ratings`.
#[derive(Clone)]
pub(crate) struct Ratings(pub(super) Tables);

/// Some players' ratings, by name and game.
#[derive(Default)]
pub(crate) struct FoundRatings(HashMap<(String, String), Rating>);

impl FoundRatings {
    /// A player's rating at a game, which is the initial one if they have no rated result in it.
    pub(crate) fn get(&self, name: &str, game: &str) -> Rating {
        self.0.get(&(name.to_owned(), game.to_owned())).copied().unwrap_or_else(Ratings::initial)
    }
}

impl Ratings {
    /// Where every rating starts.
    pub(super) const START: Glicko2Rating = Glicko2Rating { rating: 1500.0, deviation: 350.0, volatility: 0.06 };

    /// The rating of a player with no rated result.
    pub(crate) fn initial() -> Rating {
        shown(Self::START.rating, Self::START.deviation, 0)
    }

    /// The ratings of the players with these names.
    pub(crate) async fn by_name<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<FoundRatings, Refusal> {
        let folded: Vec<_> =
            names.into_iter().filter_map(|name| Some(name.parse::<PlayerName>().ok()?.folded())).collect();
        if folded.is_empty() {
            return Ok(FoundRatings::default());
        }
        let query =
            "SELECT name, game, rating, deviation, games FROM players JOIN ratings ON player = id WHERE folded IN ($1)";
        let rows = self.0.rows(statement!(query, folded)).await?;
        let entry = |(name, game, rating, deviation, games)| ((name, game), shown(rating, deviation, games));
        Ok(FoundRatings(rows.into_iter().map(entry).collect()))
    }

    /// One page of a game's ladder, without those who are banned or deleted. `page` is the `next` of the one before.
    pub(crate) async fn ladder(&self, kind: Kind, page: Option<&str>) -> Result<Ladder, Refusal> {
        const PAGE: usize = 50;
        let (rank, below, player) = match page {
            Some(page) => parse_page(page).ok_or_else(bad_page)?,
            None => (0, f64::MAX, 0),
        };
        let query = "SELECT player, name, is_bot, rating, deviation, games FROM ratings JOIN players ON id = player
                     WHERE game = $1 AND (rating, player) < ($2, $3) AND standing = 0
                     ORDER BY rating DESC, player DESC LIMIT $4";
        let rows: Vec<(i64, String, u8, f64, f64, u32)> =
            self.0.rows(statement!(query, kind.id(), below, player, PAGE + 1)).await?;
        let mut ladder = Ladder::default();
        if let Some([(player, _, _, rating, ..), _]) = rows.get(PAGE - 1..) {
            ladder.next = Some(format!("{}_{rating}_{player}", rank.saturating_add(PAGE as u32)));
        }
        for (place, (_, name, is_bot, rating, deviation, games)) in (1..).zip(rows.into_iter().take(PAGE)) {
            let mut entry = LadderEntry::default();
            entry.rank = rank.saturating_add(place);
            entry.name = name;
            entry.bot = is_bot != 0;
            entry.rating = shown(rating, deviation, games);
            ladder.players.push(entry);
        }
        Ok(ladder)
    }
}

/// The rank, the rating and the number of the last player on a ladder's previous page.
fn parse_page(page: &str) -> Option<(u32, f64, i64)> {
    let [rank, rating, player] = page.split('_').collect::<Vec<_>>().try_into().ok()?;
    Some((rank.parse().ok()?, rating.parse().ok().filter(|rating: &f64| rating.is_finite())?, player.parse().ok()?))
}

/// A rating in whole points. It is provisional until its deviation has come down to 110, which takes about a dozen games.
fn shown(rating: f64, deviation: f64, games: u32) -> Rating {
    const SETTLED_DEVIATION: f64 = 110.0;
    let mut shown = Rating::default();
    shown.rating = rating.round() as i32;
    shown.deviation = deviation.round() as i32;
    shown.games = games;
    shown.provisional = deviation > SETTLED_DEVIATION;
    shown
}
