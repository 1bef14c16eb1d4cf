//! Pings a socket, and notices when it falls silent.

use std::time::Duration;

use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at, sleep_until};

use super::socket::Loss;

/// When a socket's next ping is due, and when it was last heard from.
pub(super) struct Heartbeat {
    pings: Interval,
    heard: Instant,
}

impl Heartbeat {
    /// Starts for a socket that has just been heard from.
    pub(super) fn new(period: Duration) -> Self {
        let heard = Instant::now();
        let mut pings = interval_at(heard + period, period);
        pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { pings, heard }
    }

    /// Notes that a frame has come.
    pub(super) fn hear(&mut self) {
        self.heard = Instant::now();
    }

    /// Waits until a ping is due, or fails once the socket has been silent for three periods. It is safe to cancel.
    pub(super) async fn next_ping(&mut self) -> Result<(), Loss> {
        const MISSED_PINGS: u32 = 3;
        let deadline = self.heard + self.pings.period() * MISSED_PINGS;
        tokio::select! {
            biased;
            _ = self.pings.tick() => Ok(()),
            () = sleep_until(deadline) => Err(Loss::Other("the server is silent".into())),
        }
    }
}
