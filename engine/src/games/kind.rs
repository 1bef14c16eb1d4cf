//! The list of games, and finding one by its name.

use std::str::FromStr;

use oddclusters_protocol::{Code, Description, Refusal, Seat, printable};

use super::{odd_clusters, othello_8, othello_15};
use crate::bitboard::Squares;
use crate::rules::{Definition, Forbidden, Position};

/// One of the games that the engine plays.
#[derive(Clone, Copy, Debug)]
pub struct Kind(&'static Definition);

impl Kind {
    /// Every game, the default first.
    pub const ALL: &[Self] = &[Self(&odd_clusters::definition()), Self(&othello_15::definition()), Self::CLASSIC];
    /// Classic Othello, the game that other programs' files hold.
    pub(crate) const CLASSIC: Self = Self(&othello_8::definition());

    /// The name on the wire, in the store and in saved games.
    pub fn id(self) -> &'static str {
        self.0.id
    }

    /// The position before anybody has moved.
    pub fn start(self) -> Position {
        (self.0.start)()
    }

    /// The position that has each seat's pieces with this seat to move, unless the rules forbid it.
    pub(crate) fn set_up(self, pieces: [Squares; 2], mover: Seat) -> Result<Position, Forbidden> {
        (self.0.set_up)(pieces, mover)
    }

    /// What a client needs in order to draw and explain the game, without the diagrams.
    pub fn description(self) -> Description {
        let mut description = (self.0.describe)();
        description.game = self.id().to_owned();
        description
    }

    /// The [`description`](Self::description) with the diagrams that teach the rules.
    pub fn guide(self) -> Description {
        let mut description = self.description();
        description.diagrams = self.0.examples.iter().map(|example| example.diagram(self.start())).collect();
        description
    }

    /// Whether a text is this game's ID or one of its aliases, ignoring case, spaces and punctuation.
    fn is_named(self, text: &str) -> bool {
        let is_same = |name: &str| letters_and_digits(name).eq(letters_and_digits(text));
        is_same(self.id()) || self.0.aliases.iter().any(|alias| is_same(alias))
    }
}

impl PartialEq for Kind {
    /// Two kinds are equal if their IDs are.
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl FromStr for Kind {
    type Err = UnknownGame;

    /// Finds a game by name. Only letters and digits count, so that `Odd Clusters` is `odd-clusters`.
    fn from_str(text: &str) -> Result<Self, UnknownGame> {
        let found = Self::ALL.iter().copied().find(|kind| kind.is_named(text));
        found.ok_or_else(|| UnknownGame(text.chars().take(40).collect()))
    }
}

/// The letters and digits of a name, in lower case.
fn letters_and_digits(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase())
}

/// A name that no game has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "No game is called \"{}\". Choose one of {}.",
    printable(.0),
    Kind::ALL.iter().map(|kind| kind.id()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownGame(String);

impl From<UnknownGame> for Refusal {
    /// Refuses the request that named the game.
    fn from(unknown: UnknownGame) -> Self {
        Self::new(Code::BadMessage, unknown.to_string())
    }
}
