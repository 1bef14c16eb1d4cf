//! Everything that a client needs in order to show a room.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Clocks, Grid, RoomId, Seat, Square, TournamentGame};

/// A room as it stands. It holds the position and never the history, so its size does not grow with the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct State {
    /// The game's ID, such as `odd-clusters`.
    pub game: String,
    /// Whether play has begun, or ended.
    pub status: Status,
    /// Rises with every change of any kind.
    pub seq: u64,
    /// Rises whenever the position changes.
    pub step: Step,
    /// The seat whose turn it is. `None` while a seat is free, and after the end.
    pub to_move: Option<Seat>,
    /// Each seat's pieces on the board.
    pub score: [u16; 2],
    /// How the game ended, once it has.
    pub result: Option<Outcome>,
    /// Each seat's player, or `None` for a free seat.
    pub players: [Option<Player>; 2],
    /// The moves made so far by both players. A stone that the rules place at the start is not counted.
    pub moves: u32,
    /// The turns that each player gets, where there is a limit.
    pub turns: Option<u32>,
    /// Where the latest piece was placed, even if it was cleared.
    pub last_move: Option<Square>,
    /// The offers that await an answer.
    pub offers: Vec<Offer>,
    /// The clocks of a timed game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clocks>,
    /// Whether the lobby lists the room.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub public: bool,
    /// Whether either player may still abort, because not both have moved.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub abortable: bool,
    /// In a rematch, the running score.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub series: Option<Series>,
    /// The room of the rematch, which the same tokens open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_room: Option<RoomId>,
    /// Whether the game is played for ratings. It then has no takeback.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rated: bool,
    /// In a slow game, the days for each move. Its `clock` starts again from that with every move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub days: Option<u32>,
    /// In a challenge that has not been accepted: whom the free seat is for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub invitation: Option<Invitation>,
    /// In a tournament's game: which. It has no abort, takeback or rematch, and a late first move forfeits it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<Box<TournamentGame>>,
    /// The pieces.
    pub board: Grid,
    /// What the seat to move may play.
    pub options: Grid,
}

impl State {
    /// What to call a seat's player. A free seat is `Player 1` or `Player 2`.
    pub fn name(&self, seat: Seat) -> String {
        self.players[seat].as_ref().map_or_else(|| seat.to_string(), |player| player.name.clone())
    }
}

/// The player for whom a room's free seat is kept.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Invitation {
    /// Their name.
    pub player: String,
    /// Whether they have said no, which aborted the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub declined: bool,
}

/// The results of a run of rematches, this game's included once it is over. An aborted game does not count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Series {
    /// The games won by whoever now has each seat.
    pub wins: [u32; 2],
    /// The games drawn.
    pub draws: u32,
    /// Whether the players' seats are the reverse of those that they had in the first game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub swapped: bool,
}

/// A number that identifies one position of a room, and never repeats there. A move carries the step of the position in
/// which it is made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Step(pub u64);

/// Whether a room's game is still to start, under way, or over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// A seat is free.
    #[default]
    Waiting,
    /// Somebody is to move.
    Playing,
    /// There is a result.
    Over,
    /// A status from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Outcome {
    /// The seat that won. `None` for a draw, and for an aborted game.
    pub winner: Option<Seat>,
    /// What ended it.
    pub reason: Reason,
}

impl Outcome {
    /// An outcome with this winner, or `None` if nobody won.
    pub const fn new(winner: Option<Seat>, reason: Reason) -> Self {
        Self { winner, reason }
    }
}

/// What ended a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// No square is empty.
    BoardFull,
    /// Squares are empty, but neither player can move.
    NoMoves,
    /// The players agreed to end and count.
    Agreed,
    /// The last turn was played.
    TurnLimit,
    /// The loser resigned.
    Resigned,
    /// The loser's time ran out.
    Timeout,
    /// The loser left a timed game, and the winner claimed it.
    Abandoned,
    /// The game was called off before both had moved. Nobody wins, and it is no draw.
    Aborted,
    /// A reason from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl Reason {
    /// Whether a game that ends for this reason is decided by counting the pieces.
    pub const fn is_counted(self) -> bool {
        matches!(self, Self::BoardFull | Self::NoMoves | Self::Agreed | Self::TurnLimit)
    }
}

impl fmt::Display for Reason {
    /// Writes the reason as it is spelt in a message, such as `board_full`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Whoever holds a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Player {
    /// The name that they gave, or else the seat's.
    pub name: String,
    /// A person, or the server's computer.
    pub kind: PlayerKind,
    /// The computer's strength.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<Level>,
    /// Whether this is a person who gave no name, so that `name` is the seat's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unnamed: bool,
    /// The name of the account that holds the seat. A guest has none, whatever `name` they typed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Whether that account is a program's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
}

impl Player {
    /// A player with no level and no account.
    pub fn new(name: impl Into<String>, kind: PlayerKind) -> Self {
        Self { name: name.into(), kind, level: None, unnamed: false, player: None, bot: false }
    }
}

/// Who makes a seat's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayerKind {
    /// A client that holds the seat's token.
    Human,
    /// The server.
    Computer,
    /// A kind from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Every legal move is equally likely.
    #[default]
    Random,
    /// Looks one move ahead, and often plays at random instead.
    Easy,
    /// Looks a few moves ahead.
    Medium,
    /// Searches for a moment.
    Hard,
    /// Searches for most of a second.
    Expert,
    /// Searches as long as `Expert`, with an evaluation that it has learnt.
    Master,
    /// A level from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

impl Level {
    /// Every level that this version plays, the weakest first.
    pub const ALL: &[Self] = &[Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Master];
}

impl fmt::Display for Level {
    /// Writes the level as it is spelt in a message, such as `expert`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A proposal that awaits the other seat's answer. It lapses when the position changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Offer {
    /// Who made it.
    pub seat: Seat,
    /// What they propose.
    pub what: Proposal,
}

impl Offer {
    /// An offer that `seat` makes to the other seat.
    pub const fn new(seat: Seat, what: Proposal) -> Self {
        Self { seat, what }
    }
}

/// Something that needs both players' consent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Proposal {
    /// End the game now, and count.
    End,
    /// Return to before the asker's last move.
    Takeback,
    /// After the end: play again, with the seats swapped.
    Rematch,
    /// A proposal from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}
