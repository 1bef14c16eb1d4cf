//! Gives a game's tags their meaning, and makes its moves.

use std::cmp::Ordering;

use oddclusters_protocol::{Level, Outcome, PlayerKind, Reason, Seat};

use super::moves::is_dash;
use super::replay::Replay;
use super::sections::Section;
use super::{Record, RecordError, excerpt};
use crate::{Game, Kind};

/// Interprets one game.
pub(super) fn record(section: &Section<'_>, fallback: Option<Kind>) -> Result<Record, RecordError> {
    let mut record = Record::new(game(section, fallback)?);
    for (seat, [name, colour, kind]) in
        Seat::BOTH.into_iter().zip([["Player1", "Black", "Kind1"], ["Player2", "White", "Kind2"]])
    {
        let name = section.tag(name).or_else(|| section.tag(colour).filter(|&name| name != "?"));
        record.names[seat] = name.filter(|name| *name != seat.to_string()).map(str::to_owned);
        record.kinds[seat] = value(section, kind, "human or computer", |text| match text {
            "human" => Some(PlayerKind::Human),
            "computer" => Some(PlayerKind::Computer),
            _ => None,
        })?;
    }
    record.seat = value(section, "Seat", "0 or 1", |text| text.parse::<u8>().ok()?.try_into().ok())?;
    record.level = section.tag("Level").map(level);
    record.clock = value(section, "Clock", "minutes and seconds, such as 5+3", |text| text.parse().ok())?;
    record.result = record.result.or_else(|| declared_result(section, &record.game));
    Ok(record)
}

/// Makes the moves in the game that the tag names, or else the fallback, or else classic Othello.
fn game(section: &Section<'_>, fallback: Option<Kind>) -> Result<Game, RecordError> {
    let named = section.tag("Game").map(str::parse::<Kind>).transpose();
    let kind = named.map_err(|unknown| RecordError::new("Game tag", unknown.to_string()))?.or(fallback);
    if section.tag("FEN").is_some() {
        return Err(RecordError::new(
            "FEN tag",
            "Only a game from the usual start can be read. If this is one, remove the tag.",
        ));
    }
    let turns = value(section, "Turns", "a number from 1", |text| text.parse().ok())?;
    let mut replay = Replay::new(Game::new(kind.unwrap_or(Kind::CLASSIC), turns));
    let made = section.moves().try_for_each(|(spelling, written)| replay.make(spelling, written));
    let advice = "If it is another game, say which with --game, or add a line such as [Game \"odd-clusters\"].";
    match made {
        Ok(()) if kind.is_none() && replay.game.moves().is_empty() => {
            Err(RecordError::new("Game tag", "There is none, and no move. Say which game this is with --game."))
        }
        Ok(()) => Ok(replay.game),
        Err(mut error) => {
            // Another game's moves are not legal Othello for long.
            if kind.is_none() && section.tag("Black").is_none() && replay.game.moves().len() < 8 {
                error.fault += &format!(" With no Game tag, this was read as classic Othello. {advice}");
            }
            Err(error)
        }
    }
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
    Level::ALL.iter().copied().find(|level| text.eq_ignore_ascii_case(&level.to_string())).unwrap_or(Level::Unknown)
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
