//! A link to the study board, such as `study#game=othello-8&moves=f5d6`. It has no character that a URL must escape.

use std::fmt::Write;

use oddclusters_protocol::Square;

use crate::games::Kind;
use crate::notation::moves::moves;
use crate::notation::replay::Replay;
use crate::notation::sections::Section;
use crate::notation::tokens::is_blank;
use crate::notation::{RecordError, excerpt};
use crate::play::{Game, Record, Setup};

/// The link that opens a game, relative to a server's address. In every game, a square is its column's letter and its
/// row's number from 1.
pub(super) fn write(game: &Game) -> String {
    let mut link = format!("study#game={}", game.kind().id());
    if let Some(start) = game.own_start() {
        _ = write!(link, "&start={}", start.compact().replace(' ', ""));
    }
    if let Some(turns) = game.turns() {
        _ = write!(link, "&turns={turns}");
    }
    if !game.moves().is_empty() {
        link += "&moves=";
    }
    for Square { row, column } in game.moves() {
        _ = write!(link, "{}{}", char::from(b'a' + column), row + 1);
    }
    link
}

/// The game of each link in a text. `None` if it has no link, or is a saved game, whose tags may quote one. Moves that stand
/// beside the links are a fault at the end.
pub(super) fn games(text: &str) -> Option<impl Iterator<Item = Result<Record, RecordError>>> {
    let words = || text.split(|character| is_blank(character) || "<>()\"'`,".contains(character));
    let first = text.contains('#').then(|| words().find_map(fields))??;
    let section = Section::whole(text);
    if section.is_tagged || section.has_in_a_tag(first) {
        return None;
    }
    let is_moves = |word: &&str| fields(word).is_none() && moves(word).take_while(|(_, it)| it.is_some()).count() >= 4;
    let stray = words().find(is_moves).map(|word| {
        let fault = format!("\"{}\" stands beside a link. Give the links and the moves apart.", excerpt(word));
        Err(RecordError::new("the text", fault))
    });
    Some(words().filter_map(fields).map(read).chain(stray))
}

/// If a word is the link of a game, the part after its `#`.
fn fields(word: &str) -> Option<&str> {
    let (address, fields) = word.trim_end_matches(['.', '!', '?']).split_once('#')?;
    let path = address.split('?').next()?.trim_end_matches('/');
    let is_study = path == "study" || path.ends_with("/study");
    (is_study && field(fields, "game").is_some()).then_some(fields)
}

/// The game that a link's fields describe. Those that it does not know, such as `at`, are for the client.
fn read(fields: &str) -> Result<Record, RecordError> {
    let place = |name: &str| format!("the link's {name}");
    let kind = field(fields, "game").unwrap_or_default().parse::<Kind>();
    let kind = kind.map_err(|unknown| RecordError::new(place("game"), unknown.to_string()))?;
    let not_turns = |text| RecordError::new(place("turns"), format!("\"{}\" is not a number from 1.", excerpt(text)));
    let turns = field(fields, "turns").map(|text| text.parse().map_err(|_| not_turns(text))).transpose()?;
    let replay = match field(fields, "start") {
        Some(text) => {
            let (board, side) = text.split_at(text.char_indices().next_back().map_or(0, |(at, _)| at));
            let cut_short = |_| RecordError::new(place("start"), "This is not a whole position. Copy the link again.");
            let setup: Setup = format!("{board} {side}").parse().map_err(cut_short)?;
            Replay::set_up(kind, turns, &setup, &place("start"))?
        }
        None => Replay::new(Game::new(kind, turns)),
    };
    let mut replay = replay.with_letters();
    for (spelling, written) in moves(field(fields, "moves").unwrap_or_default()) {
        replay.make(spelling, written)?;
    }
    Ok(Record::new(replay.game))
}

/// The value of the field with this name.
fn field<'a>(fields: &'a str, name: &str) -> Option<&'a str> {
    fields.split('&').find_map(|field| field.strip_prefix(name)?.strip_prefix('='))
}
