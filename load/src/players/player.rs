//! One simulated player: a seat, a connection, and how far they have followed the game.

use std::fmt;

use anyhow::ensure;
use oddclusters_protocol::{Seat, State, Status, Token};

use super::connection::Connection;

/// How far a player's present socket has got towards their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Disconnected,
    /// Connected, and yet to ask for the seat.
    Connected,
    /// Has asked for the seat. The welcome must have at least `min_moves`, which the players had seen by then.
    Entering {
        min_moves: u32,
    },
    Seated,
}

/// The part of a state that says how far the game has got.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    seq: u64,
    pub(super) moves: u32,
    has_begun: bool,
}

impl From<&State> for Progress {
    /// Keeps only the counters. The position is checked by the oracle.
    fn from(state: &State) -> Self {
        Self { seq: state.seq, moves: state.moves, has_begun: state.status != Status::Waiting }
    }
}

/// One player's client.
pub(super) struct Player {
    pub(super) seat: Seat,
    pub(super) token: Token,
    pub(super) connection: Connection,
    pub(super) phase: Phase,
    /// The latest state that they were sent. `None` until the first welcome.
    pub(super) seen: Option<Progress>,
    /// The step of the latest move that they sent on this socket, unless it was refused.
    pub(super) sent: Option<u32>,
    /// The step of the latest move that was in flight when a socket ended. Such a move may still be played.
    pub(super) unconfirmed: Option<u32>,
}

impl Player {
    /// A player who is not connected, and has not taken the seat yet.
    pub(super) fn new(seat: Seat, connection: Connection) -> Self {
        Self {
            seat,
            token: Token::generate(),
            connection,
            phase: Phase::Disconnected,
            seen: None,
            sent: None,
            unconfirmed: None,
        }
    }

    /// Records the next update on this socket. Fails if it repeats an update or skips a move.
    pub(super) fn follow(&mut self, next: Progress) -> anyhow::Result<()> {
        let last = self.seen.replace(next).filter(|_| self.phase == Phase::Seated);
        let is_next =
            last.is_some_and(|last| next.seq > last.seq && (last.moves..=last.moves + 1).contains(&next.moves));
        ensure!(is_next, "{} was sent {next:?} after {last:?}", self.seat);
        Ok(())
    }

    /// Whether they are in the room, know that its game has begun, and have seen this many moves.
    pub(super) fn has_seen(&self, moves: u32) -> bool {
        self.phase == Phase::Seated && self.seen.is_some_and(|seen| seen.has_begun && seen.moves >= moves)
    }
}

impl fmt::Display for Player {
    /// Describes the player's phase and progress, for the error of a room that is stuck.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {:?}, and has seen {:?}", self.seat, self.phase, self.seen)?;
        if let Some(error) = &self.connection.last_error {
            write!(f, " ({error:#})")?;
        }
        Ok(())
    }
}
