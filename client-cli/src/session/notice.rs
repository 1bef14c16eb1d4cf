//! What a session has to tell its player.

use oddclusters_protocol::{ClientMessage, Event, Handoff, Reason, Refusal, Seat, Square};

use super::{Attendance, Room, Undelivered, Wait};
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
    /// The clock of this seat, which is played from here, has run low. It is said once in a game.
    LowTime(Seat),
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

impl Notice {
    /// Whether a player who is looking elsewhere should be called for this. Their turn coming is not judged here.
    pub(crate) fn calls_player(&self, room: &Room) -> bool {
        let is_call = match self {
            Self::Update(events) => events.iter().any(|event| is_news(event, room)),
            Self::Presence(before) => {
                let has_ended = |before: Wait, now: Wait| before != Wait::Over && now == Wait::Over;
                has_ended(before.claim, room.attendance.claim)
                    || has_ended(before.start_clocks, room.attendance.start_clocks)
            }
            Self::Back { .. } => room.has_remote_player() && room.offer_to_answer().is_some(),
            Self::LowTime(_) | Self::Undelivered(..) | Self::RolledBack(_) => true,
            _ => false,
        };
        is_call && !room.seats.is_empty()
    }
}

/// Whether an event is news that the player did not bring about, and may want to answer.
fn is_news(event: &Event, room: &Room) -> bool {
    match *event {
        Event::Joined { seat }
        | Event::Offered { seat, .. }
        | Event::Declined { seat, .. }
        | Event::Chat { seat, .. } => room.is_remote(seat),
        Event::Ended => room.state.result.is_some_and(|result| match (result.reason, result.winner) {
            (Reason::Timeout, _) => true,
            (Reason::Resigned, Some(winner)) => room.is_remote(winner.other()),
            _ => room.has_remote_player(),
        }),
        _ => false,
    }
}
