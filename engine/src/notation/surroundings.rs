//! Strips the text that people and programs put around transcripts, so that the readers see only moves and tags.
//!
//! There is one rule. The words before a line's first move and after its last, or a whole line without one, are dropped if
//! nothing in them could be a move or a mistyped one. Anything doubtful stays, and the readers then name it as a fault.
//! A position becomes a `Start` tag, and full-width letters become plain ones. Every line keeps its number.

use std::borrow::Cow;

use oddclusters_protocol::Square;

use super::moves::{WrittenMove, moves};
use super::position::{board_word, leading_board, leading_side};
use super::sections::Section;
use super::tokens::{first_line, is_blank, is_line_end, looks_like_tag};
use crate::play::Setup;

/// The text without its surroundings, or `None` if it has none. Only classic Othello is written as bare transcripts, so
/// words are dropped only if the text `may_be_classic`, and only above its first game with tags.
pub(crate) fn strip(text: &str, may_be_classic: bool) -> Option<String> {
    let mut stripper = Stripper { drops_words: may_be_classic, open_brackets: 0 };
    let mut stripped: Option<String> = None;
    let mut rest = text;
    while !rest.is_empty() {
        let (line, length) = stripper.next_line(rest);
        if stripped.is_none() && *line != rest[..length] {
            stripped = Some(text[..text.len() - rest.len()].to_owned());
        }
        let after = rest[length..].trim_start_matches(is_line_end);
        if let Some(stripped) = &mut stripped {
            stripped.extend([&line, &rest[length..rest.len() - after.len()]]);
        }
        rest = after;
    }
    // A text of nothing but words is left for the readers to refuse.
    stripped.filter(|stripped| !stripped.trim_matches(is_blank).is_empty())
}

/// Goes through a text line by line.
struct Stripper {
    drops_words: bool,
    /// How many comments and variations earlier lines have left open.
    open_brackets: usize,
}

impl Stripper {
    /// What to put in place of the text's first line, and how many bytes it replaces. A board may take several lines.
    fn next_line<'a>(&mut self, text: &'a str) -> (Cow<'a, str>, usize) {
        let line = first_line(text);
        if line.as_bytes().chunks(2).all(is_square) {
            return (line.into(), line.len());
        }
        if self.open_brackets == 0
            && let Some((tagged, length)) = with_start_tag(text)
        {
            return (tagged.into(), length);
        }
        let trimmed = line.trim_start_matches(is_blank);
        if trimmed.starts_with('[') {
            self.drops_words = self.drops_words && !Section::whole(line).is_tagged;
            if !self.drops_words || looks_like_tag(trimmed) {
                return (line.into(), line.len());
            }
        }
        let drops_words = self.drops_words && self.open_brackets == 0;
        if drops_words
            && let Some(label) = label_of_position(line)
            && let Some((tagged, length)) = with_start_tag(&text[label.len()..])
        {
            return (tagged.into(), label.len() + length);
        }
        let kept = match narrowed(line) {
            Cow::Borrowed(line) if drops_words => without_words(line).into(),
            Cow::Owned(line) if drops_words => without_words(&line).to_owned().into(),
            whole => whole,
        };
        let [opened, closed] = [['{', '('], ['}', ')']].map(|brackets| kept.matches(brackets).count());
        self.open_brackets = (self.open_brackets + opened).saturating_sub(closed);
        (kept, line.len())
    }
}

/// A line with the full-width forms of East Asian keyboards replaced by ASCII. One with a tag may hold names, and stays.
fn narrowed(line: &str) -> Cow<'_, str> {
    let is_wide = |character: char| ('！'..='～').contains(&character);
    if !line.contains(is_wide) || line.contains('[') {
        return line.into();
    }
    let narrow = |wide: char| char::from(b'!' + (wide as u32 - '！' as u32) as u8);
    line.chars().map(|character| if is_wide(character) { narrow(character) } else { character }).collect()
}

