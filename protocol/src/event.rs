//! What happened between one state and the next.

use serde::{Deserialize, Serialize};

use crate::{Proposal, RoomId, Seat, Square};

/// One thing to tell the players. The state that comes with it already includes its effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The free seat was taken.
    Joined {
        /// The seat that was free.
        seat: Seat,
    },
    /// A move was made.
    Placed {
        /// The mover.
        seat: Seat,
        /// Where the piece went.
        square: Square,
    },
    /// The move made an even cluster, which was removed.
    EvenCluster {
        /// The mover, whose pieces these were.
        seat: Seat,
        /// The whole cluster, the new piece included.
        squares: Vec<Square>,
    },
    /// The move flipped opposing stones.
    Flipped {
        /// The mover, whose stones these now are.
        seat: Seat,
        /// The flipped stones.
        squares: Vec<Square>,
    },
    /// After the move, one seat has no legal square, so the other moves again.
    Passed {
        /// The seat that cannot move.
        seat: Seat,
    },
    /// Moves were undone.
    TakenBack {
        /// How many moves were undone.
        moves: u32,
    },
    /// An offer was made.
    Offered {
        /// Who made it.
        seat: Seat,
        /// What they propose.
        what: Proposal,
    },
    /// An offer was turned down.
    Declined {
        /// Who turned it down.
        seat: Seat,
        /// What was proposed.
        what: Proposal,
        /// The computer's reason, as a sentence.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        why: Option<String>,
    },
    /// An offer was taken back.
    Withdrawn {
        /// Who had made it.
        seat: Seat,
        /// What was proposed.
        what: Proposal,
    },
    /// A code from `handoff` was used, so one more device has this seat.
    Redeemed {
        /// The seat that the code opened.
        seat: Seat,
    },
    /// A guest's seat passed to a player's account, so that its tokens no longer open it.
    Adopted {
        /// The seat.
        seat: Seat,
    },
    /// A player who had no name gave one.
    Named {
        /// That player's seat.
        seat: Seat,
    },
    /// A player said something.
    Chat {
        /// The speaker.
        seat: Seat,
        /// What they said.
        text: String,
    },
    /// The clocks run again after an outage or a pause, whose time was not charged. The mover's clock starts to count
    /// down after the state's `hold_ms`.
    Resumed,
    /// The clocks stopped, because both players left a game on a private server.
    Paused,
    /// A rematch began. Each player's socket is welcomed to it next.
    Rematch {
        /// The new room.
        room: RoomId,
    },
    /// The game ended. The state's `result` says how.
    Ended,
    /// An event from a later version.
    #[serde(other)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}
