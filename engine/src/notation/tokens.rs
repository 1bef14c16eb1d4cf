//! Cuts text in the style of PGN into tags and movetext, and drops its comments and variations.

use super::error::excerpt;

/// A part of a text. No token spans lines.
#[derive(Debug)]
pub(crate) enum Token<'a> {
    /// A name and its value.
    Tag(&'a str, String),
    /// Whatever stands between tags, comments and line ends.
    Moves(&'a str),
    /// Something that starts as a tag but is not one, with a sentence that says so.
    BrokenTag(String),
    /// Any other fault, as a sentence.
    Fault(String),
    /// The end of a line, outside a comment.
    LineEnd,
}

/// An iterator over the tokens of a text. Each comes with the rest of the text from its start, to locate errors by.
pub(crate) struct Tokens<'a> {
    pub(crate) rest: &'a str,
    /// Whether the rest starts with a `;` that was meant to separate moves.
    semicolon_hides_move: bool,
}

impl<'a> Tokens<'a> {
    /// Starts at the top of the text.
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, semicolon_hides_move: false }
    }

    /// Moves on to the end of the line, and returns what it passed.
    fn take_line(&mut self) -> &'a str {
        let (line, rest) = self.rest.split_at(first_line(self.rest).len());
        self.rest = rest;
        line
    }

    /// Skips a comment in braces, or returns a fault if it is not closed before the next `{` or line of tags. A missing
    /// `}` thus never swallows the next comment or game.
    fn skip_braces(&mut self) -> Option<Token<'a>> {
        let inside = &self.rest[1..];
        let is_tag_line = |at: usize| inside[..at].ends_with(is_line_end) && looks_like_tag(&inside[at..]);
        match inside.match_indices(['}', '{', '[']).find(|&(at, mark)| mark != "[" || is_tag_line(at)) {
            Some((at, "}")) => {
                self.rest = &inside[at + 1..];
                None
            }
            _ => {
                self.take_line();
                Some(Token::Fault("A comment opens with { and never closes. Add the }.".into()))
            }
        }
    }

    /// Skips a variation in round brackets with those inside it, or returns a fault if it is not closed before the next
    /// line of tags.
    fn skip_variation(&mut self) -> Option<Token<'a>> {
        // Giving up at some depth keeps a text of opening brackets from being scanned once for each.
        const DEEPEST: usize = 32;
        let mut depth = 0;
        let mut is_in_comment = false;
        for (at, mark) in self.rest.match_indices(['(', ')', '{', '}', '[']) {
            match mark {
                "[" if self.rest[..at].ends_with(is_line_end) && looks_like_tag(&self.rest[at..]) => break,
                "{" if is_in_comment => break,
                "{" | "}" => is_in_comment = mark == "{",
                _ if is_in_comment => {}
                "(" if depth == DEEPEST => break,
                "(" => depth += 1,
                ")" if depth == 1 => {
                    self.rest = &self.rest[at + 1..];
                    return None;
                }
                ")" => depth -= 1,
                _ => {}
            }
        }
        self.take_line();
        Some(Token::Fault("A variation opens with ( and never closes. Add the ).".into()))
    }

    /// Takes a tag, or else the rest of the line as a fault.
    fn take_tag(&mut self) -> Token<'a> {
        if let Some((name, value, rest)) = parse_tag(self.rest) {
            self.rest = rest;
            return Token::Tag(name, value);
        }
        let line = self.take_line();
        let fault = format!("{} is not a tag. Write one as [Name \"value\"].", excerpt(line));
        if looks_like_tag(line) { Token::BrokenTag(fault) } else { Token::Fault(fault) }
    }

    /// Takes moves up to the next comment, variation, tag or line end.
    fn take_moves(&mut self) -> Token<'a> {
        // Every mark that ends moves is ASCII, so the bytes need no decoding.
        let bytes = self.rest.as_bytes();
        let ends = |&at: &usize| match bytes[at] {
            b'\n' | b'\r' | b'[' | b'{' | b'(' | b';' | b'#' => true,
            b'/' => bytes.get(at + 1) == Some(&b'/'),
            _ => false,
        };
        let end = (1..bytes.len()).find(ends).unwrap_or(bytes.len());
        let (moves, rest) = self.rest.split_at(end);
        let is_move_next = |after: &str| after.trim_start_matches(' ').bytes().take(2).any(|b| b.is_ascii_digit());
        self.rest = rest;
        self.semicolon_hides_move = !moves.ends_with(is_blank) && rest.strip_prefix(';').is_some_and(is_move_next);
        Token::Moves(moves)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (&'a str, Token<'a>);

    /// The next token, after any blanks and comments.
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.rest = self.rest.trim_start_matches(|c| is_blank(c) && !is_line_end(c));
            let start = self.rest;
            let token = match start.as_bytes() {
                [] => return None,
                [b'\n' | b'\r', ..] => {
                    self.rest = &start[1..];
                    Some(Token::LineEnd)
                }
                [b';' | b'#' | b'%', ..] | [b'/', b'/', ..] => {
                    self.take_line();
                    let fault = "A ; starts a comment, but a move follows it. Separate moves with spaces.";
                    let hides_move = std::mem::take(&mut self.semicolon_hides_move);
                    hides_move.then(|| Token::Fault(fault.into()))
                }
                [b'{', ..] => self.skip_braces(),
                [b'(', ..] => self.skip_variation(),
                [b'[', ..] => Some(self.take_tag()),
                _ => Some(self.take_moves()),
            };
            if let Some(token) = token {
                return Some((start, token));
            }
        }
    }
}

/// The parts of a text that are neither tags nor comments, where its moves are written.
pub(crate) fn movetext(text: &str) -> impl Iterator<Item = &str> {
    Tokens::new(text).filter_map(|(_, token)| if let Token::Moves(moves) = token { Some(moves) } else { None })
}

/// Whether the text starts with a bracket, a name and a quote.
pub(super) fn looks_like_tag(text: &str) -> bool {
    let name = text[1..].trim_start_matches(' ');
    let after = name.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    after.len() < name.len() && after.trim_start_matches([' ', '\t']).starts_with(['"', '\u{201c}'])
}

/// Reads the tag that the text starts with: its name, its value, and the text after it.
fn parse_tag(text: &str) -> Option<(&str, String, &str)> {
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
    let mut value = String::new();
    let mut chars = quoted.chars();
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

/// Whether a character is white space, or one of the invisible marks that editors and joined files leave behind.
pub(crate) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Whether a character ends a line, on Unix, Windows or the old Macintosh.
pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r')
}

/// A text up to its first line end.
pub(crate) fn first_line(text: &str) -> &str {
    &text[..text.bytes().position(|byte| is_line_end(byte.into())).unwrap_or(text.len())]
}