/// If the text starts with a position: its `Start` tag with the moves on the rest of its line, and the bytes of both.
fn with_start_tag(text: &str) -> Option<(String, usize)> {
    let (board, after_board) = leading_board(text).filter(|_| !first_line(text).trim_matches(is_blank).is_empty())?;
    let (value, after) = match leading_side(after_board) {
        Some((to_move, after)) => (Setup { board, to_move }.to_string(), after),
        // The tag's reader says what is missing.
        None => (board.rows().collect::<Vec<_>>().join("/"), after_board),
    };
    let position = &text[..text.len() - after.len()];
    let line_ends: String = position.matches(is_line_end).collect();
    let remainder = first_line(after);
    let moves = remainder.trim_start_matches(|character| is_blank(character) || character == ';');
    // A problem file follows the position with its answers, as in `g8:+18`, which nobody played.
    let is_answers = square_word(moves) == Some(0) && moves.as_bytes().get(2) == Some(&b':');
    let moves = if is_answers || is_only_words(moves) { "" } else { without_words(moves) };
    Some((format!("[Start \"{value}\"]{line_ends} {moves}"), position.len() + remainder.len()))
}

/// The words that stand before a position on this line, if it has one. A comment has none.
fn label_of_position(line: &str) -> Option<&str> {
    let label = &line[..board_word(line)?];
    (is_only_words(label) && !is_comment(line) && !label.contains(['{', '['])).then_some(label)
}

/// Whether a whole line is a comment.
fn is_comment(line: &str) -> bool {
    let text = line.trim_start_matches(is_blank);
    text.starts_with(['#', ';', '%']) || text.starts_with("//")
}

/// A line without the words before and after its moves. A line of nothing but words gives nothing.
fn without_words(line: &str) -> &str {
    if is_comment(line) {
        return line;
    }
    let Some(start) = square_word(line) else {
        let is_kept = could_be_moves(line) || !is_only_words(line) || line.contains(['{', '}']);
        return if is_kept { line } else { "" };
    };
    let (before, from_moves) = line.split_at(start);
    let run = Run::leading(from_moves);
    let after = &from_moves[run.text.len()..];
    let drops_after = run.is_followed_by_words(after);
    let drops_before = run.is_preceded_by_words(before, drops_after);
    if !drops_before && moves(before).next().is_some() {
        return line;
    }
    &line[if drops_before { start } else { 0 }..if drops_after { start + run.text.len() } else { line.len() }]
}

/// Moves that follow one another with nothing but numbers and separators in between.
struct Run<'a> {
    text: &'a str,
    squares: usize,
}

impl<'a> Run<'a> {
    /// The run that a text starts with.
    fn leading(text: &'a str) -> Self {
        let mut run = Self { text: "", squares: 0 };
        for (spelling, written) in moves(text) {
            match written {
                Some(WrittenMove::Lettered(Square { row: 0..8, column: 0..8 })) => run.squares += 1,
                Some(WrittenMove::Pass) => {}
                _ => break,
            }
            run.text = &text[..spelling.as_ptr().addr() - text.as_ptr().addr() + spelling.len()];
        }
        run
    }

    /// Whether something stands between its moves, so that the next word may be one more.
    fn is_spaced(&self) -> bool {
        !self.text.bytes().all(|byte| byte.is_ascii_alphanumeric())
    }

    /// Whether its first or its second move is one that a game can have there, as those of a checksum seldom are.
    fn starts_as_a_game(&self) -> bool {
        const OPENINGS: [&[&str]; 2] = [&["d3", "c4", "f5", "e6"], &["c3", "e3", "f4", "c5", "d6", "f6"]];
        let mut pairs = moves(self.text).zip(OPENINGS);
        pairs.any(|((spelling, _), possible)| possible.iter().any(|square| square.eq_ignore_ascii_case(spelling)))
    }

