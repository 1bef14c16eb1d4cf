//! The Generic Game Format: `(;GM[Othello]PB[name]BO[8 ... *]B[d3//0.01]W[c5];)`.

use oddclusters_protocol::{Outcome, Reason, Seat};

use crate::games::Kind;
use crate::notation::moves::{count_square_names, only_move};
use crate::notation::replay::Replay;
use crate::notation::sections::sections;
use crate::notation::tokens::is_blank;
use crate::notation::{RecordError, excerpt};
use crate::play::Record;

/// Whether a text is GGF: a game of this format starts in it before any of PGN's tags.
pub(super) fn is_ggf(text: &str) -> bool {
    find_game_start(text).is_some_and(|at| !sections(&text[..at]).any(|section| section.is_tagged))
}

/// Every game, or why it cannot be read. A title or a count between games is skipped, but moves there are reported as a
/// game that has lost its start.
pub(super) fn games(mut text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    std::iter::from_fn(move || {
        let start = find_game_start(text);
        let (before, rest) = text.split_at(start.unwrap_or(text.len()));
        text = rest;
        if count_square_names(before) >= 4 {
            return Some(Err(RecordError::new("start", "These moves have no (; before them. Add it.")));
        }
        let (_, body) = rest.split_once(';')?;
        let end = find_game_start(body).unwrap_or(body.len());
        let mut properties = Properties { rest: &body[..end] };
        let game = read_game(&mut properties);
        // A fault leaves properties unread, and the game's end lies beyond them.
        while properties.next().is_some() {}
        let after_close = properties.after_close();
        text = &body[end - after_close.map_or(0, str::len)..];
        if game.is_ok() && after_close.is_none() {
            return Some(Err(RecordError::new(
                "end",
                "The game is damaged or cut short: ;) does not follow its last ].",
            )));
        }
        Some(game)
    })
}

/// The offset at which the first game starts: a `(;` that a property follows.
pub(super) fn find_game_start(text: &str) -> Option<usize> {
    text.match_indices('(')
        .map(|(at, _)| at)
        .find(|&at| text[at + 1..].trim_start_matches(is_blank).strip_prefix(';').and_then(property_name).is_some())
}

/// If the text starts with a property, its name and the text after its `[`.
pub(super) fn property_name(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_blank);
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count());
    if name.is_empty() {
        return None;
    }
    Some((name, rest.trim_start_matches(is_blank).strip_prefix('[')?))
}

/// An iterator over the names and values of one game's properties.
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

    /// The next property. It ends at anything else, and at a value that has lost its `]` and run into the next.
    fn next(&mut self) -> Option<Self::Item> {
        let (name, rest) = property_name(self.rest)?;
        let (value, rest) = rest.split_once(']').filter(|(value, _)| !value.contains('['))?;
        self.rest = rest;
        Some((name, value.trim_matches(is_blank)))
    }
}

/// Interprets one game, up to its first fault.
fn read_game(properties: &mut Properties<'_>) -> Result<Record, RecordError> {
    let mut replay = Replay::classic();
    let mut about = Record::new(replay.game.clone());
    for (name, value) in properties {
        let name = name.to_ascii_uppercase();
        if let Some(fault) = why_unsupported(&name, value) {
            return Err(RecordError::new(format!("{name} tag"), fault));
        }
        match name.as_str() {
            "B" | "W" => {
                // A move may have its value and its time after it: `d3/0.48/0.01`.
                let spelling = value.split('/').next().unwrap_or(value);
                replay.make_as(Seat::BOTH[usize::from(name == "W")], spelling, only_move(spelling))?;
            }
            "BO" if !replay.game.moves().is_empty() => {
                let start = start(value)?.game.own_start();
                if start != replay.game.own_start() {
                    return Err(RecordError::new("BO tag", "The start comes after a move. Put it before them."));
                }
            }
            "BO" => replay = start(value)?,
            "RE" => about.result = declared_result(value),
            _ => note_property(&mut about, &name, value),
        }
    }
    Ok(Record { result: replay.game.outcome().or(about.result), game: replay.game, ..about })
}

/// Keeps a player's name, or a property for which PGN has a tag. GGF has these from SGF.
pub(super) fn note_property(record: &mut Record, name: &str, value: &str) {
    match name {
        "PB" | "PW" => record.names[usize::from(name == "PW")] = (!value.is_empty()).then(|| value.to_owned()),
        "EV" => record.keep_tag("Event", value),
        "PC" => record.keep_tag("Site", value),
        "DT" => record.keep_tag("Date", value),
        "RO" => record.keep_tag("Round", value),
        _ => {}
    }
}

/// Starts a game from a `BO` value: the board's size, its squares, and the side to move.
fn start(value: &str) -> Result<Replay, RecordError> {
    let position = value.trim_start_matches(|digit: char| digit.is_ascii_digit());
    let setup = position.parse().map_err(|fault| RecordError::new("BO tag", fault))?;
    Replay::set_up(Kind::CLASSIC, None, &setup, "BO tag")
}

/// If a property shows that this is a game that the engine does not play, a sentence that says so.
fn why_unsupported(name: &str, value: &str) -> Option<String> {
    if !matches!(name, "GM" | "TY" | "BO") {
        return None;
    }
    let plain: String = value.chars().filter(|&c| !is_blank(c)).map(|c| c.to_ascii_lowercase()).collect();
    let size = plain.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty()).unwrap_or("8");
    let found = match name {
        "GM" if plain == "othello" || plain == "reversi" => return None,
        "GM" => format!("This is a game of {}", excerpt(value)),
        "TY" if plain.contains('a') => "This is anti-Othello, where fewer discs win".into(),
        // Some programs leave the type's size at 0, and give it only with the board.
        "TY" if size == "0" => return None,
        _ if size != "8" => format!("This game is on a board of size {}", excerpt(size)),
        _ => return None,
    };
    Some(format!("{found}. Only classic Othello on 8×8 can be read."))
}

/// Reads an `RE` value for an end that the moves do not show. It is Black's margin, and then `:r` for a resignation or
/// `:t` for time. With `:l`, a player left and the game was adjourned.
fn declared_result(value: &str) -> Option<Outcome> {
    let (margin, cause) = value.split_once(':')?;
    let margin: f64 = margin.trim().parse().ok()?;
    let reason = match cause.trim() {
        "r" | "R" => Reason::Resigned,
        "t" | "T" => Reason::Timeout,
        "l" | "L" => return None,
        _ => Reason::Unknown,
    };
    (margin != 0.0).then(|| Outcome::new(Some(if margin > 0.0 { Seat::First } else { Seat::Second }), reason))
}
