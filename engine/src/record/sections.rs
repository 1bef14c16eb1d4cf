//! Splits a file into its games, and each game into tags and the words of its moves.

use super::{RecordError, excerpt};

/// One game's text, before any of it is interpreted.
#[derive(Debug, Default)]
pub(super) struct Section<'a> {
    /// Names and values, in the file's order.
    tags: Vec<(&'a str, String)>,
    /// The stretches of text between the comments.
    pub(super) movetext: Vec<&'a str>,
    /// The first thing in it that could not be split.
    pub(super) fault: Option<RecordError>,
}

impl Section<'_> {
    /// The value of a tag in any letter case, unless it is blank.
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// Whether it has any tag, known or not.
    pub(super) fn is_tagged(&self) -> bool {
        !self.tags.is_empty()
    }

    /// Whether a tag of this name must belong to the next game.
    fn is_ended_by(&self, name: &str) -> bool {
        !self.movetext.is_empty() || name.eq_ignore_ascii_case("Game") && self.tag(name).is_some()
    }
}

/// The games of a text, one at a time.
pub(super) struct Sections<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Sections<'a> {
    const MAX_TAGS: usize = 200;

    /// Starts at the top of the text.
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// Whether anything but blanks is left.
    pub(super) fn has_more(&self) -> bool {
        !self.rest.trim_start_matches(is_blank).is_empty()
    }

    /// Moves on to the end of the line, and returns what it passed.
    fn take_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(self.rest.find(is_line_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        line
    }

    /// Notes a fault on the current line, unless the section has one already.
    fn blame(&self, section: &mut Section<'_>, fault: impl FnOnce() -> String) {
        section.fault.get_or_insert_with(|| {
            let before = &self.text[..self.text.len() - self.rest.len()];
            let line = 1 + before.matches(is_line_end).count() - before.matches("\r\n").count();
            RecordError::new(format!("line {line}"), fault())
        });
    }

    /// Skips a comment in braces, which may span lines.
    fn skip_braces(&mut self, section: &mut Section<'_>) {
        let closed = self.rest.split_once('}');
        if closed.is_none() {
            self.blame(section, || "A comment opens with { and never closes. Add the }.".into());
        }
        self.rest = closed.map_or("", |(_, rest)| rest);
    }

    /// Takes moves up to the next comment, tag or line end.
    fn take_movetext(&mut self, section: &mut Section<'a>) {
        let ends = |&(at, c): &(usize, char)| {
            is_line_end(c) || matches!(c, '[' | '{' | ';' | '#') || self.rest[at..].starts_with("//")
        };
        let end = self.rest.char_indices().skip(1).find(ends).map_or(self.rest.len(), |(at, _)| at);
        let (moves, rest) = self.rest.split_at(end);
        let is_move_next = |after: &str| after.trim_start_matches(' ').bytes().take(2).any(|b| b.is_ascii_digit());
        if !moves.ends_with(is_blank) && rest.strip_prefix(';').is_some_and(is_move_next) {
            self.blame(section, || "A ; starts a comment, but a move follows it. Separate moves with spaces.".into());
        }
        section.movetext.push(moves);
        self.rest = rest;
    }
}

impl<'a> Iterator for Sections<'a> {
    type Item = Section<'a>;

    /// Reads up to the first tag of the next game.
    fn next(&mut self) -> Option<Section<'a>> {
        let mut section = Section::default();
        loop {
            self.rest = self.rest.trim_start_matches(is_blank);
            match self.rest.as_bytes() {
                [] => break,
                [b';' | b'#' | b'%', ..] | [b'/', b'/', ..] => _ = self.take_line(),
                [b'{', ..] => self.skip_braces(&mut section),
                [b'[', ..] => match tag(self.rest) {
                    Some((name, ..)) if section.is_ended_by(name) => break,
                    Some((name, value, rest)) if section.tags.len() < Self::MAX_TAGS => {
                        section.tags.push((name, value));
                        self.rest = rest;
                    }
                    Some(_) => {
                        self.blame(&mut section, || format!("A game has at most {} tags.", Self::MAX_TAGS));
                        self.take_line();
                    }
                    None => {
                        let line = excerpt(self.take_line());
                        self.blame(&mut section, || format!("{line} is not a tag. Write one as [Name \"value\"]."));
                    }
                },
                _ => self.take_movetext(&mut section),
            }
        }
        (section.is_tagged() || !section.movetext.is_empty() || section.fault.is_some()).then_some(section)
    }
}

/// Reads the tag that the text starts with: its name, its value, and the text after it.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let is_quote = |c: char| matches!(c, '"' | '\u{201c}' | '\u{201d}' | '\u{201e}');
    let is_space = |c: char| is_blank(c) && !is_line_end(c);
    let inside = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    let rest = rest.trim_start_matches(is_space);
    if name.is_empty() {
        return None;
    }
    let Some(quoted) = rest.strip_prefix(is_quote) else {
        let (value, rest) = rest.split_at(rest.find(|c| c == ']' || is_line_end(c))?);
        return Some((name, value.trim().trim_matches('\'').to_owned(), rest.strip_prefix(']')?));
    };
    let is_closing = |c: char| c == '"' || is_quote(c) && !rest.starts_with('"');
    let (mut value, mut chars) = (String::new(), quoted.chars());
    loop {
        let character = chars.next().filter(|&c| !is_line_end(c))?;
        let after = chars.as_str();
        if character == '\\' && after.starts_with(['\\', '"']) {
            value.extend(chars.next());
        } else if is_closing(character)
            && let Some(rest) = after.trim_start_matches(is_space).strip_prefix(']')
        {
            return Some((name, value, rest));
        } else {
            value.push(character);
        }
    }
}

/// Space of any kind, with the invisible marks that editors and joined files leave behind.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The line ends of Unix, Windows and the old Macintosh.
fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}
