//! Splits text with no tags into its games: one over several lines, or one on each line.

use super::moves::{WrittenMove, is_prose, moves};
use super::replay::Replay;
use super::sections::Section;
use super::tokens::{Token, Tokens, movetext};

/// The games of classic Othello in a text with no tags.
pub(crate) struct Transcripts<'a> {
    rest: &'a str,
    /// Whether an earlier game took just one line.
    is_list: bool,
}

impl<'a> Transcripts<'a> {
    const MAX_MOVES: usize = 60;

    /// Starts at the top of the text.
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, is_list: false }
    }

    /// Decides about a `line` that is not a legal continuation of the one-line game `first`: true if it is a damaged
    /// game of its own, and false if it is a mistake within that game. `after` is the text below it.
    fn is_separate_game(&self, first: &str, line: &str, after: &str) -> bool {
        self.is_list
            || count_squares(first) + count_squares(line) > Self::MAX_MOVES
            || split_line(after).is_some_and(|(next, _)| starts_a_game(next))
    }
}

impl<'a> Iterator for Transcripts<'a> {
    type Item = Section<'a>;

    /// The next game. It takes lines for as long as they continue the game, or could start no other.
    fn next(&mut self) -> Option<Section<'a>> {
        let start = self.rest;
        let (first, mut rest) = split_line(start)?;
        // This becomes `None` at the first illegal move.
        let mut replay = play_line(Replay::classic(), first);
        let mut lines = 1;
        let mut is_each_a_game = replay.is_some() && starts_a_game(first);
        while let Some((line, after)) = split_line(rest) {
            let is_over = replay.as_ref().is_some_and(|replay| replay.game.outcome().is_some());
            if is_over && !is_only_passes(line) {
                break;
            }
            if self.is_list && lines == 1 && is_game(line) {
                break;
            }
            replay = replay.and_then(|replay| play_line(replay, line));
            if replay.is_none() && (starts_a_game(line) || lines == 1 && self.is_separate_game(first, line, after)) {
                break;
            }
            lines += 1;
            rest = after;
            is_each_a_game = is_each_a_game && is_game(line);
        }
        self.rest = rest;
        self.is_list |= lines == 1;
        let mut section = Section::whole(&start[..start.len() - rest.len()]);
        if lines > 1 && is_each_a_game && !section.text.contains('.') {
            let fault = "These lines may be one game, or one each. Join them, or put [Game \"othello-8\"] above each.";
            section.fault.get_or_insert((start, fault.into()));
        }
        Some(section)
    }
}

/// The text below any lines of prose at its top.
pub(crate) fn below_title(mut text: &str) -> &str {
    while let Some((_, rest)) = split_line(text).filter(|(line, _)| is_prose(line)) {
        text = rest;
    }
    text
}

/// The next line that holds more than comments, numbers and results, and the text after it.
fn split_line(text: &str) -> Option<(&str, &str)> {
    let mut tokens = Tokens::new(text);
    let mut has_content = false;
    for (_, token) in tokens.by_ref() {
        match token {
            Token::LineEnd if has_content => break,
            Token::LineEnd | Token::Tag(..) => {}
            Token::Moves(words) => has_content |= moves(words).next().is_some(),
            Token::BrokenTag(_) | Token::Fault(_) => has_content = true,
        }
    }
    has_content.then(|| text.split_at(text.len() - tokens.rest.len()))
}

/// A line's moves, with their spellings.
fn moves_of(line: &str) -> impl Iterator<Item = (&str, Option<WrittenMove>)> {
    movetext(line).flat_map(moves)
}

/// Plays a line's moves, and returns the game after them. `None` if one of them is illegal.
fn play_line(mut replay: Replay, line: &str) -> Option<Replay> {
    for (spelling, written) in moves_of(line) {
        replay.make(spelling, written).ok()?;
    }
    Some(replay)
}

/// Whether a line's first two or three moves are a legal opening. One move is too little to tell.
fn starts_a_game(line: &str) -> bool {
    let mut replay = Replay::classic();
    moves_of(line).take(3).all(|(spelling, written)| replay.make(spelling, written).is_ok())
        && replay.game.moves().len() > 1
}

/// Whether a line is a legal game by itself.
fn is_game(line: &str) -> bool {
    starts_a_game(line) && play_line(Replay::classic(), line).is_some()
}

/// Whether a line has nothing but passes, which may follow the last move.
fn is_only_passes(line: &str) -> bool {
    moves_of(line).all(|(_, written)| written == Some(WrittenMove::Pass))
}

/// How many squares a line names.
fn count_squares(line: &str) -> usize {
    moves_of(line).filter(|(_, written)| matches!(written, Some(WrittenMove::Lettered(_)))).count()
}
