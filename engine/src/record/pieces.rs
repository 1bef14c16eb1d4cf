//! Cuts text in the manner of PGN into tags and stretches of moves, and drops its comments.

use super::excerpt;

/// A part of a text. None but a comment spans lines.
#[derive(Debug)]
pub(super) enum Piece<'a> {
    /// A name and its value.
    Tag(&'a str, String),
    /// Whatever stands between tags, comments and line ends.
    Moves(&'a str),
    /// What was surely meant as a tag.
    BrokenTag(String),
    /// Any other fault, as a sentence.
    Fault(String),
    /// The end of a line, outside a comment.
    LineEnd,
}

/// The pieces of a text, each with the text from its start on.
pub(super) struct Pieces<'a> {
    pub(super) rest: &'a str,
    /// Whether the rest starts with a `;` that was meant to separate moves.
    hides_move: bool,
}

impl<'a> Pieces<'a> {
    /// Starts at the top of the text.
    pub(super) fn new(text: &'a str) -> Self {
        Self { rest: text, hides_move: false }
    }

    /// Moves on to the end of the line, and returns what it passed.
    fn take_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(self.rest.find(is_line_end).unwrap_or(self.rest.len()));
        self.rest = rest;
        line
    }

    /// Skips a comment in braces. It stops short of another comment or game, so that a lost `}` swallows neither.
    fn skip_braces(&mut self) -> Option<Piece<'a>> {
        let inside = &self.rest[1..];
        let is_tag_line = |at: usize| inside[..at].ends_with(is_line_end) && looks_like_tag(&inside[at..]);
        match inside.match_indices(['}', '{', '[']).find(|&(at, mark)| mark != "[" || is_tag_line(at)) {
            Some((at, "}")) => {
                self.rest = &inside[at + 1..];
                None
            }
            _ => {
                self.take_line();
                Some(Piece::Fault("A comment opens with { and never closes. Add the }.".into()))
            }
        }
    }

    /// Takes a tag, or else the rest of the line as a fault.
    fn take_tag(&mut self) -> Piece<'a> {
        if let Some((name, value, rest)) = tag(self.rest) {
            self.rest = rest;
            return Piece::Tag(name, value);
        }
        let line = self.take_line();
        let fault = format!("{} is not a tag. Write one as [Name \"value\"].", excerpt(line));
        if looks_like_tag(line) { Piece::BrokenTag(fault) } else { Piece::Fault(fault) }
    }

    /// Takes moves up to the next comment, tag or line end.
    fn take_moves(&mut self) -> Piece<'a> {
        let ends = |&(at, c): &(usize, char)| {
            is_line_end(c) || matches!(c, '[' | '{' | ';' | '#') || c == '/' && self.rest[at..].starts_with("//")
        };
        let end = self.rest.char_indices().skip(1).find(ends).map_or(self.rest.len(), |(at, _)| at);
        let (moves, rest) = self.rest.split_at(end);
        let is_move_next = |after: &str| after.trim_start_matches(' ').bytes().take(2).any(|b| b.is_ascii_digit());
        self.rest = rest;
        self.hides_move = !moves.ends_with(is_blank) && rest.strip_prefix(';').is_some_and(is_move_next);
        Piece::Moves(moves)
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (&'a str, Piece<'a>);

    /// Passes over blanks and comments.
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_blank(c) && !is_line_end(c));
            let start = self.rest;
            let piece = match start.as_bytes() {
                [] => return None,
                [b'\n' | b'\r', ..] => {
                    self.rest = &start[1..];
                    Some(Piece::LineEnd)
                }
                [b';' | b'#' | b'%', ..] | [b'/', b'/', ..] => {
                    self.take_line();
                    let fault = "A ; starts a comment, but a move follows it. Separate moves with spaces.";
                    std::mem::take(&mut self.hides_move).then(|| Piece::Fault(fault.into()))
                }
                [b'{', ..] => self.skip_braces(),
                [b'[', ..] => Some(self.take_tag()),
                _ => Some(self.take_moves()),
            };
            if let Some(piece) = piece {
                return Some((start, piece));
            }
        }
    }
}

/// The stretches of moves in a text.
pub(super) fn stretches(text: &str) -> impl Iterator<Item = &str> {
    Pieces::new(text).filter_map(|(_, piece)| if let Piece::Moves(moves) = piece { Some(moves) } else { None })
}

/// Whether the text starts with a bracket, a name and a quote.
fn looks_like_tag(text: &str) -> bool {
    let name = text[1..].trim_start_matches(' ');
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    after.len() < name.len() && after.trim_start_matches([' ', '\t']).starts_with(['"', '\u{201c}'])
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
pub(super) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}
