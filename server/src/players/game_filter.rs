//! Which of a player's games somebody asks for, and which page of them.

use std::fmt;
use std::str::FromStr;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Refusal};
use serde::Deserialize;
use serde_json::{Value, json};

use super::names::PlayerName;

/// The query of a list's route. The default is the first page of every game.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct GameFilter {
    status: Option<Progress>,
    game: Option<String>,
    result: Option<Points>,
    rated: Option<bool>,
    against: Option<Against>,
    opponent: Option<String>,
    page: Option<String>,
    limit: Option<usize>,
}

/// Whether a game has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Progress {
    Unfinished,
    Finished,
}

/// How a game ended for the player, numbered as the column `points` is.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Points {
    Lost,
    Drawn,
    Won,
}

/// The kind of opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Against {
    Computer,
    Human,
}

/// Where a page starts. The unfinished games come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PageStart {
    /// After this many unfinished games. Their order changes with every move, so they are only counted.
    Unfinished(usize),
    /// With the latest game that ended before this time, or at this time in a room with a lower number.
    Finished(i64, i64),
}

impl GameFilter {
    /// The most games on a page.
    const MAX_LIMIT: usize = 100;

    /// The largest first page of the unfinished games.
    pub(crate) fn unfinished() -> Self {
        Self { status: Some(Progress::Unfinished), limit: Some(Self::MAX_LIMIT), ..Self::default() }
    }

    /// How many games the page may have.
    pub(super) fn limit(&self) -> usize {
        self.limit.unwrap_or(30).clamp(1, Self::MAX_LIMIT)
    }

    /// Where the page starts.
    pub(super) fn start(&self) -> Result<PageStart, Refusal> {
        match &self.page {
            Some(page) => page.parse(),
            None if self.status == Some(Progress::Finished) => Ok(PageStart::FIRST_FINISHED),
            None => Ok(PageStart::Unfinished(0)),
        }
    }

    /// Whether finished games follow the unfinished ones.
    pub(super) fn has_finished(&self) -> bool {
        self.status != Some(Progress::Unfinished)
    }

    /// The tests on a row of `player_games`, each after an `AND`. Their values are added to `parameters`.
    pub(super) fn conditions(&self, parameters: &mut Vec<Value>) -> Result<String, Refusal> {
        let kind = self.game.as_deref().map(str::parse::<Kind>).transpose()?;
        // What is no name matches nobody.
        let opponent =
            self.opponent.as_ref().map(|typed| typed.parse::<PlayerName>().map(|it| it.folded()).unwrap_or_default());
        let tests = [
            ("player_games.game = ?", kind.map(|kind| json!(kind.id()))),
            ("player_games.points = ?", self.result.map(|points| json!(points as u8))),
            ("is_rated = ?", self.rated.map(Value::from)),
            ("has_computer = ?", self.against.map(|against| json!(against == Against::Computer))),
            ("opponent = (SELECT id FROM players WHERE folded = ?)", opponent.map(Value::from)),
        ];
        let mut conditions = String::new();
        for (test, value) in tests {
            if let Some(value) = value {
                parameters.push(value);
                conditions += &format!(" AND {}", test.replace('?', &format!("${}", parameters.len())));
            }
        }
        Ok(conditions)
    }
}

impl PageStart {
    /// The start of the finished games.
    pub(super) const FIRST_FINISHED: Self = Self::Finished(i64::MAX, 0);
}

impl FromStr for PageStart {
    type Err = Refusal;

    /// Reads what an earlier page gave as `next`.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let start = match text.split_once('-') {
            Some((at, room)) => at.parse().and_then(|at| Ok(Self::Finished(at, room.parse()?))),
            None => text.parse().map(Self::Unfinished),
        };
        start.map_err(|_| bad_page())
    }
}

impl fmt::Display for PageStart {
    /// Writes the value of `next`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unfinished(skipped) => write!(f, "{skipped}"),
            Self::Finished(at, room) => write!(f, "{at}-{room}"),
        }
    }
}

/// The refusal for a `page` that no list gave.
pub(super) fn bad_page() -> Refusal {
    Refusal::new(Code::BadMessage, "There is no such page. Give `page` the `next` of the page before.")
}
