//! Finds the moves among move numbers, separators and results.

use oddclusters_protocol::Square;

use super::tokens::{is_blank, movetext};

/// A move as it is written, before any game gives it a meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WrittenMove {
    /// `d3`, as the square that it names.
    Lettered(Square),
    /// `6,7`: the labels of a row and a column.
    Numbered(u8, u8),
    /// `pass`, `pa`, `ps` or `--`.
    Pass,
}

impl WrittenMove {
    /// The square that this move names on a board whose columns have letters, or on one whose columns have numbers. A
    /// row and a column count from 1 on the first kind, and from 0 on the second.
    pub(crate) fn square(self, is_lettered: bool) -> Option<Square> {
        match (self, is_lettered) {
            (Self::Lettered(square), true) => Some(square),
            (Self::Lettered(_), false) | (Self::Pass, _) => None,
            (Self::Numbered(row, column), true) => Some(Square::new(row.wrapping_sub(1), column.wrapping_sub(1))),
            (Self::Numbered(row, column), false) => Some(Square::new(row, column)),
        }
    }
}

/// Each move of some movetext, after its spelling. A word that is no move, number or result comes with `None`.
pub(crate) fn moves(mut text: &str) -> impl Iterator<Item = (&str, Option<WrittenMove>)> {
    std::iter::from_fn(move || {
        loop {
            // Most of any long file is squares such as `f5`, which need none of the tests below.
            if let [letter @ b'a'..=b'h', digit @ b'1'..=b'8', rest @ ..] = text.as_bytes()
                && !rest.first().is_some_and(u8::is_ascii_digit)
            {
                let square = Square::new(digit - b'1', letter - b'a');
                let (spelling, rest) = text.split_at(2);
                text = rest;
                return Some((spelling, Some(WrittenMove::Lettered(square))));
            }
            text = text.trim_start_matches(is_separator);
            let (dashes, rest) = text.split_at(text.len() - text.trim_start_matches(is_dash).len());
            if !dashes.is_empty() {
                text = rest;
                match dashes.chars().count() {
                    2 => return Some((dashes, Some(WrittenMove::Pass))),
                    _ => continue,
                }
            }
            if text.is_empty() {
                return None;
            }
            let found = leading_move(text);
            if found.is_none()
                && let Some(rest) = after_number_or_result(text)
            {
                text = rest;
                continue;
            }
            let length = match found {
                Some((_, rest)) => text.len() - rest.len(),
                None => text.find(is_blank).unwrap_or(text.len()),
            };
            let (spelling, rest) = text.split_at(length);
            text = rest;
            return Some((spelling, found.map(|(written, _)| written)));
        }
    })
}

/// Whether a text is ordinary words, such as a title, as opposed to moves with a mistake in them.
pub(crate) fn is_prose(text: &str) -> bool {
    let words = || movetext(text).flat_map(moves).map(|(_, written)| written);
    let is_on_a_board = |written| {
        matches!(written, Some(WrittenMove::Numbered(..) | WrittenMove::Lettered(Square { column: 0..8, .. })))
    };
    let mut start = words().map(is_on_a_board);
    match (start.next(), start.next()) {
        (Some(true), None | Some(true)) => false,
        (Some(true), Some(false)) => count_square_names(text) < 2 && words().any(|written| written.is_none()),
        _ => movetext(text).map(count_square_names).sum::<usize>() < 4,
    }
}

/// How often a text has what could be a square of the 8×8 board, even inside a word.
pub(crate) fn count_square_names(text: &str) -> usize {
    text.as_bytes().windows(2).filter(|pair| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8'])).count()
}

/// The move that the text starts with, and what follows it.
fn leading_move(text: &str) -> Option<(WrittenMove, &str)> {
    if let Some(rest) = after_pass(text) {
        return Some((WrittenMove::Pass, rest));
    }
    if let Some(letter) = text.bytes().next().filter(u8::is_ascii_alphabetic) {
        let (row, rest) = number(&text[1..])?;
        return Some((
            WrittenMove::Lettered(Square::new(row.wrapping_sub(1), letter.to_ascii_lowercase() - b'a')),
            rest,
        ));
    }
    let (row, rest) = number(text)?;
    let (column, rest) = number(rest.trim_start_matches(is_blank).strip_prefix(',')?.trim_start_matches(is_blank))?;
    Some((WrittenMove::Numbered(row, column), rest))
}

/// If the text starts with a word for a pass, the text after it. The start of a longer word is no pass.
fn after_pass(text: &str) -> Option<&str> {
    let is_next = |word: &&str| text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
    let rest = &text[["pass", "pa", "ps"].into_iter().find(is_next)?.len()..];
    let runs_on = matches!(rest.as_bytes(), [_, b'0'..=b'9', ..] | [b'p' | b'P', ..]);
    (runs_on || !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// If the text starts with a move number (`12.`) or a result (`47-17`, `1/2-1/2`) or PGN's glyph (`$1`),
/// the text after it.
fn after_number_or_result(text: &str) -> Option<&str> {
    if let Some(rest) = text.strip_prefix("1/2-1/2") {
        return Some(rest);
    }
    if let Some(glyph) = text.strip_prefix('$') {
        return Some(number(glyph)?.1);
    }
    let (_, rest) = number(text)?;
    let after_result = || Some(number(rest.strip_prefix(is_dash)?)?.1).filter(|rest| rest.trim_start().is_empty());
    rest.trim_start_matches(' ').strip_prefix(['.', ')', ':']).or_else(after_result)
}

/// The leading digits' value, at most 255, and what follows them.
fn number(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u8::MAX), rest))
}

/// Whether people put this character between moves, or after one as a remark. Dashes are handled apart.
fn is_separator(character: char) -> bool {
    is_blank(character) || matches!(character, ',' | '.' | '\u{2026}' | '*' | '!' | '?' | '/' | '+' | '|')
}

/// Whether a character is a hyphen, or one of the dashes that a word processor makes of it.
pub(crate) fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}')
}

/// The move that a text is, if it is exactly one.
pub(crate) fn only_move(text: &str) -> Option<WrittenMove> {
    let mut found = moves(text);
    match (found.next(), found.next()) {
        (Some((_, only)), None) => only,
        _ => None,
    }
}
