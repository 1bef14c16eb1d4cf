//! The Smart Game Format, in which Othello is game 2: `(;GM[2]PB[name];B[f5];W[fd])`.
//!
//! Programs write a square as `f5` or as two letters, and some put the first move in the root node. Only a game's main
//! line is read, and a damaged game hides no later one.

use oddclusters_protocol::{Grid, Outcome, Reason, Seat, Square};

use super::ggf::{find_game_start, note_property, property_name};
use crate::games::Kind;
use crate::notation::moves::{WrittenMove, only_move};
use crate::notation::replay::Replay;
use crate::notation::tokens::is_blank;
use crate::notation::{RecordError, excerpt};
use crate::play::{Record, Setup};

/// Whether a text that looks like GGF is SGF instead: its first game has a number, where GGF has a name.
pub(super) fn is_sgf(text: &str) -> bool {
    const ROOT_PROPERTIES: usize = 64;
    let Some(start) = find_game_start(text) else { return false };
    let game = Tree::new(&text[start..]).take(ROOT_PROPERTIES).find(|(name, _)| name.eq_ignore_ascii_case("GM"));
    game.is_some_and(|(_, number)| number.trim().parse::<u32>().is_ok())
}

/// Every game, or why it cannot be read.
pub(super) fn games(mut text: &str) -> impl Iterator<Item = Result<Record, RecordError>> {
    std::iter::from_fn(move || {
        let mut tree = Tree::new(&text[find_game_start(text)?..]);
        let game = read_game(&mut tree);
        while tree.next().is_some() {}
        text = tree.rest;
        if game.is_ok() && tree.depth > 0 {
            return Some(Err(RecordError::new("end", "The game is damaged or cut short: a ] or a ) is missing.")));
        }
        Some(game)
    })
}

/// An iterator over the properties on one game's main line. A property with several values comes once for each.
struct Tree<'a> {
    rest: &'a str,
    /// The latest property's name.
    name: &'a str,
    /// How many brackets are open.
    depth: usize,
    /// Whether a bracket has closed, which ends the main line.
    is_past_main_line: bool,
    has_ended: bool,
}

impl<'a> Tree<'a> {
    /// Starts at a game's opening bracket.
    fn new(text: &'a str) -> Self {
        Self { rest: &text[1..], name: "", depth: 1, is_past_main_line: false, has_ended: false }
    }

    /// Takes a value whose `[` has been passed, up to the `]` that no backslash escapes.
    fn take_value(&mut self, text: &'a str) -> Option<&'a str> {
        let mut is_escaped = false;
        let end = text.bytes().position(|byte| {
            let is_end = byte == b']' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            is_end
        });
        self.rest = end.map_or("", |end| &text[end + 1..]);
        Some(&text[..end?])
    }

    /// Whether the rest starts another game, which shows that this one has lost its end.
    fn is_at_next_game(&self) -> bool {
        let first = self.rest[1..].trim_start_matches(is_blank).strip_prefix(';').and_then(property_name);
        first.is_some_and(|(name, _)| ["GM", "FF"].iter().any(|root| root.eq_ignore_ascii_case(name)))
    }
}

impl<'a> Iterator for Tree<'a> {
    type Item = (&'a str, &'a str);

    /// The next value on the main line, with its property's name. It ends after the game, or at damage.
    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            self.rest = self.rest.trim_start_matches(|character| is_blank(character) || character == ';');
            let property = property_name(self.rest).or_else(|| Some((self.name, self.rest.strip_prefix('[')?)));
            if let Some((name, after)) = property {
                self.name = name;
                match self.take_value(after) {
                    Some(value) if !self.is_past_main_line => return Some((name, value)),
                    _ => continue,
                }
            }
            match self.rest.bytes().next() {
                Some(b'(') if !self.is_at_next_game() => self.depth += 1,
                Some(b')') => {
                    self.depth -= 1;
                    self.is_past_main_line = true;
                    self.has_ended = self.depth == 0;
                }
                _ => break,
            }
            self.rest = &self.rest[1..];
        }
        self.has_ended = true;
        None
    }
}

