//! How to draw a game and explain it, so that clients need not know any.

use serde::{Deserialize, Serialize};

use crate::{Grid, Seat, Square};

/// A game's board, pieces and rules in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Description {
    /// The ID that `create` takes.
    pub game: String,
    /// The name that people see.
    pub title: String,
    /// Where the pieces stand.
    pub layout: Layout,
    /// One label for each row, from the top.
    pub rows: Vec<String>,
    /// One label for each column, from the left.
    pub columns: Vec<String>,
    /// Each seat's piece.
    pub pieces: [Piece; 2],
    /// The goal and the main rule in one line, for a first board. The first release has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<String>,
    /// The rules, a sentence or two each.
    pub rules: Vec<String>,
    /// A note to show when choosing who opens, in a game where the first seat does not make the first choice.
    pub opening: Option<String>,
    /// For a game that need not end by itself: the move from which to remind players that they may agree to end.
    pub agree_after: Option<u32>,
    /// For a game that need not end by itself: the turn limit to suggest for a match.
    pub match_turns: Option<u32>,
    /// Whether one seat's pieces that lie side to side are drawn as one shape.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub joined: bool,
    /// Whether `create` takes `random_opening` for this game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub random_opening: bool,
    /// The rules in pictures. A welcome leaves them out.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagrams: Vec<Diagram>,
}

impl Description {
    /// Whether columns have letters, so that a square reads `d3` rather than `6,7`.
    pub fn is_lettered(&self) -> bool {
        self.columns.first().is_some_and(|label| label.starts_with(char::is_alphabetic))
    }

    /// A square as the labels name it, or `None` off the board.
    pub fn name(&self, square: Square) -> Option<String> {
        let row = self.rows.get(usize::from(square.row))?;
        let column = self.columns.get(usize::from(square.column))?;
        Some(if self.is_lettered() { format!("{column}{row}") } else { format!("{row},{column}") })
    }
}

/// One move on a small part of a board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Diagram {
    /// What the move shows.
    pub caption: String,
    /// The pieces before it.
    pub before: Grid,
    /// The mover.
    pub seat: Seat,
    /// Where the piece goes, within the part that is shown.
    pub square: Square,
    /// The pieces after it.
    pub after: Grid,
}

impl Diagram {
    /// A diagram of `seat` playing `square`, which turns `before` into `after`.
    pub fn new(caption: impl Into<String>, before: Grid, seat: Seat, square: Square, after: Grid) -> Self {
        Self { caption: caption.into(), before, seat, square, after }
    }
}

/// Where pieces stand on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layout {
    /// Inside the cells.
    #[default]
    Squares,
    /// Where the lines cross.
    Intersections,
    /// A layout from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// How one seat's pieces look. Clients also give the two seats different shapes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piece {
    /// The colour as a word, such as `red`.
    pub colour: String,
    /// The colour as red, green and blue.
    pub rgb: [u8; 3],
}

impl Piece {
    /// A piece of this colour, given both as a word and as red, green and blue.
    pub fn new(colour: impl Into<String>, rgb: [u8; 3]) -> Self {
        Self { colour: colour.into(), rgb }
    }
}
