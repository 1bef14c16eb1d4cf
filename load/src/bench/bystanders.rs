//! Times the moves of one ordinary room while something else loads the server.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Context;
use tokio::time::{Instant, sleep};

use super::timings::Timings;
use crate::players::Room;

/// Plays in a room until `work` is done. Returns its outcome, and the time from each move to the mover's own update.
pub(super) async fn time_moves_during<T>(
    room: &mut Room,
    work: impl Future<Output = T>,
) -> anyhow::Result<(T, Timings)> {
    const THINKING: Duration = Duration::from_millis(10);
    let is_done = Cell::new(false);
    let working = async {
        let outcome = work.await;
        is_done.set(true);
        Ok(outcome)
    };
    let playing = async {
        let mut times = Vec::new();
        while times.is_empty() || !is_done.get() {
            room.idle(sleep(THINKING)).await?;
            let sent = Instant::now();
            times.push(room.play_timing_the_mover().await?.context("The mover never saw their move.")? - sent);
        }
        Timings::new(times)
    };
    tokio::try_join!(working, playing)
}
