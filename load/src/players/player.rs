//! One person at a room: a seat, a link, and how far they have followed the game.

use std::fmt;

use anyhow::ensure;
use oddclusters_protocol::{Seat, State, Status, Token};

use super::link::Link;

/// How far a player's present socket has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    Away,
    /// Connected, and yet to ask for the seat.
    Outside,
    /// Has asked, at a time when the room's players had seen `floor` moves.
    Entering {
        floor: u32,
    },
    Seated,
}

/// The part of a state that tells how late it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    seq: u64,
    pub(super) moves: u32,
    has_begun: bool,
}

impl From<&State> for Progress {
    /// Leaves the position to the witness.
    fn from(state: &State) -> Self {
        Self { seq: state.seq, moves: state.moves, has_begun: state.status != Status::Waiting }
    }
}

/// A client.
pub(super) struct Player {
    pub(super) seat: Seat,
    pub(super) token: Token,
    pub(super) link: Link,
    pub(super) stage: Stage,
    /// The latest state that they were sent. `None` until the first welcome.
    pub(super) seen: Option<Progress>,
    /// The step of the latest move that they sent on this socket, unless it was refused.
    pub(super) sent: Option<u32>,
    /// The step of the latest move that was in flight when a socket ended. Such a move may still be played.
    pub(super) doubted: Option<u32>,
}

impl Player {
    /// Somebody who is away, and has no seat yet.
    pub(super) fn new(seat: Seat, link: Link) -> Self {
        Self { seat, token: Token::generate(), link, stage: Stage::Away, seen: None, sent: None, doubted: None }
    }

    /// Takes the next update on this socket, which may neither repeat one nor skip a move.
    pub(super) fn follow(&mut self, next: Progress) -> anyhow::Result<()> {
        let last = self.seen.replace(next).filter(|_| self.stage == Stage::Seated);
        let is_next =
            last.is_some_and(|last| next.seq > last.seq && (last.moves..=last.moves + 1).contains(&next.moves));
        ensure!(is_next, "{} was sent {next:?} after {last:?}", self.seat);
        Ok(())
    }

    /// Whether they are in the room, know that its game has begun, and have seen this many moves.
    pub(super) fn has_seen(&self, moves: u32) -> bool {
        self.stage == Stage::Seated && self.seen.is_some_and(|seen| seen.has_begun && seen.moves >= moves)
    }
}

impl fmt::Display for Player {
    /// Says where they are stuck.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {:?}, and has seen {:?}", self.seat, self.stage, self.seen)?;
        self.link.obstacle.iter().try_for_each(|obstacle| write!(f, " ({obstacle:#})"))
    }
}
