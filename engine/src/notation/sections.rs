//! Splits text at its tags into games.

use super::moves::{WrittenMove, is_prose, moves};
use super::tokens::{Token, Tokens, movetext};

/// One game's text, before any of it is interpreted.
#[derive(Debug, Default)]
pub(crate) struct Section<'a> {
    /// All of it, tags included.
    pub(crate) text: &'a str,
    /// Names and trimmed values, in the file's order.
    tags: Vec<(&'a str, String)>,
    /// Whether it has one of the tags that games have, or a broken tag. Any other bracket may be mere prose.
    pub(crate) is_tagged: bool,
    has_moves: bool,
    /// Its first syntax error: the text from there on, and a sentence about it.
    pub(crate) fault: Option<(&'a str, String)>,
}

impl<'a> Section<'a> {
    const MAX_TAGS: usize = 200;
    const GAME_TAGS: &'static [&'static str] = &[
        "Game",
        "Player1",
        "Player2",
        "Kind1",
        "Kind2",
        "Seat",
        "Level",
        "Turns",
        "Clock",
        "Result",
        "Termination",
        "Event",
        "Black",
        "White",
        "FEN",
        "Start",
        "Variant",
    ];

    /// Makes one section of a whole text.
    pub(crate) fn whole(text: &'a str) -> Self {
        let mut section = Self { text, ..Self::default() };
        for (at, token) in Tokens::new(text) {
            section.add(at, token);
        }
        section
    }

    /// The value of the tag with this name, in any letter case. `None` if it is missing or blank.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// The names and values of the tags that a record has no field for.
    pub(crate) fn other_tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_read = |name: &str| Self::GAME_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
        let is_kept = move |name: &str| {
            name.eq_ignore_ascii_case("Event") || !is_read(name) && !name.eq_ignore_ascii_case("SetUp")
        };
        self.tags.iter().filter(move |(name, _)| is_kept(name)).map(|(name, value)| (*name, value.as_str()))
    }

    /// Each move with its spelling.
    pub(crate) fn moves(&self) -> impl Iterator<Item = (&'a str, Option<WrittenMove>)> + use<'a> {
        movetext(self.text).flat_map(moves)
    }

    /// Whether the section is only prose, with nothing of a game in it.
    pub(crate) fn is_prose(&self) -> bool {
        !self.is_tagged && is_prose(self.text)
    }

    /// Whether this text is part of the value of any of its tags.
    pub(crate) fn has_in_a_tag(&self, text: &str) -> bool {
        self.tags.iter().any(|(_, value)| value.contains(text))
    }

    /// Whether it has a game's tag, or starts with a move.
    pub(crate) fn starts_as_a_game(&self) -> bool {
        self.is_tagged || matches!(self.moves().next(), Some((_, Some(_))))
    }

    /// Whether this token starts the next game: a tag after moves, or a second `Game`, `Event` or `Start` tag.
    fn is_ended_by(&self, token: &Token<'_>) -> bool {
        let is_first = |name: &str| ["Game", "Event", "Start"].iter().any(|first| first.eq_ignore_ascii_case(name));
        match token {
            Token::Tag(name, _) => self.has_moves || is_first(name) && self.tag(name).is_some(),
            Token::BrokenTag(_) => self.has_moves,
            _ => false,
        }
    }

    /// Adds a token to the section. `at` is the text from the token's start on.
    fn add(&mut self, at: &'a str, token: Token<'a>) {
        self.is_tagged |= matches!(token, Token::BrokenTag(_));
        match token {
            Token::Tag(name, value) if self.tags.len() < Self::MAX_TAGS => {
                self.is_tagged |= Self::GAME_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
                self.tags.push((name, value.trim().to_owned()));
            }
            Token::Tag(..) => {
                self.fault.get_or_insert_with(|| (at, format!("A game has at most {} tags.", Self::MAX_TAGS)));
            }
            Token::BrokenTag(fault) | Token::Fault(fault) => {
                self.fault.get_or_insert((at, fault));
            }
            Token::Moves(_) => self.has_moves = true,
            Token::LineEnd => {}
        }
    }
}

/// The sections of a text, each up to the first tag of the next.
pub(crate) fn sections(mut text: &str) -> impl Iterator<Item = Section<'_>> {
    std::iter::from_fn(move || {
        let mut section = Section::default();
        let mut length = text.len();
        for (at, token) in Tokens::new(text) {
            if section.is_ended_by(&token) {
                length -= at.len();
                break;
            }
            section.add(at, token);
        }
        (section.text, text) = text.split_at(length);
        (!section.tags.is_empty() || section.has_moves || section.fault.is_some()).then_some(section)
    })
}