    /// Whether the text before the run is a label. A few moves in a sentence are part of a title, and no game.
    fn is_preceded_by_words(&self, before: &str, is_followed_by_words: bool) -> bool {
        let ends_as_label =
            before.trim_end_matches([' ', '"', '\'']).ends_with([':', ',', ';', '=', '|', '\t', '/', '#']);
        let is_game = (self.squares >= 4 || self.squares >= 2 && ends_as_label) && self.starts_as_a_game();
        let is_in_brackets = before.matches('(').count() > before.matches(')').count();
        let is_variation = is_in_brackets && (self.is_spaced() || !is_followed_by_words);
        let is_typo =
            self.is_spaced() && !ends_as_label && words(before).all(|word| is_move_sized(word) || word == "pass");
        let has_words = moves(before).next().is_some() && is_only_words(before) && !before.contains('{');
        is_game && has_words && !is_variation && !is_typo
    }

    /// Whether the text after the run is a remark, such as a name or a score.
    fn is_followed_by_words(&self, after: &str) -> bool {
        const FULL_GAME: usize = 60;
        let (Some(word), Some((next, written))) = (words(after).next(), moves(after).next()) else { return false };
        let is_apart = after.starts_with(is_blank);
        let is_typo = if self.is_spaced() && self.squares < FULL_GAME && !(is_apart && is_score(word)) {
            written.is_some() || is_move_sized(next) && next.contains(char::is_alphanumeric) || is_glued(after)
        } else if is_apart {
            is_move_sized(word) && word.contains(char::is_alphabetic) && word.contains(|c: char| c.is_ascii_digit())
        } else {
            is_glued(after)
        };
        self.squares >= 2 && !is_typo && is_only_words(after) && !after.contains('{')
    }
}

/// Whether a text that comes straight after a move runs on from it, and is not set off as a column or a quotation is.
fn is_glued(after: &str) -> bool {
    let word = after.split(is_blank).next().unwrap_or_default();
    word.starts_with(char::is_alphanumeric)
        || (1..=2).contains(&word.len()) && !word.starts_with([',', ';', ':', '.', ')', '"', '\''])
}

/// Whether a line that names no square may still be moves: a pass, a row and a column, or mistyped squares.
fn could_be_moves(line: &str) -> bool {
    let mut found = moves(line);
    match (found.next(), found.next()) {
        (Some((_, Some(WrittenMove::Pass | WrittenMove::Numbered(1..=8, 1..=8)))), _) => true,
        (Some((only, _)), None) if only.len() <= 2 => !is_score(line.trim()),
        _ => words(line).all(is_move_sized) && line.contains(char::is_alphabetic),
    }
}

/// The words of a text, between its blanks.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// Whether a word could be a move with one or two wrong keys.
fn is_move_sized(word: &str) -> bool {
    let length = word.trim_end_matches([',', '.']).chars().take(5).count();
    length <= 2 || length <= 4 && word.contains(|digit: char| digit.is_ascii_digit()) && !word.contains(':')
}

/// Whether a word is a number that cannot be a move which has lost its letter: it has a sign, or a second digit.
fn is_score(word: &str) -> bool {
    word.len() > 1
        && !word.starts_with('0')
        && word.ends_with(|c: char| c.is_ascii_digit())
        && word.parse::<f32>().is_ok()
        && !word.contains(char::is_alphabetic)
}

/// Whether a text has no square as a word of its own, and no two squares in a row even inside a word.
fn is_only_words(text: &str) -> bool {
    square_word(text).is_none() && !text.as_bytes().windows(4).any(|four| is_square(four) && is_square(&four[2..]))
}

/// Where the first word starts that is a square of the 8×8 board, or that starts with two.
fn square_word(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    (0..bytes.len()).find(|&at| {
        is_square(&bytes[at..])
            && (at == 0 || !bytes[at - 1].is_ascii_alphanumeric())
            && (is_square(&bytes[at + 2..]) || !bytes.get(at + 2).is_some_and(u8::is_ascii_alphanumeric))
    })
}

/// Whether some bytes start with the name of a square of the 8×8 board.
fn is_square(bytes: &[u8]) -> bool {
    matches!(bytes, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..])
}
