//! The Generic Game Format: `(;GM[Othello]PB[name]BO[8 ... *]B[d3//0.01]W[c5];)`.

use oddclusters_protocol::{Outcome, Reason, Seat};

use super::moves::{moves, square_names};
use super::pieces::is_blank;
use super::replay::Replay;
use super::sections::sections;
use super::{Record, RecordError, excerpt};

/// Whether a game of this format comes before any tags.
pub(super) fn is_ggf(text: &str) -> bool {
    opening(text).is_some_and(|at| !sections(&text[..at]).any(|section| section.is_tagged))
}

/// Every game. A title or a count between games is passed over, but moves there are a game that lost its start.
pub(super) fn games(mut text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    std::iter::from_fn(move || {
        let start = opening(text);
        let (before, rest) = text.split_at(start.unwrap_or(text.len()));
        text = rest;
        if square_names(before) >= 4 {
            return Some(Err(RecordError::new("start", "These moves have no (; before them. Add it.")));
        }
        let (_, body) = rest.split_once(';')?;
        let end = opening(body).unwrap_or(body.len());
        let mut properties = Properties { rest: &body[..end] };
        let game = game(&mut properties);
        properties.by_ref().for_each(drop);
        let closed = properties.after_close();
        text = &body[end - closed.map_or(0, str::len)..];
        let unclosed = || RecordError::new("end", "The game is damaged or cut short: ;) does not follow its last ].");
        Some(game.and_then(|game| closed.map(|_| game).ok_or_else(unclosed)))
    })
}

/// Where the first game opens: at `(;` and a property.
fn opening(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|&at| text[at + 1..].trim_start_matches(is_blank).strip_prefix(';').and_then(property_name).is_some())
}

/// The name that the text starts with, and what follows its `[`.
fn property_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_blank);
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    Some((name, rest.trim_start_matches(is_blank).strip_prefix('[')?)).filter(|_| !name.is_empty())
}

/// The names and values of one game.
struct Properties<'a> {
    rest: &'a str,
}

impl<'a> Properties<'a> {
    /// What follows the game's `;)`, if that comes next.
    fn after_close(&self) -> Option<&'a str> {
        self.rest.trim_start_matches(is_blank).strip_prefix(';')?.trim_start_matches(is_blank).strip_prefix(')')
    }
}

impl<'a> Iterator for Properties<'a> {
    type Item = (&'a str, &'a str);

    /// Stops at anything that is not a property, and at a value that has lost its `]` and run into the next.
    fn next(&mut self) -> Option<Self::Item> {
        let (name, rest) = property_name(self.rest)?;
        let (value, rest) = rest.split_once(']').filter(|(value, _)| !value.contains('['))?;
        self.rest = rest;
        Some((name, value.trim_matches(is_blank)))
    }
}

/// Interprets one game, up to its first fault.
fn game(properties: &mut Properties<'_>) -> Result<Record, RecordError> {
    let (mut replay, mut names, mut result) = (Replay::classic(), [None, None], None);
    for (name, value) in properties {
        let name = name.to_ascii_uppercase();
        match name.as_str() {
            "B" => make(&mut replay, Seat::First, value)?,
            "W" => make(&mut replay, Seat::Second, value)?,
            "PB" | "PW" => names[usize::from(name == "PW")] = Some(value.to_owned()).filter(|name| !name.is_empty()),
            "RE" => result = declared_result(value),
            _ => objection(&name, value).map_or(Ok(()), |fault| Err(RecordError::new(format!("{name} tag"), fault)))?,
        }
    }
    let record = Record::new(replay.game);
    Ok(Record { names, result: record.result.or(result), ..record })
}

/// Makes a move such as `d3/0.48/0.01`, if it is that seat's turn.
fn make(replay: &mut Replay, seat: Seat, value: &str) -> Result<(), RecordError> {
    let spelling = value.split('/').next().unwrap_or(value);
    let mut found = moves(spelling);
    let written = found.next().and_then(|(_, written)| written).filter(|_| found.next().is_none());
    if replay.seat_for(written).is_some_and(|mover| mover != seat) {
        return Err(replay.fault(spelling, format_args!("is played by {}, out of turn", ["Black", "White"][seat])));
    }
    replay.make(spelling, written)
}

/// Why a property makes this a game that the engine does not play.
fn objection(name: &str, value: &str) -> Option<String> {
    const START: &str = "8---------------------------o*------*o---------------------------*";
    let plain: String = value.chars().filter(|&c| !is_blank(c)).map(|c| c.to_ascii_lowercase()).collect();
    let size = plain.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()).unwrap_or("8");
    let found = match name {
        "GM" if plain != "othello" && plain != "reversi" => format!("This is a game of {}", excerpt(value)),
        "TY" | "BO" if size != "8" => format!("This game is on a board of size {}", excerpt(size)),
        "TY" if plain.contains('a') => "This is anti-Othello, where fewer discs win".into(),
        "BO" if plain.replace('x', "*") != START => "This game starts from a position of its own".into(),
        _ => return None,
    };
    Some(format!("{found}. Only classic Othello on 8×8, from its usual start, can be read."))
}

/// An end that the moves do not show: Black's margin, then `:r` for a resignation or `:t` for time.
fn declared_result(value: &str) -> Option<Outcome> {
    let (margin, cause) = value.split_once(':')?;
    let margin: f64 = margin.trim().parse().ok()?;
    let reason = match cause.trim() {
        "r" | "R" => Reason::Resigned,
        "t" | "T" => Reason::Timeout,
        _ => Reason::Unknown,
    };
    (margin != 0.0).then(|| Outcome::new(Some(if margin > 0.0 { Seat::First } else { Seat::Second }), reason))
}
