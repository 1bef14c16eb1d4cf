//! Finds the games in PGN and in transcripts.

use super::tags;
use crate::games::Kind;
use crate::notation::RecordError;
use crate::notation::sections::{Section, sections};
use crate::notation::tokens::is_line_end;
use crate::notation::transcripts::{Transcripts, below_title};
use crate::play::Record;

/// Every game, or why it cannot be read. `fallback` is the kind of game to assume where there is no `Game` tag.
///
/// Prose at the top of the text is a title, and is skipped. Anywhere else, each run of prose is one error.
pub(crate) fn games(text: &str, fallback: Option<Kind>) -> impl Iterator<Item = Result<Record, RecordError>> {
    let may_be_classic = may_be_classic(fallback);
    let mut sections = sections(text).peekable();
    let mut has_title = false;
    while sections.next_if(|section| !section.is_tagged && is_title(section.text)).is_some() {
        has_title = true;
    }
    let is_only_title = has_title && sections.peek().is_none();
    let title_error = is_only_title.then(|| Err(RecordError::not_a_game("line 1")));

    let first = sections.next().map(|top| if top.is_tagged { top } else { Section::whole(below_title(top.text)) });
    let sections = first.into_iter().chain(sections).flat_map(move |section| split_games(section, may_be_classic));
    let mut lines = LineCounter { rest: text, line: 1 };
    let mut follows_prose = false;
    let games = sections.filter_map(move |section| {
        if !section.is_prose() {
            follows_prose = false;
            return Some(read_game(&section, fallback, &mut lines));
        }
        if follows_prose {
            return None;
        }
        follows_prose = true;
        Some(Err(RecordError::not_a_game(lines.place(section.text.trim_start()))))
    });
    title_error.into_iter().chain(games)
}

/// Whether moves with no tags are read as classic Othello, given the kind of game that the reader assumes.
pub(crate) fn may_be_classic(fallback: Option<Kind>) -> bool {
    fallback.is_none_or(|kind| kind == Kind::CLASSIC)
}

/// Splits a section into one for each game. Only untagged classic Othello can hold more than one.
fn split_games(section: Section<'_>, may_be_classic: bool) -> Box<dyn Iterator<Item = Section<'_>> + Send + '_> {
    if may_be_classic && !section.is_tagged {
        Box::new(Transcripts::new(section.text))
    } else {
        Box::new(std::iter::once(section))
    }
}

/// Reads the game in one section. A syntax error is reported with its line.
fn read_game(
    section: &Section<'_>,
    fallback: Option<Kind>,
    lines: &mut LineCounter<'_>,
) -> Result<Record, RecordError> {
    let game = match &section.fault {
        Some((at, fault)) => Err(RecordError::new(lines.place(at), fault)),
        None => tags::record(section, fallback),
    };
    game.map_err(|mut error| {
        error.is_not_a_game = !section.starts_as_a_game();
        error
    })
}

/// Whether a text is nothing but lines of prose.
fn is_title(text: &str) -> bool {
    Transcripts::new(below_title(text)).next().is_none()
}

/// Finds the line numbers of errors. They come in the text's order, so no line is counted twice.
struct LineCounter<'a> {
    rest: &'a str,
    line: usize,
}

impl LineCounter<'_> {
    /// Names the line on which `at` starts, such as `line 3`. `at` must be a slice of the text, no earlier than the
    /// last.
    fn place(&mut self, at: &str) -> String {
        let (passed, rest) = self.rest.split_at(at.as_ptr().addr() - self.rest.as_ptr().addr());
        self.line += passed.matches(is_line_end).count() - passed.matches("\r\n").count();
        self.rest = rest;
        format!("line {}", self.line)
    }
}
