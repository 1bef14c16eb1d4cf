//! A room's times as they stand between two states: what each player has left, and what is being counted down.

use std::time::Duration;

use oddclusters_protocol::{Seat, Status};
use tokio::time::Instant;

use super::Room;

/// Something other than a player's own time that runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Countdown {
    /// The time for a first move, after which a public game is aborted and a tournament's is forfeited.
    FirstMove,
    /// The wait until paused clocks may be started.
    StartClocks,
    /// The wait until the win may be claimed.
    Claim,
    /// The hold of a clock after a pause or an outage.
    Hold,
}

impl Room {
    /// A seat's remaining time in milliseconds, in a timed game. A clock runs on while the connection is down, as the
    /// server's does, unless the server has said that it stops.
    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<u64> {
        let until = self.lost_at.filter(|_| self.has_server_stopped).unwrap_or(now);
        Some(self.state.clock?.left_after(seat, (until - self.arrived).as_millis() as u64))
    }

    /// The seat whose clock is running, as far as this client can tell.
    pub(crate) fn running_clock(&self) -> Option<Seat> {
        self.state.clock?.running.filter(|_| self.lost_at.is_none() || !self.has_server_stopped)
    }

    /// Whether a seat is short of time in a game that is under way.
    pub(crate) fn is_low_on_time(&self, seat: Seat, now: Instant) -> bool {
        self.state.result.is_none() && self.time_left(seat, now).is_some_and(|left| left <= self.low_time_ms())
    }

    /// When a seat's clock will be low, if it is running.
    pub(super) fn low_time_at(&self, seat: Seat) -> Option<Instant> {
        let clocks = self.state.clock.filter(|_| self.running_clock() == Some(seat))?;
        let wait = clocks.left_ms[seat].saturating_sub(self.low_time_ms()).saturating_add(clocks.hold_ms);
        self.arrived.checked_add(Duration::from_millis(wait))
    }

    /// The countdown that matters most, and what is left of it. With the connection down, none can be trusted.
    pub(crate) fn countdown(&self, now: Instant) -> Option<(Countdown, Duration)> {
        let clocks = self.state.clock.filter(|_| self.lost_at.is_none() && self.state.status == Status::Playing)?;
        let after = |ms| self.arrived.checked_add(Duration::from_millis(ms));
        let ends = [
            (Countdown::FirstMove, clocks.abort_in_ms.and_then(after)),
            (Countdown::StartClocks, self.attendance.start_clocks.end()),
            (Countdown::Claim, self.attendance.claim.end()),
            (Countdown::Hold, clocks.running.and(after(clocks.hold_ms))),
        ];
        ends.into_iter().find_map(|(countdown, end)| Some((countdown, end.filter(|&end| end > now)? - now)))
    }

    /// The time that counts as low: 20 seconds, or a third of a shorter game.
    fn low_time_ms(&self) -> u64 {
        self.state.clock.map_or(0, |clocks| (clocks.control.initial_ms / 3).min(20_000))
    }
}
