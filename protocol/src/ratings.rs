//! Players' ratings, as anybody may see them. They are Glicko-2, with one for each game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// A player's strength at one game, in whole points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rating {
    /// It starts at 1500.
    pub rating: i32,
    /// How uncertain the rating is. It starts at 350.
    pub deviation: i32,
    /// How many results have counted.
    pub games: u32,
    /// Whether the deviation is still too large for the rating to mean much. People write such a one as `1662?`.
    pub provisional: bool,
}

/// What one result did to one player's rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RatingChange {
    /// The rating before the game.
    pub before: i32,
    /// The rating after it.
    pub after: i32,
}

impl RatingChange {
    /// A change from one rating to another.
    pub const fn new(before: i32, after: i32) -> Self {
        Self { before, after }
    }
}

/// The answer of `GET /api/v1/players/{name}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Profile {
    /// The name, as it was registered.
    pub name: String,
    /// Whether the account is a program's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// When the player signed up, in milliseconds since 1970.
    pub created_at: i64,
    /// A rating for each game's ID, played or not.
    pub ratings: BTreeMap<String, Rating>,
    /// For each game with a rated result: the time and the rating after each of the latest 100, the oldest first.
    pub history: BTreeMap<String, Vec<(i64, i32)>>,
    /// If another player asks: how their games against this one have ended, for the one who asks.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub record: Option<Tally>,
    /// Whether the player who asks has blocked this one.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub blocked: bool,
}

/// A count of results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tally {
    /// The games won.
    pub wins: u32,
    /// The games drawn.
    pub draws: u32,
    /// The games lost.
    pub losses: u32,
}

/// The answer of `GET /api/v1/ladders/{game}`: one page of those who have a rated result, the highest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ladder {
    /// The page.
    pub players: Vec<LadderEntry>,
    /// If there are more: the value of `page` that gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// One line of a ladder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LadderEntry {
    /// The place, from 1.
    pub rank: u32,
    /// The player's name.
    pub name: String,
    /// Whether the account is a program's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// The rating at this game.
    pub rating: Rating,
}
