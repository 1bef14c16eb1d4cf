//! The cursor, and the square that is being typed. Typing moves the cursor, so what Enter will play is in view.

use crossterm::event::KeyCode;
use oddclusters_protocol::{Description, Square};

use crate::text::{SquareError, SquareInput, squares};

/// The square that the player is choosing, with the cursor or by typing its name.
#[derive(Clone, Debug)]
pub(crate) struct SquarePicker {
    pub(crate) cursor: Square,
    pub(crate) typed: String,
    /// The last key, if it was one of `hjkl` and also a column's letter. A digit after it makes it that column.
    maybe_column: Option<char>,
}

impl SquarePicker {
    /// Starts in the middle of the board.
    pub(crate) fn new(game: &Description) -> Self {
        let middle = |count: usize| (count.saturating_sub(1) / 2) as u8;
        Self {
            cursor: Square::new(middle(game.rows.len()), middle(game.columns.len())),
            typed: String::new(),
            maybe_column: None,
        }
    }

    /// Puts the cursor on a square, and forgets what was typed.
    pub(crate) fn point(&mut self, square: Square) {
        *self = Self { cursor: square, typed: String::new(), maybe_column: None };
    }

    /// Moves the cursor, as far as the edge.
    fn shift(&mut self, down: i8, right: i8, game: &Description) {
        let step = |at: u8, by, count: usize| {
            Some(at.saturating_add_signed(by)).filter(|&to| usize::from(to) < count).unwrap_or(at)
        };
        let Square { row, column } = self.cursor;
        self.point(Square::new(step(row, down, game.rows.len()), step(column, right, game.columns.len())));
    }

    /// Moves the cursor as an arrow key points.
    pub(crate) fn follow_arrow(&mut self, arrow: KeyCode, game: &Description) {
        let pairs = [(KeyCode::Down, KeyCode::Up), (KeyCode::Right, KeyCode::Left)];
        let [down, right] = pairs.map(|(on, back)| i8::from(arrow == on) - i8::from(arrow == back));
        self.shift(down, right, game);
    }

    /// Handles a character that moves the cursor or is part of a square's name. Returns whether it was one.
    pub(crate) fn press(&mut self, key: char, game: &Description) -> bool {
        let is_column = game.is_lettered() && game.columns.iter().any(|label| label.starts_with(key));
        let has_lone_row = matches!(self.parsed(game), Ok(SquareInput::Row(_)));
        let is_whole =
            game.is_lettered() && !self.typed.is_empty() && !has_lone_row && self.typed.contains(char::is_numeric);
        let is_square = matches!(self.parsed(game), Ok(SquareInput::Square(_)));
        let is_longer_square = || squares::parse(&format!("{}{key}", self.typed), game).is_ok();
        match key {
            'h' | 'j' | 'k' | 'l' if !(is_column && has_lone_row) => {
                let [down, right] =
                    [('j', 'k'), ('l', 'h')].map(|(on, back)| i8::from(key == on) - i8::from(key == back));
                self.shift(down, right, game);
                self.maybe_column = is_column.then_some(key);
            }
            '0'..='9' if let Some(column) = self.maybe_column => self.retype(format!("{column}{key}"), game),
            '0'..='9' if is_whole && !is_longer_square() => self.retype(key.into(), game),
            '0'..='9' => self.retype(format!("{}{key}", self.typed), game),
            ',' | ' ' | '.' if has_lone_row => self.retype(format!("{},", self.typed.trim_end_matches(',')), game),
            _ if is_column => self.retype(format!("{}{key}", if has_lone_row { &self.typed } else { "" }), game),
            _ => return key == ' ' && !self.typed.is_empty() && !is_square,
        }
        true
    }

    /// Takes back the last character.
    pub(crate) fn erase(&mut self, game: &Description) {
        self.typed.pop();
        self.retype(self.typed.clone(), game);
    }

    /// Handles Enter, and returns the square to play. `None` if only a row is typed so far. An error says what is
    /// mistyped.
    pub(crate) fn confirm(&mut self, game: &Description) -> Result<Option<Square>, String> {
        let parsed = self.parsed(game);
        let is_typed = !self.typed.is_empty();
        if let Ok(SquareInput::Row(_)) = parsed {
            self.press(',', game);
            return Ok(None);
        }
        self.point(self.cursor);
        match parsed {
            Err(SquareError::OffBoard(fault)) => Err(fault),
            Err(SquareError::Unrecognised) if is_typed => {
                Err(format!("Type the whole square, as in {}.", squares::example(game)))
            }
            _ => Ok(Some(self.cursor)),
        }
    }

    /// The typed text, read as a square or a row.
    fn parsed(&self, game: &Description) -> Result<SquareInput, SquareError> {
        squares::parse(&self.typed, game)
    }

    /// Replaces what is typed, and has the cursor follow it.
    fn retype(&mut self, text: String, game: &Description) {
        const MAX_CHARS: usize = 8;
        if text.len() <= MAX_CHARS {
            self.typed = text;
            self.maybe_column = None;
        }
        match (self.parsed(game), squares::lone_column(&self.typed, game)) {
            (Ok(SquareInput::Square(square)), _) => self.cursor = square,
            (Ok(SquareInput::Row(row)), _) => self.cursor.row = row,
            (Err(SquareError::Unrecognised), Ok(column)) => self.cursor.column = column,
            _ => {}
        }
    }
}
