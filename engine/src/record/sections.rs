//! Splits text at its tags into games.

use super::moves::{Written, is_prose, moves};
use super::pieces::{Piece, Pieces, stretches};

/// One game's text, before any of it is interpreted.
#[derive(Debug, Default)]
pub(super) struct Section<'a> {
    /// All of it, tags included.
    pub(super) text: &'a str,
    /// Names and trimmed values, in the file's order.
    tags: Vec<(&'a str, String)>,
    /// Whether it has a tag that games have, or a broken one. Other text has brackets too.
    pub(super) is_tagged: bool,
    has_moves: bool,
    /// The first thing in it that could not be split: the text from there on, and a sentence.
    pub(super) fault: Option<(&'a str, String)>,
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
    ];

    /// Takes all of a text as one game.
    pub(super) fn whole(text: &'a str) -> Self {
        let mut section = Self { text, ..Self::default() };
        Pieces::new(text).for_each(|(at, piece)| section.add(at, piece));
        section
    }

    /// The value of a tag in any letter case, unless it is blank.
    pub(super) fn tag(&self, name: &str) -> Option<&str> {
        let (_, value) = self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    /// Each move with its spelling.
    pub(super) fn moves(&self) -> impl Iterator<Item = (&'a str, Option<Written>)> + use<'a> {
        stretches(self.text).flat_map(moves)
    }

    /// Whether nothing in it is part of a game.
    pub(super) fn is_prose(&self) -> bool {
        !self.is_tagged && is_prose(self.text)
    }

    /// Whether it has a game's tag, or starts with a move.
    pub(super) fn starts_as_a_game(&self) -> bool {
        self.is_tagged || matches!(self.moves().next(), Some((_, Some(_))))
    }

    /// Whether this piece must belong to the next game.
    fn is_ended_by(&self, piece: &Piece<'_>) -> bool {
        let is_first = |name: &str| ["Game", "Event"].iter().any(|first| first.eq_ignore_ascii_case(name));
        match piece {
            Piece::Tag(name, _) => self.has_moves || is_first(name) && self.tag(name).is_some(),
            Piece::BrokenTag(_) => self.has_moves,
            _ => false,
        }
    }

    /// Takes note of the piece that starts `at`.
    fn add(&mut self, at: &'a str, piece: Piece<'a>) {
        self.is_tagged |= matches!(piece, Piece::BrokenTag(_));
        match piece {
            Piece::Tag(name, value) if self.tags.len() < Self::MAX_TAGS => {
                self.is_tagged |= Self::GAME_TAGS.iter().any(|known| known.eq_ignore_ascii_case(name));
                self.tags.push((name, value.trim().to_owned()));
            }
            Piece::Tag(..) => {
                self.fault.get_or_insert_with(|| (at, format!("A game has at most {} tags.", Self::MAX_TAGS)));
            }
            Piece::BrokenTag(fault) | Piece::Fault(fault) => _ = self.fault.get_or_insert((at, fault)),
            Piece::Moves(_) => self.has_moves = true,
            Piece::LineEnd => {}
        }
    }
}

/// The sections of a text, each up to the first tag of the next.
pub(super) fn sections(mut text: &str) -> impl Iterator<Item = Section<'_>> {
    std::iter::from_fn(move || {
        let (mut section, mut length) = (Section::default(), text.len());
        for (at, piece) in Pieces::new(text) {
            if section.is_ended_by(&piece) {
                length -= at.len();
                break;
            }
            section.add(at, piece);
        }
        (section.text, text) = text.split_at(length);
        (!section.tags.is_empty() || section.has_moves || section.fault.is_some()).then_some(section)
    })
}
