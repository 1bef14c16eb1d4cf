//! Lists of games: a player's own, and those that others may see.

use serde::{Deserialize, Serialize};

use crate::{
    Grid, Invitation, Outcome, Player, RatingChange, RoomId, Seat, Square, State, Status, TimeControl, Token,
    TournamentGame,
};

/// One page of games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameList {
    /// Challenges to the player and games that await their move, then other unfinished ones, then the latest to end.
    pub games: Vec<GameSummary>,
    /// If there are more: the value of `page` that gives them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next: Option<String>,
}

/// A room, as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GameSummary {
    /// What to join or watch.
    pub room: RoomId,
    /// The game's ID.
    pub game: String,
    /// Whether play has begun, or ended.
    pub status: Status,
    /// Each seat's player, or `None` for a free seat.
    pub players: [Option<Player>; 2],
    /// The seats of the player whose list this is. There are none in a challenge to them.
    pub seats: Vec<Seat>,
    /// When the room was made, in milliseconds since 1970.
    pub created_at: i64,
    /// When the game ended, if it has.
    pub ended_at: Option<i64>,
    /// How the game ended, if it has.
    pub result: Option<Outcome>,
    /// The seat whose turn it is.
    pub to_move: Option<Seat>,
    /// How long that seat had left when this was sent, if its move has a deadline.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_left_ms: Option<u64>,
    /// The moves made so far by both players.
    pub moves: u32,
    /// Each seat's pieces on the board.
    pub score: [u16; 2],
    /// The pieces.
    pub board: Grid,
    /// Where the latest piece was placed.
    pub last_move: Option<Square>,
    /// The turns that each player gets, where there is a limit.
    pub turns: Option<u32>,
    /// The time control, unless the game has `days`.
    pub clock: Option<TimeControl>,
    /// In a slow game, the days for each move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// Whether the game is played for ratings.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// What the result did to each seat's rating, if it counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating_changes: Option<[RatingChange; 2]>,
    /// In a challenge that has not been accepted: whom the free seat is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invitation: Option<Invitation>,
    /// In a tournament's game: which.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Box<TournamentGame>>,
    /// In a tournament's game: each seat's clock, as it stood when the present turn began or the game ended.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clocks_ms: Option<[u64; 2]>,
}

impl GameSummary {
    /// Summarises the state of a room that was made at `created_at`. The caller adds the seats, the end's time and the
    /// changes of rating.
    pub fn new(room: RoomId, state: State, created_at: i64) -> Self {
        let time_left_ms = state.clock.and_then(|clocks| {
            clocks.abort_in_ms.or_else(|| clocks.running.map(|seat| clocks.left_ms[seat] + clocks.hold_ms))
        });
        Self {
            room,
            game: state.game,
            status: state.status,
            players: state.players,
            seats: Vec::new(),
            created_at,
            ended_at: None,
            result: state.result,
            to_move: state.to_move,
            time_left_ms,
            moves: state.moves,
            score: state.score,
            board: state.board,
            last_move: state.last_move,
            turns: state.turns,
            clock: state.clock.filter(|_| state.days.is_none()).map(|clocks| clocks.control),
            days: state.days,
            rated: state.rated,
            rating_changes: None,
            invitation: state.invitation,
            clocks_ms: state.tournament.as_ref().and(state.clock).map(|clocks| clocks.left_ms),
            tournament: state.tournament,
        }
    }

    /// Whether this is an open challenge to the player whose list it is in.
    pub fn is_challenge(&self) -> bool {
        self.status == Status::Waiting && self.invitation.is_some() && self.seats.is_empty()
    }

    /// Whether the player whose list this is in has to answer or to move.
    pub fn awaits_player(&self) -> bool {
        self.is_challenge() || self.to_move.is_some_and(|seat| self.seats.contains(&seat))
    }
}

/// A seat that a guest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct GuestSeat {
    /// The seat's room.
    pub room: RoomId,
    /// The secret that opens it.
    pub token: Token,
}

impl GuestSeat {
    /// Pairs a room with a token.
    pub const fn new(room: RoomId, token: Token) -> Self {
        Self { room, token }
    }
}
