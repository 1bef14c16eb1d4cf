//! A room as lists of games show it. A summary is stored when the room's players or its status change, and a snapshot
//! with every row.

use oddclusters_protocol::{GameSummary, Grid, RoomId, Seat, Square, Status};
use serde::{Deserialize, Serialize};

use super::{Entry, Room};

/// What moves have changed since a room's summary was stored. It is stored with every move, so its names are short.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Snapshot {
    #[serde(rename = "b")]
    board: Grid,
    #[serde(rename = "s")]
    score: [u16; 2],
    #[serde(rename = "m")]
    moves: u32,
    #[serde(rename = "l")]
    last_move: Option<Square>,
    #[serde(rename = "t")]
    to_move: Option<Seat>,
    /// The awaited move's deadline, less the server's downtime when it was set. Later downtime is refunded.
    #[serde(rename = "d", default, skip_serializing_if = "Option::is_none")]
    deadline: Option<i64>,
    /// In a tournament's game, each seat's time as the turn began.
    #[serde(rename = "c", default, skip_serializing_if = "Option::is_none")]
    clocks_ms: Option<[u64; 2]>,
}

impl Snapshot {
    /// The text that is stored.
    pub(crate) fn encode(&self) -> String {
        serde_json::to_string(self).expect("a snapshot is valid JSON")
    }

    /// Brings a summary up to date, given the time and the server's total downtime.
    pub(crate) fn update(self, summary: &mut GameSummary, now: i64, downtime: i64) {
        summary.board = self.board;
        summary.score = self.score;
        summary.moves = self.moves;
        summary.last_move = self.last_move;
        summary.to_move = self.to_move;
        summary.clocks_ms = self.clocks_ms;
        summary.time_left_ms = self.deadline.map(|deadline| (deadline + downtime - now).max(0).cast_unsigned());
    }
}

impl Room {
    /// The room as a list shows it, with the mover charged up to the time `at`.
    pub(crate) fn summary(&self, id: RoomId, at: i64) -> GameSummary {
        let mut summary = GameSummary::new(id, self.state(at), self.created_at);
        summary.ended_at = self.ended_at;
        summary
    }

    /// Whether these entries change the stored summary of a signed-in player's game. The answer is the same before and
    /// after they are applied.
    pub(crate) fn is_summary_changed_by(&self, entries: &[Entry]) -> bool {
        entries.iter().any(|entry| match entry {
            Entry::PlayerSeated { .. } | Entry::Adopted { .. } => true,
            Entry::Seated { .. } | Entry::Named { .. } | Entry::Ended { .. } => self.has_accounts(),
            _ => false,
        })
    }

    /// If these entries [change the summary](Self::is_summary_changed_by): the room as it is after them.
    pub(crate) fn after_summary_change(&self, entries: &[Entry], at: i64) -> Option<Self> {
        self.is_summary_changed_by(entries).then(|| {
            let mut after = self.clone();
            after.apply(entries.to_vec(), at, &mut drop).expect("a room's own decision applies to it");
            after
        })
    }

    /// The snapshot once these entries are applied, if a signed-in player is then playing here. The entries must not
    /// [change the summary](Self::after_summary_change).
    pub(crate) fn snapshot_after(&self, entries: &[Entry]) -> Option<Snapshot> {
        if !self.has_accounts() || self.status() != Status::Playing {
            return None;
        }
        let mut position = self.game.position().clone();
        let mut moves = self.game.moves().len();
        let mut last_move = self.game.moves().last().copied();
        for entry in entries {
            match *entry {
                Entry::Moved(row, column) => {
                    last_move = Some(position.play(Square::new(row, column)).ok()?.square);
                    moves += 1;
                }
                Entry::TookBack { keep } => {
                    let mut earlier = self.game.clone();
                    earlier.rewind(keep);
                    position = earlier.position().clone();
                    last_move = earlier.moves().last().copied();
                    moves = keep;
                }
                _ => {}
            }
        }
        Some(Snapshot {
            board: position.grid(),
            score: position.score(),
            moves: moves as u32,
            last_move,
            to_move: position.to_move(),
            deadline: self.timer_after(entries).map(|timer| timer.deadline - timer.downtime),
            clocks_ms: self.left_after(entries).filter(|_| self.terms.tournament.is_some()),
        })
    }
}
