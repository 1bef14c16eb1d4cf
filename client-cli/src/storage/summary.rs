//! What a seat file records of its game, so that the list of games can be shown without a server.

use std::fmt;

use oddclusters_protocol::{GameSummary, Proposal, Reason, RoomId, Seat, State, Status};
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
    /// The board, the players and the terms. A seat of the first release has none.
    #[serde(default)]
    pub(crate) details: Option<Box<GameSummary>>,
    /// Whether the game's server has players who sign in, so that anybody else is a guest.
    #[serde(default)]
    pub(crate) has_players: bool,
}

/// Whose turn it is, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Standing {
    YourTurn,
    TheirTurn,
    Waiting,
    /// Another player has challenged this one. It is never stored, since there is no seat yet.
    Challenged,
    Won,
    Lost,
    Drawn,
    Aborted,
    #[serde(other)]
    Over,
}

impl Summary {
    /// Summarises a room's state for the holder of these seats.
    pub(crate) fn new(title: &str, room: RoomId, state: &State, seats: &[Seat], has_players: bool) -> Self {
        let mut game = GameSummary::new(room, state.clone(), 0);
        game.seats = seats.into();
        let has_offered = state.offers.iter().any(|it| it.what == Proposal::Rematch && seats.contains(&it.seat));
        Self { awaits_rematch: has_offered || state.next_room.is_some(), has_players, ..Self::listed(title, game) }
    }

    /// Summarises a game from a server's list of a player's games.
    pub(crate) fn listed(title: &str, game: GameSummary) -> Self {
        let seats = &game.seats[..];
        let opponent = match seats {
            [] => game.players.iter().flatten().next().map_or("(free seat)", |player| &player.name),
            [seat] => match &game.players[seat.other()] {
                None => game.invitation.as_ref().map_or("(free seat)", |invited| &invited.player),
                Some(player) if player.unnamed => "(no name)",
                Some(player) => &player.name,
            },
            _ => "(same keyboard)",
        };
        let standing = match (game.result.map(|result| result.winner), game.to_move, seats) {
            (Some(Some(winner)), _, [seat]) if winner == *seat => Standing::Won,
            (Some(Some(_)), _, [_]) => Standing::Lost,
            (Some(Some(_)), ..) => Standing::Over,
            (Some(None), ..) if game.result.is_some_and(|it| it.reason == Reason::Aborted) => Standing::Aborted,
            (Some(None), ..) => Standing::Drawn,
            (None, Some(mover), _) if seats.contains(&mover) => Standing::YourTurn,
            _ if game.is_challenge() => Standing::Challenged,
            _ if game.status == Status::Waiting => Standing::Waiting,
            _ => Standing::TheirTurn,
        };
        let opponent = opponent.to_owned();
        let details = Some(game.into());
        Self { title: title.to_owned(), opponent, standing, awaits_rematch: false, details, has_players: true }
    }

    /// Whether the summary can go out of date: the game is unfinished, or may lead to a rematch.
    pub(crate) fn may_change(&self) -> bool {
        self.standing.is_unfinished() || self.awaits_rematch
    }
}

impl Standing {
    /// Whether there is still something to play.
    pub(crate) fn is_unfinished(self) -> bool {
        matches!(self, Self::YourTurn | Self::TheirTurn | Self::Waiting | Self::Challenged)
    }
}

impl fmt::Display for Standing {
    /// Writes the standing as the list of games shows it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::YourTurn => "your turn",
            Self::TheirTurn => "their turn",
            Self::Waiting => "waiting for an opponent",
            Self::Challenged => "challenges you",
            Self::Won => "over, you won",
            Self::Lost => "over, you lost",
            Self::Drawn => "over, a draw",
            Self::Aborted => "aborted",
            Self::Over => "over",
        })
    }
}
