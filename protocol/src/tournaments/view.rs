//! A tournament as everybody sees it.

use serde::{Deserialize, Serialize};

use crate::{GameSummary, Points, RoomId, Status, TimeControl, TournamentId};

/// A tournament with its pairings and standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tournament {
    /// Its terms, and how far it has got.
    #[serde(flatten)]
    pub summary: TournamentSummary,
    /// Rises with every change.
    pub seq: u64,
    /// How many pairings of the latest round have no result yet.
    pub unfinished: u32,
    /// If the next round will start by itself: how long that was from when this was sent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub next_round_in_ms: Option<u64>,
    /// Its link, from a server that knows its public address.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// The rounds that have begun, in order. A subscriber gets only the latest, with its first pairings.
    pub rounds: Vec<Round>,
    /// The entrants, the leader first. A subscriber gets only the first ones.
    pub standings: Vec<Standing>,
}

impl Tournament {
    /// How many of the standings a subscriber gets. It gets half as many pairings.
    pub const FOLLOWED_STANDINGS: usize = 64;

    /// A tournament with no round and no entrant.
    pub const fn new(summary: TournamentSummary, seq: u64) -> Self {
        Self {
            summary,
            seq,
            unfinished: 0,
            next_round_in_ms: None,
            link: None,
            rounds: Vec::new(),
            standings: Vec::new(),
        }
    }
}

/// A tournament as a list shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TournamentSummary {
    /// What to enter or follow.
    pub id: TournamentId,
    /// What its organiser called it.
    pub name: String,
    /// The organiser's name.
    pub organiser: String,
    /// The game's ID.
    pub game: String,
    /// How players are paired.
    pub system: PairingSystem,
    /// Whether everybody in a round robin meets twice.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub double: bool,
    /// Each game's time control, unless it has `days`.
    pub clock: Option<TimeControl>,
    /// In a league of slow games, the days for each move.
    pub days: Option<u32>,
    /// Each game's turn limit.
    pub turns: Option<u32>,
    /// Whether the games are played for ratings.
    pub rated: bool,
    /// Whether the lobby lists it.
    pub public: bool,
    /// The pause between rounds, if they start by themselves.
    pub pause_seconds: Option<u32>,
    /// How long a player has for their first move, before they forfeit.
    pub first_move_seconds: u32,
    /// When it was announced, in milliseconds since 1970.
    pub created_at: i64,
    /// `waiting` while entries are open, `playing` from the first round, and `over`.
    pub status: Status,
    /// Why it is over.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ending: Option<TournamentEnding>,
    /// How many rounds have begun.
    pub round: u32,
    /// How many rounds it is to have. Until it starts, that may depend on the entries.
    pub planned_rounds: u32,
    /// How many players the standings have.
    pub entrants: u32,
}

impl TournamentSummary {
    /// A Swiss that has no terms yet, and is waiting.
    pub fn new(id: TournamentId, name: String, organiser: String, game: String) -> Self {
        Self {
            id,
            name,
            organiser,
            game,
            system: PairingSystem::Swiss,
            double: false,
            clock: None,
            days: None,
            turns: None,
            rated: false,
            public: false,
            pause_seconds: None,
            first_move_seconds: 0,
            created_at: 0,
            status: Status::Waiting,
            ending: None,
            round: 0,
            planned_rounds: 0,
            entrants: 0,
        }
    }
}

/// The answer of `GET /api/v1/me/tournaments`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TournamentList {
    /// Those that are not over, and then the others, each the newest first.
    pub tournaments: Vec<TournamentSummary>,
}

