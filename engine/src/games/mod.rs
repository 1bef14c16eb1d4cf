//! The list of games.

mod odd_clusters;
mod othello_15;
mod othello_8;

use std::str::FromStr;

use oddclusters_protocol::{Description, printable};

use crate::Position;
use crate::guide::Lesson;

/// One of the games that the engine plays.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// The name on the wire, in the store and in saved games. It never changes.
    id: &'static str,
    /// Other names that people may type.
    aliases: &'static [&'static str],
    start: fn() -> Position,
    describe: fn() -> Description,
    lessons: &'static [Lesson],
}

impl Kind {
    /// Every game, the default first.
    pub const ALL: &[Self] = &[odd_clusters::OddClusters::KIND, othello_15::Grid::KIND, Self::CLASSIC];
    /// The game that other programs' files hold.
    pub(crate) const CLASSIC: Self = othello_8::Othello8::KIND;

    /// The name on the wire, in the store and in saved games.
    pub fn id(self) -> &'static str {
        self.id
    }

    /// The position before anybody has moved.
    pub fn start(self) -> Position {
        (self.start)()
    }

    /// The examples that teach the game.
    pub(crate) fn lessons(self) -> &'static [Lesson] {
        self.lessons
    }

    /// What a client needs in order to draw and explain the game.
    pub fn description(self) -> Description {
        let mut description = (self.describe)();
        description.game = self.id.to_owned();
        description
    }
}

impl PartialEq for Kind {
    /// The ID decides.
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl FromStr for Kind {
    type Err = UnknownGame;

    /// Looks only at letters and digits, so that `Odd Clusters` is `odd-clusters`.
    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        /// The characters that count.
        fn essence(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
        }
        let is_named = |kind: &&Self| [kind.id].iter().chain(kind.aliases).any(|name| essence(name).eq(essence(text)));
        Self::ALL.iter().find(is_named).copied().ok_or_else(|| UnknownGame(text.chars().take(40).collect()))
    }
}

/// A name that no game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "No game is called \"{}\". Choose one of {}.",
    printable(.0),
    Kind::ALL.iter().map(|kind| kind.id).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownGame(String);
