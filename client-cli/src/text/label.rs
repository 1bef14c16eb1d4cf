//! What a player is called. A person keeps one label through a series, although the seats are swapped.

use std::fmt;

use oddclusters_protocol::{Seat, State};

/// The words that stand for a player in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    /// The name that they gave, or else the seat that they had in the series' first game.
    Name(String),
    /// The reader, who gave no name.
    You,
    /// The reader's opponent, who gave no name.
    Opponent,
}

impl Label {
    /// A seat's label for the reader who has the seat `reader`. A watcher, and two people at one keyboard, have none.
    pub(super) fn of(seat: Seat, state: &State, reader: Option<Seat>) -> Self {
        match &state.players[seat] {
            Some(player) if player.unnamed => Self::unnamed(seat, state, reader),
            // A guest who took the name of the player opposite must not seem to speak or move for them.
            Some(player) if player.player.is_none() && is_account_name(&player.name, seat.other(), state) => {
                Self::Name(format!("{} (guest)", player.name))
            }
            _ => Self::Name(state.name(seat)),
        }
    }

    /// The label that a seat has, or would have, without a name.
    pub(super) fn unnamed(seat: Seat, state: &State, reader: Option<Seat>) -> Self {
        match reader {
            Some(reader) if reader == seat => Self::You,
            Some(_) => Self::Opponent,
            None if state.series.is_some_and(|series| series.swapped) => Self::Name(seat.other().to_string()),
            None => Self::Name(seat.to_string()),
        }
    }

    /// The start of a sentence, with the verb in whichever form agrees: "Ada plays", or "You play".
    pub(crate) fn does(&self, third_person: &str, second_person: &str) -> String {
        match self {
            Self::Name(name) => format!("{name} {third_person}"),
            Self::You => format!("You {second_person}"),
            Self::Opponent => format!("Your opponent {third_person}"),
        }
    }

    /// The form for the middle of a sentence.
    pub(crate) fn object(&self) -> &str {
        match self {
            Self::Name(name) => name,
            Self::You => "you",
            Self::Opponent => "your opponent",
        }
    }

    /// A question put to this player: "Ada, what is your move?", or "What is your move?".
    pub(crate) fn ask(&self, question: &str) -> String {
        match (self, question.split_at_checked(1)) {
            (Self::You, Some((first, rest))) => format!("{}{rest}", first.to_uppercase()),
            _ => format!("{self}, {question}"),
        }
    }
}

/// Whether a name is, in any letter case, that of the account which holds a seat.
fn is_account_name(name: &str, seat: Seat, state: &State) -> bool {
    let account = state.players[seat].as_ref().and_then(|holder| holder.player.as_ref());
    account.is_some_and(|account| account.to_lowercase() == name.to_lowercase())
}

impl fmt::Display for Label {
    /// Writes the form that stands alone, as beside a score.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Name(name) => name,
            Self::You => "You",
            Self::Opponent => "Opponent",
        })
    }
}
