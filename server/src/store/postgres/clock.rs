//! The database's time, which every node shares, kept between readings by this machine's steady clock.
//!
//! It does not run backwards. With each renewal of its lease a node says what time it has, and if the database's machine
//! has been set back from that, the function `advance_clock` stores the difference as a skew that `now_ms` adds.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Instant;

/// A copy of the database's clock, in milliseconds since 1970.
pub(super) struct Clock {
    origin: Instant,
    /// The database's time at `origin`.
    offset: AtomicI64,
    /// The latest time that was read, so that a small correction holds the clock and does not turn it back.
    latest: AtomicI64,
}

impl Default for Clock {
    /// Starts unsynchronised: call [`Self::set`] before reading the time.
    fn default() -> Self {
        Self { origin: Instant::now(), offset: AtomicI64::new(0), latest: AtomicI64::new(0) }
    }
}

impl Clock {
    /// The database's time, going by the last reading and this machine's steady clock.
    pub(super) fn now(&self) -> i64 {
        let now = self.offset.load(Ordering::Relaxed) + self.since_origin(Instant::now());
        now.max(self.latest.fetch_max(now, Ordering::Relaxed))
    }

    /// Takes a reading that was made between two instants. The clock moves only as far as the reading proves it wrong.
    pub(super) fn set(&self, reading: i64, asked: Instant, answered: Instant) {
        let (least, most) = (reading - self.since_origin(answered), reading - self.since_origin(asked));
        self.offset.store(self.offset.load(Ordering::Relaxed).clamp(least, most), Ordering::Relaxed);
    }

    /// The milliseconds from this clock's creation to an instant.
    fn since_origin(&self, instant: Instant) -> i64 {
        instant.duration_since(self.origin).as_millis() as i64
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_slow_answer_leaves_the_clock_alone_and_a_jump_is_followed() {
        let clock = Clock::default();
        let offset_after = |reading, asked, answered| {
            let [asked, answered] = [asked, answered].map(|ms| clock.origin + Duration::from_millis(ms));
            clock.set(reading, asked, answered);
            clock.offset.load(Ordering::Relaxed)
        };
        assert_eq!(offset_after(50_010, 9, 11), 49_999);
        assert_eq!(offset_after(50_501, 500, 1_400), 49_999);
        assert_eq!(offset_after(42_000, 2_000, 2_001), 40_000);
        let before = clock.now();
        assert_eq!(offset_after(42_900, 3_000, 3_001), 39_900);
        assert!(clock.now() >= before);
    }
}
