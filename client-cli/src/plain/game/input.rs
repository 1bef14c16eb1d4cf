//! What a typed line means during a game.

use std::path::PathBuf;

use oddclusters_protocol::{Description, Name, Proposal, Refusal, Square};

use crate::plain::challenge::Answer;
use crate::session::Action;
use crate::storage::Format;
use crate::text::{SquareError, SquareInput, squares, typed_path};

/// One line, understood.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Input {
    Blank,
    Act(Action),
    /// The first half of a square.
    Row(u8),
    Help,
    /// The board after this many moves, or as it stands.
    Board(Option<u32>),
    /// The moves from this number on, or the latest.
    Moves(Option<u32>),
    Mute(bool),
    /// A name for a seat that has none.
    Name(Name),
    /// A new game at the next level.
    NextLevel,
    Save(PathBuf, Format),
    /// The answer to the latest challenge or pairing, which is for another room.
    Challenge(Answer),
    Quit,
}

impl Input {
    /// Reads a line. With `row` given, it may be just the column. The error says what to type instead.
    pub(super) fn parse(line: &str, row: Option<u8>, game: &Description) -> Result<Self, String> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(match (word.to_lowercase().as_str(), rest.trim()) {
            ("", _) => Self::Blank,
            ("help" | "?" | "rules", "") => Self::Help,
            ("board", number) => Self::Board(move_number("board", number)?),
            ("moves", number) => Self::Moves(move_number("moves", number)?),
            ("end", "") => Self::Act(Action::Offer(Proposal::End)),
            ("takeback" | "undo", "") => Self::Act(Action::Offer(Proposal::Takeback)),
            ("rematch", "") => Self::Act(Action::Offer(Proposal::Rematch)),
            ("accept", "") => Self::Act(Action::Accept),
            ("decline", "") => Self::Act(Action::Decline),
            ("withdraw", "") => Self::Act(Action::Withdraw),
            ("challenge", _) => Self::Challenge(Answer::parse(line).ok_or("Add accept, decline or block.")?),
            ("tournament", "") => Self::Challenge(Answer::GoToPairing),
            ("next", "") => Self::NextLevel,
            ("name", "") => return Err("Add the name, as in: name Ada".into()),
            ("name", name) => Self::Name(name.parse().map_err(|why: Refusal| why.message)?),
            ("resign", "") => Self::Act(Action::Resign),
            ("abort", "") => Self::Act(Action::Abort),
            ("hint", "") => Self::Act(Action::Hint),
            ("claim", "") => Self::Act(Action::Claim),
            ("start", "") => Self::Act(Action::StartClocks),
            ("device", "") => Self::Act(Action::Handoff),
            ("say", "") => return Err("Add what to say, as in: say Good luck!".into()),
            ("say", text) => Self::Act(Action::Say(text.parse().map_err(|why: Refusal| why.message)?)),
            ("mute", "") => Self::Mute(true),
            ("unmute", "") => Self::Mute(false),
            ("quit" | "exit" | "q", "") => Self::Quit,
            ("save", file) => Self::Save(typed_path(file), Format::Record),
            ("transcript", file) => Self::Save(typed_path(file), Format::Transcript),
            _ => match parse_move(line, row, game)? {
                SquareInput::Square(square) => Self::Act(Action::Place(square)),
                SquareInput::Row(row) => Self::Row(row),
            },
        })
    }

    /// Whether it is a square, or half of one.
    pub(super) fn is_move(&self) -> bool {
        matches!(self, Self::Act(Action::Place(_)) | Self::Row(_))
    }
}

/// The number of a move, if one follows the word.
fn move_number(word: &str, text: &str) -> Result<Option<u32>, String> {
    let advice = |_| format!("Type {word} alone, or with the number of a move, as in: {word} 12");
    if text.is_empty() { Ok(None) } else { text.parse().map(Some).map_err(advice) }
}

/// Reads a square or a lone row. If `row` was typed on the line before, a lone column completes the square.
fn parse_move(line: &str, row: Option<u8>, game: &Description) -> Result<SquareInput, String> {
    if let Some(row) = row {
        match squares::lone_column(line, game) {
            Ok(column) => return Ok(SquareInput::Square(Square::new(row, column))),
            Err(SquareError::OffBoard(why)) => return Err(why),
            Err(SquareError::Unrecognised) => {}
        }
    }
    squares::parse(line, game).map_err(|error| match error {
        SquareError::OffBoard(why) => why,
        SquareError::Unrecognised => {
            format!(
                "\"{line:.30}\" is not a square or a command. Type one such as {}, or help.",
                squares::example(game)
            )
        }
    })
}
