//! What happens in a session because time passes, with no message from the server.

use oddclusters_protocol::Seat;
use tokio::time::Instant;

use super::{Notice, Session, Wait};

/// Something that a session does at a set time.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    /// Says that the win may be claimed.
    Claim,
    /// Says that paused clocks may be started.
    StartClocks,
    /// Applies the `presence` that was held back at the start of a rematch.
    HeldPresence,
    /// Says that the answers to the waiting actions are late.
    LateAnswer,
    /// Says that the time of this seat, which is played from here, is low.
    LowTime(Seat),
}

impl Session {
    /// The timer that is due first, and when.
    pub(super) fn next_timer(&self) -> Option<(Instant, Timer)> {
        let room = &self.room;
        let is_live = room.lost_at.is_none() && room.state.result.is_none();
        let timers = [
            (room.attendance.claim.end().filter(|_| is_live), Timer::Claim),
            (room.attendance.start_clocks.end().filter(|_| is_live), Timer::StartClocks),
            (self.held_presence.map(|(end, _)| end), Timer::HeldPresence),
            (room.outbox.late_at(), Timer::LateAnswer),
        ];
        let unwarned = room.seats.iter().filter(|&&seat| !self.is_warned_of_time[seat]);
        let low_times = unwarned.map(|&seat| (room.low_time_at(seat), Timer::LowTime(seat)));
        timers.into_iter().chain(low_times).filter_map(|(at, timer)| Some((at?, timer))).min()
    }

    /// Does what a timer stands for.
    pub(super) fn on_timer(&mut self, timer: Timer) {
        let before = self.room.attendance;
        match timer {
            Timer::Claim => {
                self.room.attendance.claim = Wait::Over;
                self.notices.push_back(Notice::Presence(before));
            }
            Timer::StartClocks => {
                self.room.attendance.start_clocks = Wait::Over;
                self.notices.push_back(Notice::Presence(before));
            }
            Timer::HeldPresence => {
                if let Some((_, presence)) = self.held_presence.take() {
                    self.on_presence(presence);
                }
            }
            Timer::LowTime(seat) => {
                self.is_warned_of_time[seat] = true;
                self.notices.push_back(Notice::LowTime(seat));
            }
            Timer::LateAnswer => {
                self.mark_late();
                self.notices.push_back(Notice::Late);
            }
        }
    }
}
