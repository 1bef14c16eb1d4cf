//! Adds up how long the server has kept the player to move waiting, so that their clock is not charged for it.

use oddclusters_protocol::Step;

use crate::room::Room;

/// The server's delays in the present turn of one room. It is kept in memory, and starts again with every turn.
#[derive(Debug, Default)]
pub(crate) struct TurnDelay {
    /// The step, and the time at which its turn began, that `ms` is about.
    turn: (Step, Option<i64>),
    ms: i64,
    waits: u32,
}

impl TurnDelay {
    /// A wait up to this long is ordinary work, which each move's allowance for the network covers.
    const ORDINARY_MS: i64 = 100;
    /// How many longer waits count in one turn. With no limit, a player could stop their clock by flooding the room.
    const MAX_WAITS: u32 = 4;

    /// No delay so far, in a room that has just been loaded.
    pub(crate) fn new(room: &Room) -> Self {
        Self { turn: (room.step(), room.turn_began_at()), ms: 0, waits: 0 }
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
            (step, Some(began_at)) if step != self.turn.0 => *self = Self { ms: (now - began_at).max(0), ..fresh },
            _ => *self = fresh,
        }
    }

    /// Notes that the mover could do nothing from `since` until `now`, for want of the server's answer.
    pub(crate) fn note_wait(&mut self, since: i64, now: i64) {
        let Some(began_at) = self.turn.1 else { return };
        let waited = now - since.max(began_at + self.ms);
        if waited > Self::ORDINARY_MS && self.waits < Self::MAX_WAITS {
            self.waits += 1;
            self.ms += waited;
        }
    }
}
