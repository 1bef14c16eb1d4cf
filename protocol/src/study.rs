//! The requests and answers of the study board, which looks at games and positions without a room.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use crate::{Event, Outcome, Player, Square, State, TimeControl};

/// What a server's study board can do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Study {
    /// Whether the computer values and reviews any line. If the operator has turned that off, it reviews finished rooms only.
    pub evaluates: bool,
}

/// A start and the moves from it. It is the body of most study requests, which are about the position at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Line {
    /// The game's ID.
    pub game: String,
    /// The position before the first move, in any form that the server reads. By default, the game's usual start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The turns that each player gets, where there is a limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turns: Option<NonZeroU32>,
    /// Both players' moves, with no passes.
    #[serde(default)]
    pub moves: Vec<Square>,
}

impl Line {
    /// The usual start of the game with this ID, with no moves.
    pub fn new(game: impl Into<String>) -> Self {
        Self { game: game.into(), ..Self::default() }
    }
}

/// A game as it was recorded: the answer of `POST /api/v1/study/game` and of `GET /api/v1/rooms/{id}/study`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct StudyGame {
    /// Each seat's name, kind and level.
    pub players: [Player; 2],
    /// How the game ended, if it has. A resignation shows only here, and not in the last position.
    pub result: Option<Outcome>,
    /// The time control of a timed game.
    pub clock: Option<TimeControl>,
    /// The names and values of its other tags, such as `Event` and `Date`, in the file's order.
    pub tags: Vec<(String, String)>,
    /// Its moves, and the first page of its positions.
    pub played: LinePage,
}

impl StudyGame {
    /// A game with no result, clock or tags.
    pub const fn new(players: [Player; 2], played: LinePage) -> Self {
        Self { players, result: None, clock: None, tags: Vec::new(), played }
    }
}

/// A line that the rules allow, with one page of its positions: the answer of `POST /api/v1/study/positions`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LinePage {
    /// The whole line, with its `start` as a `Start` tag would have it.
    pub line: Line,
    /// How many moves lead to the first of `positions`.
    pub from: u32,
    /// The positions in order, to the line's end or to the end of the page.
    pub positions: Vec<LinePosition>,
    /// The whole line as a saved game with no names, tags or declared result. `create` takes it, to play from its end.
    pub record: String,
    /// The whole line as text to copy: `f5d6c3` in classic Othello, and otherwise the same as `record`.
    pub transcript: String,
    /// A link that opens the whole line, relative to the server's address. It starts with `study#`.
    pub link: String,
}

impl LinePage {
    /// The most positions on a page.
    pub const MAX_POSITIONS: u32 = 1000;
}

/// One position of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LinePosition {
    /// What the move that led here did. The start has none.
    pub events: Vec<Event>,
    /// The board and the legal squares. It has no players, and is `over` only if the rules allow no further move.
    pub state: State,
    /// The position as text to copy, which a line takes as its `start`.
    pub text: String,
}

impl LinePosition {
    /// Pairs a state with the events that led to it, and with its text.
    pub const fn new(events: Vec<Event>, state: State, text: String) -> Self {
        Self { events, state, text }
    }
}

/// What the computer makes of one position: the answer of `POST /api/v1/study/values`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Values {
    /// How far the first seat is ahead, in pieces of final lead. Below zero, the second seat is ahead.
    pub value: f64,
    /// Whether `value` is that of perfect play, and not an estimate.
    pub exact: bool,
    /// Every legal move, from the mover's best to the worst.
    pub moves: Vec<SquareValue>,
    /// The best play from here, for both sides, with no passes.
    pub best_line: Vec<Square>,
    /// The `effort` to ask for next, for better values. `None` once these are the best that the server has.
    pub next_effort: Option<u8>,
}

/// What one legal move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SquareValue {
    /// The move.
    pub square: Square,
    /// How far the first seat is ahead after it, as in a verdict.
    pub value: f64,
    /// Whether `value` is that of perfect play, and not an estimate.
    pub exact: bool,
}

impl SquareValue {
    /// Pairs a move with the first seat's lead after it.
    pub const fn new(square: Square, value: f64, exact: bool) -> Self {
        Self { square, value, exact }
    }
}