/// Interprets one game, up to its first fault. Pieces that it sets up are added to the usual start.
fn read_game(tree: &mut Tree<'_>) -> Result<Record, RecordError> {
    let mut about = Record::new(Replay::classic().game);
    let mut board = about.game.position().grid();
    let mut first_mover = None;
    let mut replay = None;
    let set_up =
        |board: &Grid, to_move| Replay::set_up(Kind::CLASSIC, None, &Setup { board: board.clone(), to_move }, "AB tag");
    for (name, value) in tree {
        let name = name.to_ascii_uppercase();
        let value = value.trim_matches(is_blank);
        let fault =
            |fault: &str| Err(RecordError::new(format!("{name} tag"), format!("\"{}\" {fault}", excerpt(value))));
        match name.as_str() {
            "GM" if value != "2" => return fault("is another game. Only Othello, which is game 2, can be read."),
            "SZ" if value != "8" && value != "8:8" => {
                return fault("is another size. Only Othello on 8×8 can be read.");
            }
            "AB" | "AW" | "AE" if replay.is_some() => {
                return fault("changes the board after a move, which no game does.");
            }
            "AB" | "AW" | "AE" => {
                let Some(squares) = rectangle(value) else { return fault("is not a square. Write one as d3 or dc.") };
                let mark = match name.as_str() {
                    "AB" => Grid::PIECES[0],
                    "AW" => Grid::PIECES[1],
                    _ => Grid::EMPTY,
                };
                for square in squares {
                    board.set(square, mark);
                }
            }
            "PL" => first_mover = Some(Seat::BOTH[usize::from(value.eq_ignore_ascii_case("W") || value == "2")]),
            "B" | "W" => {
                let seat = Seat::BOTH[usize::from(name == "W")];
                let replay = match &mut replay {
                    Some(replay) => replay,
                    none => none.insert(set_up(&board, first_mover.unwrap_or(seat))?),
                };
                replay.make_as(seat, value, written_move(value))?;
            }
            "RE" => about.result = declared_result(value),
            _ => note_property(&mut about, &name, unescaped(value).trim_matches(is_blank)),
        }
    }
    let game = replay.map_or_else(|| set_up(&board, first_mover.unwrap_or(Seat::First)), Ok)?.game;
    Ok(Record { result: game.outcome().or(about.result), game, ..about })
}

/// A move as SGF has it. A pass may also be `tt`, or nothing.
fn written_move(value: &str) -> Option<WrittenMove> {
    match *value.to_ascii_lowercase().as_bytes() {
        [] | [b't', b't'] => Some(WrittenMove::Pass),
        [column @ b'a'..=b'h', row @ b'a'..=b'z'] => {
            Some(WrittenMove::Lettered(Square::new(row - b'a', column - b'a')))
        }
        _ => only_move(value),
    }
}

/// The squares of a value such as `dd`, or `aa:bc` for all those between two corners.
fn rectangle(value: &str) -> Option<impl Iterator<Item = Square> + use<>> {
    let corner = |text| match written_move(text)? {
        WrittenMove::Lettered(square @ Square { row: 0..8, column: 0..8 }) => Some(square),
        _ => None,
    };
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (first, last) = (corner(first)?, corner(last)?);
    Some(
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Square::new(row, column))),
    )
}

/// A text without the backslashes that escape its characters.
fn unescaped(value: &str) -> String {
    let mut characters = value.chars();
    std::iter::from_fn(|| characters.next().and_then(|next| if next == '\\' { characters.next() } else { Some(next) }))
        .collect()
}

/// Reads an `RE` value for an end that the moves do not show: `B+R` or `W+Time`, say.
fn declared_result(value: &str) -> Option<Outcome> {
    let value = value.to_ascii_uppercase();
    let (winner, cause) = value.split_once('+')?;
    let winner = ["B", "W"].iter().position(|&colour| colour == winner)?;
    let reason = match cause.bytes().next()? {
        b'R' => Reason::Resigned,
        b'T' => Reason::Timeout,
        b'F' => Reason::Abandoned,
        _ => return None,
    };
    Some(Outcome::new(Some(Seat::BOTH[winner]), reason))
}
