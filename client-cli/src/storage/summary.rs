//! What a seat file records of its game, so that the list of games can be shown without a server.

use std::fmt;

use oddclusters_protocol::{Proposal, Reason, Seat, State, Status};
use serde::{Deserialize, Serialize};

/// A game in one line. It is stored in saved seats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    pub(crate) title: String,
    pub(crate) opponent: String,
    pub(crate) standing: Standing,
    /// Whether the game is over, but may have led to a rematch for which there is no saved seat yet.
    #[serde(default)]
    pub(crate) awaits_rematch: bool,
}

/// Whose turn it is, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    YourTurn,
    TheirTurn,
    Waiting,
    Won,
    Lost,
    Drawn,
    Aborted,
    #[serde(other)]
    Over,
}

impl Summary {
    /// Summarises a state for the holder of these seats.
    pub(crate) fn new(title: &str, state: &State, seats: &[Seat]) -> Self {
        let opponent = match seats {
            [seat] => match &state.players[seat.other()] {
                None => "(free seat)",
                Some(player) if player.unnamed => "(no name)",
                Some(player) => &player.name,
            },
            _ => "(same keyboard)",
        };
        let standing = match (state.result.map(|result| result.winner), state.to_move, seats) {
            (Some(Some(winner)), _, [seat]) if winner == *seat => Standing::Won,
            (Some(Some(_)), _, [_]) => Standing::Lost,
            (Some(Some(_)), ..) => Standing::Over,
            (Some(None), ..) if state.result.is_some_and(|it| it.reason == Reason::Aborted) => Standing::Aborted,
            (Some(None), ..) => Standing::Drawn,
            (None, Some(mover), _) if seats.contains(&mover) => Standing::YourTurn,
            _ if state.status == Status::Waiting => Standing::Waiting,
            _ => Standing::TheirTurn,
        };
        let has_offered = state.offers.iter().any(|it| it.what == Proposal::Rematch && seats.contains(&it.seat));
        let awaits_rematch = has_offered || state.next_room.is_some();
        Self { title: title.to_owned(), opponent: opponent.to_owned(), standing, awaits_rematch }
    }

    /// Whether the summary can go out of date: the game is unfinished, or may lead to a rematch.
    pub(crate) fn may_change(&self) -> bool {
        self.standing.is_unfinished() || self.awaits_rematch
    }
}

impl Standing {
    /// Whether there is still something to play.
    pub(crate) fn is_unfinished(self) -> bool {
        matches!(self, Self::YourTurn | Self::TheirTurn | Self::Waiting)
    }
}

impl fmt::Display for Standing {
    /// Writes the standing as the list of games shows it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::YourTurn => "your turn",
            Self::TheirTurn => "their turn",
            Self::Waiting => "waiting for an opponent",
            Self::Won => "over, you won",
            Self::Lost => "over, you lost",
            Self::Drawn => "over, a draw",
            Self::Aborted => "aborted",
            Self::Over => "over",
        })
    }
}
