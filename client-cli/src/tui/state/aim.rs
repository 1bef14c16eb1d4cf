//! The cursor, and the square that is being typed. Typing moves the cursor, so what Enter will play is in view.

use oddclusters_protocol::{Description, Square};

use crate::typed::{self, Typed};

/// Where the player is about to play.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub(crate) cursor: Square,
    pub(crate) typed: String,
    /// The last key, if it was one of `hjkl` and also a column's letter. A digit after it makes it that column.
    maybe_column: Option<char>,
}

impl Aim {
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
    pub(crate) fn shift(&mut self, down: i8, right: i8, game: &Description) {
        let step = |at: u8, by, count: usize| {
            Some(at.saturating_add_signed(by)).filter(|&to| usize::from(to) < count).unwrap_or(at)
        };
        let Square { row, column } = self.cursor;
        self.point(Square::new(step(row, down, game.rows.len()), step(column, right, game.columns.len())));
    }

    /// Takes a character if it moves the cursor or is part of a square, and says whether it did.
    pub(crate) fn press(&mut self, key: char, game: &Description) -> bool {
        let is_column = game.is_lettered() && game.columns.iter().any(|label| label.starts_with(key));
        let has_lone_row = matches!(self.parsed(game), Some(Ok(Typed::Row(_))));
        let is_whole =
            game.is_lettered() && !self.typed.is_empty() && !has_lone_row && self.typed.contains(char::is_numeric);
        let is_square = matches!(self.parsed(game), Some(Ok(Typed::Square(_))));
        let is_longer_square = || matches!(typed::square(&format!("{}{key}", self.typed), game), Some(Ok(_)));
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

    /// The square that Enter plays. After a lone row it waits for the column, and an error says what is wrong.
    pub(crate) fn confirm(&mut self, game: &Description) -> Result<Option<Square>, String> {
        let (parsed, is_typed) = (self.parsed(game), !self.typed.is_empty());
        if let Some(Ok(Typed::Row(_))) = parsed {
            self.press(',', game);
            return Ok(None);
        }
        self.point(self.cursor);
        match parsed {
            Some(Err(fault)) => Err(fault),
            None if is_typed => Err(format!("Type the whole square, as in {}.", typed::example(game))),
            _ => Ok(Some(self.cursor)),
        }
    }

    /// What has been typed, as far as it means anything.
    fn parsed(&self, game: &Description) -> Option<Result<Typed, String>> {
        typed::square(&self.typed, game)
    }

    /// Replaces what is typed, and has the cursor follow it.
    fn retype(&mut self, text: String, game: &Description) {
        const MAX_CHARS: usize = 8;
        if text.len() <= MAX_CHARS {
            (self.typed, self.maybe_column) = (text, None);
        }
        match (self.parsed(game), typed::lone_column(&self.typed, game)) {
            (Some(Ok(Typed::Square(square))), _) => self.cursor = square,
            (Some(Ok(Typed::Row(row))), _) => self.cursor.row = row,
            (None, Some(Ok(column))) => self.cursor.column = column,
            _ => {}
        }
    }
}
