//! Gives a game's tags their meaning, and makes its moves.

use std::cmp::Ordering;

use oddclusters_protocol::{Level, Outcome, PlayerKind, Reason, Seat};

use crate::games::Kind;
use crate::notation::moves::is_dash;
use crate::notation::replay::Replay;
use crate::notation::sections::Section;
use crate::notation::{RecordError, excerpt};
use crate::play::{Game, Record, Setup};

/// Makes a record of one game's tags and moves.
pub(super) fn record(section: &Section<'_>, fallback: Option<Kind>) -> Result<Record, RecordError> {
    let mut record = Record::new(game(section, fallback)?);
    for (seat, [name, colour, kind]) in
        Seat::BOTH.into_iter().zip([["Player1", "Black", "Kind1"], ["Player2", "White", "Kind2"]])
    {
        let name = section.tag(name).or_else(|| section.tag(colour).filter(|&name| name != "?"));
        record.names[seat] = name.filter(|name| *name != seat.to_string()).map(str::to_owned);
        record.kinds[seat] = parse_tag(section, kind, "human or computer", |text| match text {
            "human" => Some(PlayerKind::Human),
            "computer" => Some(PlayerKind::Computer),
            _ => None,
        })?;
    }
    record.seat = parse_tag(section, "Seat", "0 or 1", |text| text.parse::<u8>().ok()?.try_into().ok())?;
    record.level = section.tag("Level").map(level);
    // In the PGN standard, `Clock` says whose clock runs and what it shows, as in `W/0:05:00`. That is no time control.
    if !section
        .tag("Clock")
        .is_some_and(|clock| matches!(clock.as_bytes(), [b'W' | b'B' | b'N' | b'w' | b'b' | b'n', b'/', ..]))
    {
        record.clock = parse_tag(section, "Clock", "minutes and seconds, such as 5+3", |text| text.parse().ok())?;
    }
    for (name, value) in section.other_tags() {
        record.keep_tag(name, value);
    }
    record.result = record.result.or_else(|| declared_result(section, &record.game));
    Ok(record)
}

/// Plays a section's moves. The game is the one that its `Game` tag names, or else `fallback`, or else classic Othello.
fn game(section: &Section<'_>, fallback: Option<Kind>) -> Result<Game, RecordError> {
    let kind = match section.tag("Game") {
        Some(name) => Some(name.parse::<Kind>().map_err(|unknown| RecordError::new("Game tag", unknown.to_string()))?),
        None => fallback,
    };
    if section.tag("Variant").is_some_and(is_anti_othello) {
        return Err(RecordError::new("Variant tag", "This is anti-Othello, where fewer discs win. It cannot be read."));
    }
    let turns = parse_tag(section, "Turns", "a number from 1", |text| text.parse().ok())?;
    let start = ["Start", "FEN"].into_iter().find_map(|name| Some((format!("{name} tag"), section.tag(name)?)));
    let mut replay = match &start {
        Some((place, text)) => {
            let setup: Setup = text.parse().map_err(|fault| RecordError::new(place, fault))?;
            Replay::set_up(kind.unwrap_or_else(|| kind_by_size(&setup)), turns, &setup, place)?
        }
        None => Replay::new(Game::new(kind.unwrap_or(Kind::CLASSIC), turns)),
    };
    let made = section.moves().try_for_each(|(spelling, written)| replay.make(spelling, written));
    let advice = "If it is another game, say which with --game, or add a line such as [Game \"odd-clusters\"].";
    match made {
        Ok(()) if kind.is_none() && start.is_none() && replay.game.moves().is_empty() => {
            Err(RecordError::new("Game tag", "There is none, and no move. Say which game this is with --game."))
        }
        Ok(()) => Ok(replay.game),
        Err(mut error) => {
            // Another game's moves are not legal Othello for long.
            if kind.is_none()
                && replay.game.kind() == Kind::CLASSIC
                && section.tag("Black").is_none()
                && replay.game.moves().len() < 8
            {
                error.fault += &format!(" With no Game tag, this was read as classic Othello. {advice}");
            }
            Err(error)
        }
    }
}

/// Whether a `Variant` tag names the game in which fewer discs win.
fn is_anti_othello(variant: &str) -> bool {
    let variant = variant.to_lowercase();
    ["anti", "misere", "misère", "reverse", "losing", "loser"].iter().any(|word| variant.contains(word))
}

/// The game of a position whose text names none: classic Othello, unless only another game has a board of its size.
fn kind_by_size(setup: &Setup) -> Kind {
    let fits = |kind: &Kind| kind.start().grid().size() == setup.board.size();
    [Kind::CLASSIC].into_iter().chain(Kind::ALL.iter().copied()).find(fits).unwrap_or(Kind::CLASSIC)
}

/// Parses an optional tag's value, in lower case. If `parse` refuses it, the error says what was `expected`.
fn parse_tag<T>(
    section: &Section<'_>,
    name: &str,
    expected: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>, RecordError> {
    let Some(text) = section.tag(name) else { return Ok(None) };
    match parse(&text.to_lowercase()) {
        Some(value) => Ok(Some(value)),
        None => Err(RecordError::new(format!("{name} tag"), format!("\"{}\" is not {expected}.", excerpt(text)))),
    }
}

/// Parses a level's name. One from a later version is `Unknown`, so that its game can still be read.
fn level(text: &str) -> Level {
    Level::ALL.iter().copied().find(|level| text.eq_ignore_ascii_case(&level.to_string())).unwrap_or(Level::Unknown)
}

/// Reads the `Termination` and `Result` tags for an end that the moves do not show, such as a resignation.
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
    let first: u16 = first.trim().parse().ok()?;
    let second: u16 = second.trim().parse().ok()?;
    let winner = match first.cmp(&second) {
        Ordering::Greater => Some(Seat::First),
        Ordering::Less => Some(Seat::Second),
        Ordering::Equal => None,
    };
    Some(Outcome::new(winner, reason))
}
