//! The pauses between attempts to connect.

use std::time::Duration;

use tokio::time::sleep;

/// The delay between attempts to connect. It doubles each time, with jitter so that clients do not all return at once.
pub(super) struct Backoff(Duration);

impl Backoff {
    const LONGEST: Duration = Duration::from_secs(2);

    /// Starts with a delay that is too short to notice.
    pub(super) fn new() -> Self {
        Self(Duration::from_millis(50))
    }

    /// Sleeps for the current delay, and doubles it.
    pub(super) async fn wait(&mut self) {
        sleep(self.0.mul_f64(rand::random_range(0.5..1.0))).await;
        self.0 = Self::LONGEST.min(self.0 * 2);
    }
}
