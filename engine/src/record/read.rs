//! Gives a game's tags and moves their meaning, and checks the moves against the rules.

use std::borrow::Cow;
use std::cmp::Ordering;

use oddclusters_protocol::{Level, Outcome, PlayerKind, Reason, Seat};

use super::moves::{is_dash, moves};
use super::sections::{Section, Sections};
use super::{Record, RecordError, encoding, excerpt};
use crate::{Game, Kind};

impl Record {
    /// A file's text, whatever its encoding.
    pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
        encoding::decode(bytes)
    }

    /// Every game in a text, or why it cannot be read. `fallback` is the game of those with no `Game` tag.
    pub fn read(text: &str, fallback: Option<Kind>) -> impl Iterator<Item = Result<Self, RecordError>> {
        let mut sections = Sections::new(text);
        let first = sections.next().filter(|first| !(sections.has_more() && is_title(first)));
        first.into_iter().chain(sections).map(move |section| record(section, fallback))
    }
}

/// Whether the text above the first tags is prose, and not a game of its own.
fn is_title(section: &Section<'_>) -> bool {
    !section.is_tagged() && section.movetext.iter().flat_map(|text| moves(text)).take(2).flat_map(|m| m.1).count() < 2
}

/// Interprets one game.
fn record(mut section: Section<'_>, fallback: Option<Kind>) -> Result<Record, RecordError> {
    if let Some(fault) = section.fault.take() {
        return Err(fault);
    }
    let turns = value(&section, "Turns", "a number from 1", |text| text.parse().ok())?;
    let mut record = Record::new(play(&section, Game::new(kind(&section, fallback)?, turns))?);
    for (seat, name, kind) in [(Seat::First, "Player1", "Kind1"), (Seat::Second, "Player2", "Kind2")] {
        record.names[seat] = section.tag(name).filter(|name| *name != seat.to_string()).map(str::to_owned);
        record.kinds[seat] = value(&section, kind, "human or computer", |text| match text {
            "human" => Some(PlayerKind::Human),
            "computer" => Some(PlayerKind::Computer),
            _ => None,
        })?;
    }
    record.seat = value(&section, "Seat", "0 or 1", |text| text.parse::<u8>().ok()?.try_into().ok())?;
    record.level = section.tag("Level").map(level);
    record.clock = value(&section, "Clock", "minutes and seconds, such as 5+3", |text| text.parse().ok())?;
    record.result = record.result.or_else(|| declared_result(&section, &record.game));
    Ok(record)
}

/// The game that the tag names, or else the fallback.
fn kind(section: &Section<'_>, fallback: Option<Kind>) -> Result<Kind, RecordError> {
    let named = section.tag("Game").map(str::parse::<Kind>).transpose();
    named.map_err(|unknown| RecordError::new("Game tag", unknown.to_string()))?.or(fallback).ok_or_else(|| {
        let advice = "If this is a saved game, say which with --game, or add a line such as [Game \"odd-clusters\"].";
        RecordError::new("Game tag", format!("There is none. {advice}"))
    })
}

/// Makes the section's moves.
fn play(section: &Section<'_>, mut game: Game) -> Result<Game, RecordError> {
    let is_lettered = game.kind().description().is_lettered();
    for (spelling, written) in section.movetext.iter().flat_map(|text| moves(text)) {
        let number = game.moves().len() + 1;
        let fault = match written.and_then(|written| written.square(is_lettered)).map(|square| game.play(square)) {
            Some(Ok(_)) => continue,
            Some(Err(illegal)) => illegal.to_string(),
            None => format!("is not a move. Write one as {}", if is_lettered { "d3" } else { "6,7" }),
        };
        return Err(RecordError::new(format!("move {number}"), format!("{} {fault}.", excerpt(spelling))));
    }
    Ok(game)
}

/// An optional tag's value, read in lower case.
fn value<T>(
    section: &Section<'_>,
    name: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, RecordError> {
    let fault = |text| RecordError::new(format!("{name} tag"), format!("\"{}\" is not {expected}.", excerpt(text)));
    section.tag(name).map(|text| parse(&text.to_lowercase()).ok_or_else(|| fault(text))).transpose()
}

/// A later version's level does not keep its game from being read.
fn level(text: &str) -> Level {
    if text.eq_ignore_ascii_case("random") { Level::Random } else { Level::Unknown }
}

/// An end that the moves do not show, and only the tags tell of.
fn declared_result(section: &Section<'_>, game: &Game) -> Option<Outcome> {
    let reason = match section.tag("Termination")?.to_lowercase().as_str() {
        "agreed" => return Some(Outcome::new(game.position().leader(), Reason::Agreed)),
        "aborted" => return Some(Outcome::new(None, Reason::Aborted)),
        // The moves would show these, so somebody has cut the game short.
        "board_full" | "no_moves" | "turn_limit" => return None,
        "timeout" => Reason::Timeout,
        "abandoned" => Reason::Abandoned,
        "resigned" => Reason::Resigned,
        _ => Reason::Unknown,
    };
    let (first, second) = section.tag("Result")?.split_once(is_dash)?;
    let winner = match first.trim().parse::<u16>().ok()?.cmp(&second.trim().parse().ok()?) {
        Ordering::Greater => Some(Seat::First),
        Ordering::Less => Some(Seat::Second),
        Ordering::Equal => None,
    };
    Some(Outcome::new(winner, reason))
}
