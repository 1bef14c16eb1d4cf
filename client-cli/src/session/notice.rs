//! What a session has to tell its player.

use oddclusters_protocol::{ClientMessage, Event, Handoff, Refusal, Square};

use super::{Attendance, Undelivered};
use crate::storage::Rollback;

/// Something to tell the player. The session's room already shows it.
#[derive(Debug)]
pub(crate) enum Notice {
    /// The room changed. Hidden chat is left out.
    Update(Vec<Event>),
    /// An action has been carried out, and has left the outbox. Its update came before.
    Done,
    /// What the player has just asked for is refused.
    Refused(Refusal),
    /// The actions in the outbox have had no answer for a while.
    Late,
    /// An action that was kept waiting has left the outbox without being confirmed.
    Undelivered(ClientMessage, Undelivered),
    /// Somebody came or went, or the wait for somebody is over. This is the attendance as it was before.
    Presence(Attendance),
    /// The code that was asked for.
    Handoff(Handoff),
    /// The move that was asked for, in the present position.
    Hint(Square),
    /// The session is now in the room of the rematch.
    Rematch,
    /// The connection broke for this reason, and is being restored.
    Lost(String),
    /// The connection is back. [`Session::catch_up`](super::Session::catch_up) has what was missed.
    Back {
        /// Whether the game had ended before the break, and still has.
        was_over: bool,
    },
    /// The server has an earlier state of the room than the player has seen, as after a restore from a backup.
    RolledBack(Rollback),
    /// The terminal that hosted the room has gone, and this one has taken its port.
    Hosting,
}
