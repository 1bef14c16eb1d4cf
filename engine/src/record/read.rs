//! Finds the games in a text of any format.

use super::pieces::is_line_end;
use super::sections::{Section, sections};
use super::transcripts::{Transcripts, below_title};
use super::{Record, RecordError, ggf, tags};
use crate::Kind;

impl Record {
    /// Every game in a text, or why it cannot be read. `fallback` is the game of those with no `Game` tag.
    pub fn read(text: &str, fallback: Option<Kind>) -> impl Iterator<Item = Result<Self, RecordError>> {
        let is_ggf = ggf::is_ggf(text);
        let ggf = is_ggf.then(|| ggf::games(text)).into_iter().flatten();
        ggf.chain((!is_ggf).then(|| games(text, fallback)).into_iter().flatten())
    }
}

/// The games of PGN and of transcripts. Prose is a title at the top, and anywhere else one fault for each run of it.
fn games(text: &str, fallback: Option<Kind>) -> impl Iterator<Item = Result<Record, RecordError>> {
    let may_be_classic = fallback.is_none_or(|kind| kind == Kind::CLASSIC);
    let mut sections = sections(text).peekable();
    let mut has_title = false;
    while sections.next_if(|section| !section.is_tagged && is_title(section.text)).is_some() {
        has_title = true;
    }
    let only_title = (has_title && sections.peek().is_none()).then(|| Err(RecordError::foreign("line 1")));
    let first = sections.next().map(|top| if top.is_tagged { top } else { Section::whole(below_title(top.text)) });
    let split = first.into_iter().chain(sections).flat_map(move |section| {
        let list = (may_be_classic && !section.is_tagged).then(|| Transcripts::new(section.text));
        list.is_none().then_some(section).into_iter().chain(list.into_iter().flatten())
    });
    let (mut lines, mut follows_prose) = (LineCounter { rest: text, line: 1 }, false);
    only_title.into_iter().chain(split.filter_map(move |mut section| {
        let is_prose = section.is_prose();
        let game = match (std::mem::replace(&mut follows_prose, is_prose), section.fault.take()) {
            (true, _) if is_prose => return None,
            _ if is_prose => return Some(Err(RecordError::foreign(lines.place(section.text.trim_start())))),
            (_, Some((at, fault))) => Err(RecordError::new(lines.place(at), fault)),
            (_, None) => tags::record(&section, fallback),
        };
        Some(game.map_err(|error| RecordError { is_foreign: !section.starts_as_a_game(), ..error }))
    }))
}

/// Whether a text is nothing but lines of prose.
fn is_title(text: &str) -> bool {
    Transcripts::new(below_title(text)).next().is_none()
}

/// Numbers the lines of faults that come in order, without counting any line twice.
struct LineCounter<'a> {
    rest: &'a str,
    line: usize,
}

impl LineCounter<'_> {
    /// The line on which this later part of the text starts.
    fn place(&mut self, at: &str) -> String {
        let (passed, rest) = self.rest.split_at(at.as_ptr().addr() - self.rest.as_ptr().addr());
        self.line += passed.matches(is_line_end).count() - passed.matches("\r\n").count();
        self.rest = rest;
        format!("line {}", self.line)
    }
}
