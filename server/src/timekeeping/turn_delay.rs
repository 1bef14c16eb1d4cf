//! Adds up how long the server has kept the player to move waiting, so that their clock is not charged for it.

use oddclusters_protocol::Step;

use crate::room::Room;

/// The server's delays in the present turn of one room. It is kept in memory, and starts again with every turn.
#[derive(Debug, Default)]
pub(crate) struct TurnDelay {
    /// The step, and the time at which its turn began, that `ms` is about.
    turn: (Step, Option<i64>),
    ms: i64,
    /// The time up to which delays have been counted, so that none is counted twice.
    counted_until: i64,
    /// How many slow welcomes have been counted at this step.
    waits: u32,
}

impl TurnDelay {
    /// A wait up to this long is ordinary work, which each move's allowance for the network covers.
    const ORDINARY_MS: i64 = 100;
    /// How many longer waits count at one step. With no limit, a player could stop their clock by flooding the room.
    const MAX_WAITS: u32 = 4;
    /// How long the clock stands after the store has refused a move, so that the player can send it again.
    const RETRY_MS: i64 = 5_000;

    /// No delay so far, in a room that has just been loaded.
    pub(crate) fn new(room: &Room) -> Self {
        Self {
            turn: (room.step(), room.turn_began_at()),
            ms: 0,
            counted_until: room.turn_began_at().unwrap_or(i64::MAX),
            waits: 0,
        }
    }

    /// The total so far, in milliseconds.
    pub(crate) fn ms(&self) -> i64 {
        self.ms
    }

    /// Notes that the players hear of the room's latest row at `now`.
    ///
    /// A turn begins when the move before it is decided. Storing that move, and passing it between nodes, is a delay.
    /// A turn that begins again at the same step has been refunded, delays and all.
    pub(crate) fn note_row(&mut self, room: &Room, now: i64) {
        let fresh = Self::new(room);
        match fresh.turn {
            turn if turn == self.turn => {}
            (step, _) if step == self.turn.0 => *self = Self { waits: self.waits, ..fresh },
            _ => {
                *self = fresh;
                self.count(0, now);
            }
        }
    }

    /// Notes that the mover, who asked at `since` to return to their seat, is welcomed only `now`.
    pub(crate) fn note_welcome(&mut self, since: i64, now: i64) {
        if now - since > Self::ORDINARY_MS && self.waits < Self::MAX_WAITS {
            self.waits += 1;
            self.count(since, now);
        }
    }

    /// Notes that a move which came at `since` is refused `now`, because the server could not store it.
    pub(crate) fn note_failed_move(&mut self, since: i64, now: i64) {
        self.count(since, now + Self::RETRY_MS);
    }

    /// Adds the part of a span of time that lies in this turn, and has not been counted yet.
    fn count(&mut self, from: i64, until: i64) {
        self.ms += until.saturating_sub(from.max(self.counted_until)).max(0);
        self.counted_until = self.counted_until.max(until);
    }
}