/// How a tournament's players are paired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(rename_all = "snake_case")]
pub enum PairingSystem {
    /// Each round pairs those with like scores who have not met.
    #[default]
    Swiss,
    /// Everybody meets everybody.
    RoundRobin,
    /// A system from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// Why a tournament is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(rename_all = "snake_case")]
pub enum TournamentEnding {
    /// Its last round has all its results.
    Completed,
    /// Its organiser ended it early.
    Organiser,
    /// Any further round would repeat a game or a bye, or give somebody one seat too often.
    NoPairing,
    /// Fewer than two players remain.
    TooFewPlayers,
    /// Nothing happened in it for 90 days.
    Idle,
    /// A reason from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// One round's games.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Round {
    /// From 1.
    pub number: u32,
    /// In the order of their boards.
    pub pairings: Vec<Pairing>,
    /// Who gets a point without a game, because the number of players is odd.
    pub bye: Option<String>,
}

/// Two players who meet in a round.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pairing {
    /// Its number in the round, from 1.
    pub board: u32,
    /// Their names, by seat.
    pub players: [String; 2],
    /// Where they play. In a round robin there is none if either has withdrawn or is excused.
    pub room: Option<RoomId>,
    /// What each seat got, once there is a result.
    pub points: Option<[Points; 2]>,
    /// Each seat's pieces at the end, where that is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<[u16; 2]>,
    /// Whether the loser made no first move in time, or was absent.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forfeit: bool,
    /// Whether the organiser set this result.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub set: bool,
}

/// One entrant's line in the standings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Those who are level on all three counts share one.
    pub rank: u32,
    /// Their name.
    pub player: String,
    /// Whether their account is a program's.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bot: bool,
    /// Their rating at this game when they entered.
    pub rating: i32,
    /// One for a win or a bye, and a half for a draw.
    pub points: Points,
    /// The first tie-break: the sum of their opponents' points.
    pub buchholz: Points,
    /// The second tie-break: their pieces less their opponents', over all their games.
    pub piece_difference: i32,
    /// Why they are paired no more, if they have withdrawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub withdrawn: Option<Withdrawal>,
    /// The rounds, past or to come, from which they are excused.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub excused: Vec<u32>,
}

/// Why an entrant is paired no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
#[serde(rename_all = "snake_case")]
pub enum Withdrawal {
    /// They withdrew, or have left the server. Only they can enter again.
    Own,
    /// The organiser withdrew them, and alone can enter them again.
    Organiser,
    /// They forfeited twice. They or the organiser can enter them again.
    Forfeits,
    /// A reason from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// One player's own part in a tournament, wherever they stand in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct EntrantStatus {
    /// The tournament.
    pub tournament: TournamentId,
    /// Their line in the standings, unless they have not entered.
    pub standing: Option<Standing>,
    /// Their pairing in the latest round, if they have one.
    pub pairing: Option<Pairing>,
    /// Whether they have the latest round's bye.
    pub bye: bool,
}

impl EntrantStatus {
    /// A player who has not entered.
    pub const fn new(tournament: TournamentId) -> Self {
        Self { tournament, standing: None, pairing: None, bye: false }
    }
}

/// The games of a tournament's latest round, as they stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TournamentBoards {
    /// The tournament.
    pub tournament: TournamentId,
    /// At most [`MAX_GAMES`](Self::MAX_GAMES), in the order of their boards. Finished ones are the first to be left out.
    pub games: Vec<GameSummary>,
}

impl TournamentBoards {
    /// The most games in one message.
    pub const MAX_GAMES: usize = 64;

    /// Takes the games in the order of their boards.
    pub const fn new(tournament: TournamentId, games: Vec<GameSummary>) -> Self {
        Self { tournament, games }
    }
}

/// A room's place in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TournamentGame {
    /// The tournament.
    pub id: TournamentId,
    /// Its name.
    pub name: String,
    /// The round, from 1.
    pub round: u32,
    /// The board in that round, from 1.
    pub board: u32,
}

impl TournamentGame {
    /// Takes the tournament, the round and the board.
    pub const fn new(id: TournamentId, name: String, round: u32, board: u32) -> Self {
        Self { id, name, round, board }
    }
}
