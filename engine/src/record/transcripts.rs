//! Splits text with no tags into its games: one over several lines, or one on each line.

use super::moves::{Written, is_prose, moves};
use super::pieces::{Piece, Pieces, stretches};
use super::replay::Replay;
use super::sections::Section;

/// The games of classic Othello in a text with no tags.
pub(super) struct Transcripts<'a> {
    rest: &'a str,
    /// Whether an earlier game took just one line.
    is_list: bool,
}

impl<'a> Transcripts<'a> {
    const MAX_MOVES: usize = 60;

    /// Starts at the top of the text.
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, is_list: false }
    }

    /// Whether a line that cannot continue a one-line game is a bad game of its own, and not that game's fault.
    fn stands_alone(&self, first: &str, line: &str, after: &str) -> bool {
        self.is_list
            || squares(first) + squares(line) > Self::MAX_MOVES
            || split_line(after).is_some_and(|(next, _)| opens(next))
    }
}

impl<'a> Iterator for Transcripts<'a> {
    type Item = Section<'a>;

    /// Takes lines for as long as they continue the game, or could start no other.
    fn next(&mut self) -> Option<Section<'a>> {
        let start = self.rest;
        let (first, mut rest) = split_line(start)?;
        let mut replay = continued(Replay::classic(), first);
        let (mut lines, mut is_each_a_game) = (1, is_game(first));
        while let Some((line, after)) = split_line(rest) {
            if replay.as_ref().is_some_and(|replay| replay.game.outcome().is_some()) && !is_only_passes(line)
                || self.is_list && lines == 1 && is_game(line)
            {
                break;
            }
            replay = replay.and_then(|replay| continued(replay, line));
            if replay.is_none() && (opens(line) || lines == 1 && self.stands_alone(first, line, after)) {
                break;
            }
            (lines, rest, is_each_a_game) = (lines + 1, after, is_each_a_game && is_game(line));
        }
        (self.rest, self.is_list) = (rest, self.is_list || lines == 1);
        let mut section = Section::whole(&start[..start.len() - rest.len()]);
        if lines > 1 && is_each_a_game && !section.text.contains('.') {
            let fault = "These lines may be one game, or one each. Join them, or put [Game \"othello-8\"] above each.";
            section.fault.get_or_insert((start, fault.into()));
        }
        Some(section)
    }
}

/// The text below any lines of prose at its top.
pub(super) fn below_title(mut text: &str) -> &str {
    while let Some((_, rest)) = split_line(text).filter(|(line, _)| is_prose(line)) {
        text = rest;
    }
    text
}

/// The next line that holds more than comments, numbers and results, and the text after it.
fn split_line(text: &str) -> Option<(&str, &str)> {
    let (mut pieces, mut has_content) = (Pieces::new(text), false);
    for (_, piece) in pieces.by_ref() {
        match piece {
            Piece::LineEnd if has_content => break,
            Piece::LineEnd | Piece::Tag(..) => {}
            Piece::Moves(stretch) => has_content |= moves(stretch).next().is_some(),
            Piece::BrokenTag(_) | Piece::Fault(_) => has_content = true,
        }
    }
    has_content.then(|| text.split_at(text.len() - pieces.rest.len()))
}

/// A line's moves, with their spellings.
fn written(line: &str) -> impl Iterator<Item = (&str, Option<Written>)> {
    stretches(line).flat_map(moves)
}

/// The game after a line's moves, if they are legal.
fn continued(mut replay: Replay, line: &str) -> Option<Replay> {
    written(line).try_for_each(|(spelling, written)| replay.make(spelling, written)).ok().map(|()| replay)
}

/// Whether a line starts as a game does. One move is too little to tell.
fn opens(line: &str) -> bool {
    let mut replay = Replay::classic();
    written(line).take(3).all(|(spelling, written)| replay.make(spelling, written).is_ok())
        && replay.game.moves().len() > 1
}

/// Whether a line is a legal game by itself.
fn is_game(line: &str) -> bool {
    opens(line) && continued(Replay::classic(), line).is_some()
}

/// Whether a line has nothing but passes, which may follow the last move.
fn is_only_passes(line: &str) -> bool {
    written(line).all(|(_, written)| written == Some(Written::Pass))
}

/// How many squares a line names.
fn squares(line: &str) -> usize {
    written(line).filter(|(_, written)| matches!(written, Some(Written::Lettered(_)))).count()
}
