//! The time of a SQLite store. It is the machine's, but it never runs backwards and never stands still.
//!
//! When the machine's clock steps back, the time goes on by the monotonic clock. It is then ahead of the machine's by
//! a skew, which each heartbeat stores, so that other processes and later ones keep the same time. A step forward is
//! followed: it cannot be told from a suspension, and is refunded like one.

use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use rusqlite::Connection;

/// The machine's clock, in milliseconds since 1970.
pub(super) fn machine_time() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |elapsed| elapsed.as_millis() as i64)
}

/// One process's copy of the store's time, in milliseconds since 1970.
pub(super) struct Clock {
    /// Reads the machine's clock.
    machine_time: Box<dyn Fn() -> i64 + Send + Sync>,
    origin: Instant,
    /// The store's time at `origin`. It only grows.
    offset: AtomicI64,
    /// How far the store's time is known to be ahead of the machine's. It only grows.
    skew: AtomicI64,
}

impl Clock {
    /// A smaller difference between the two clocks is put down to rounding and drift.
    const TOLERANCE_MS: i64 = 50;

    /// Starts a clock that is ahead of `machine_time` by `skew`.
    pub(super) fn new(machine_time: impl Fn() -> i64 + Send + Sync + 'static, skew: i64) -> Self {
        let offset = AtomicI64::new(machine_time() + skew);
        Self { machine_time: Box::new(machine_time), origin: Instant::now(), offset, skew: skew.into() }
    }

    /// The store's time.
    pub(super) fn now(&self) -> i64 {
        // In this order, a thread that is held up between the readings can only underestimate the offset.
        let by_machine = self.skew.load(Ordering::Acquire) + (self.machine_time)();
        let elapsed = self.elapsed();
        by_machine.max(self.offset.fetch_max(by_machine - elapsed, Ordering::Relaxed) + elapsed)
    }

    /// The skew, which this raises first if the machine's clock has stepped back.
    pub(super) fn measure_skew(&self) -> i64 {
        let known = self.skew.load(Ordering::Acquire);
        let measured = self.offset.load(Ordering::Relaxed) + self.elapsed() - (self.machine_time)();
        if measured <= known + Self::TOLERANCE_MS {
            return known;
        }
        tracing::warn!(
            by_ms = measured - known,
            "the machine's clock has stepped back, which the games' clocks ignore"
        );
        self.raise_skew(measured);
        measured
    }

    /// Takes over a skew, if it is greater than this clock's.
    pub(super) fn raise_skew(&self, skew: i64) {
        self.skew.fetch_max(skew, Ordering::Release);
    }

    /// The milliseconds since this clock started, by the monotonic clock.
    fn elapsed(&self) -> i64 {
        self.origin.elapsed().as_millis() as i64
    }
}

/// The skew with which a process starts, so that its time is later than any in the database.
///
/// A process that is alone drops the stored skew once the machine's clock has caught up with those times.
pub(super) fn starting_skew(db: &Connection, is_alone: bool) -> rusqlite::Result<i64> {
    let query = "SELECT skew, max(alive_at, coalesce((SELECT at FROM log ORDER BY id DESC LIMIT 1), 0)) FROM uptime";
    let (stored, latest): (i64, i64) = db.query_row(query, [], |row| row.try_into())?;
    let needed = latest + 1 - machine_time();
    Ok(if is_alone && needed <= 0 { 0 } else { stored.max(needed) })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    /// A clock, and the number that is added to the machine's time as it reads it.
    fn stepping() -> (Clock, Arc<AtomicI64>) {
        let step = Arc::new(AtomicI64::new(0));
        let (read, start) = (Arc::clone(&step), Instant::now());
        (Clock::new(move || start.elapsed().as_millis() as i64 + read.load(Ordering::Relaxed), 0), step)
    }

    #[test]
    fn the_time_goes_on_after_a_step_back_and_the_step_becomes_the_skew() {
        let (clock, step) = stepping();
        let before = clock.now();
        assert_eq!(clock.measure_skew(), 0);
        step.store(-3_600_000, Ordering::Relaxed);
        while clock.now() < before + 5 {
            assert!(clock.now() >= before);
        }
        assert!((3_590_000..3_600_010).contains(&clock.measure_skew()));
        assert!(clock.now() < before + 60_000);
    }

    #[test]
    fn a_step_forward_and_the_greater_skew_of_another_process_are_followed() {
        let (clock, step) = stepping();
        step.store(3_600_000, Ordering::Relaxed);
        assert!(clock.now() >= 3_600_000);
        clock.raise_skew(3_600_000);
        clock.raise_skew(5);
        assert!(clock.now() >= 7_200_000);
        assert_eq!(clock.measure_skew(), 3_600_000);
    }
}
