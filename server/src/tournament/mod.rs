//! A tournament as a pure state machine, built like a [room](crate::room). Call it in this order:
//!
//! 1. [`Tournament::plan`] gives the entries that start a log, and [`Tournament::open`] makes a tournament of them.
//! 2. [`Tournament::due`] gives the entries that follow unasked, such as the next round after a pause.
//! 3. Once nothing is due, [`Tournament::decide`] turns a command into entries, or refuses it.
//! 4. The caller stores the entries, and only then hands them to [`Tournament::apply`].

mod announce;
mod apply;
mod decide;
mod entrants;
mod entry;
mod round_robin;
mod rounds;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;
mod view;

use std::collections::{BTreeSet, HashMap};

use oddclusters_protocol::{RoomId, TournamentId};

pub(crate) use self::decide::{Command, Context};
pub(crate) use self::entry::{Board, Entry};
use self::entry::{GivenResult, StoredEnding, StoredWithdrawal, Terms};
pub(crate) use self::view::View;
use crate::room::{Account, PlayedResult, PlayerId};

/// One tournament: the result of applying every entry of its log.
#[derive(Clone, Debug)]
pub(crate) struct Tournament {
    id: TournamentId,
    /// How many rows of the log have been applied.
    seq: u64,
    terms: Terms,
    /// The times of the log's first and last rows, in milliseconds since 1970.
    created_at: i64,
    changed_at: i64,
    /// Everybody who has ever entered, in that order. Elsewhere an entrant is an index into this.
    entrants: Vec<Entrant>,
    index: HashMap<PlayerId, usize>,
    rounds: Vec<Round>,
    /// How many rounds there are to be, once the first has begun.
    planned_rounds: Option<u32>,
    /// When the latest round got its last result.
    round_ended_at: Option<i64>,
    /// Whether the next round has failed to start by itself, and the field has not changed since.
    is_postponed: bool,
    ending: Option<StoredEnding>,
}

/// A player who has entered.
#[derive(Clone, Debug)]
struct Entrant {
    account: Account,
    /// Their rating when they entered, which orders the first round.
    rating: i32,
    /// Whether the standings have them. One who withdraws before the start leaves no line there.
    is_listed: bool,
    withdrawn: Option<StoredWithdrawal>,
    /// The numbers of the rounds that they sit out.
    excused: BTreeSet<u32>,
    /// How many rounds had begun when they last entered. Earlier forfeits no longer count toward a withdrawal.
    entered_after: usize,
    /// How many entries of the log concern only them.
    changes: u32,
}

/// A round that has begun.
#[derive(Clone, Debug)]
struct Round {
    pairings: Vec<Pairing>,
    bye: Option<usize>,
}

/// Two entrants who meet.
#[derive(Clone, Debug)]
struct Pairing {
    /// By seat.
    players: [usize; 2],
    /// There is none if either was absent from a round robin's round.
    room: Option<RoomId>,
    played: Option<PlayedResult>,
    /// The organiser's result, which counts in place of the played one.
    set: Option<GivenResult>,
}

impl Pairing {
    /// Each seat's half points, once there is a result.
    fn halves(&self) -> Option<[u8; 2]> {
        self.set.map(|set| set.halves).or_else(|| self.played?.halves)
    }

    /// Each seat's pieces, if the result that counts has them.
    fn score(&self) -> Option<[u16; 2]> {
        self.set.map_or_else(|| self.played?.score, |set| set.score)
    }

    /// Whether the result that counts is a forfeit.
    fn is_forfeit(&self) -> bool {
        self.set.is_none() && self.played.is_some_and(|played| played.is_forfeit)
    }

    /// The entrants who did not come to their game: a forfeit's loser, or both if the organiser has set 0-0. A round
    /// robin's pairing that had no room is not held against anybody.
    fn absentees(&self) -> impl Iterator<Item = usize> {
        let halves = self.halves().filter(|_| self.room.is_some());
        let has_absentee = self.is_forfeit() || self.set.is_some_and(|set| set.halves == [0, 0]);
        let seats = (0..2).filter(move |&seat| has_absentee && halves.is_some_and(|halves| halves[seat] == 0));
        seats.map(|seat| self.players[seat])
    }
}

/// Who meets whom in a round, by seat and in the order of the boards, and who has the bye.
#[derive(Debug, Default, PartialEq, Eq)]
struct Draw {
    pairs: Vec<[usize; 2]>,
    bye: Option<usize>,
}

impl Draw {
    /// Turns places in a field into the entrants who have them.
    fn among(self, field: &[usize]) -> Self {
        Self {
            pairs: self.pairs.into_iter().map(|pair| pair.map(|place| field[place])).collect(),
            bye: self.bye.map(|place| field[place]),
        }
    }
}
