//! A token bucket. Its whole state is the instant at which it is full again, as in the generic cell rate algorithm.

use std::time::Duration;

use tokio::time::Instant;

/// So many uses in a period, all of which may come at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rate {
    pub(crate) uses: u32,
    pub(crate) period: Duration,
}

impl Rate {
    /// So many uses in an hour.
    pub(crate) const fn hourly(uses: u32) -> Self {
        Self { uses, period: Duration::from_secs(3600) }
    }
}

/// The uses that somebody has left of a [`Rate`]. The default is a full bucket.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct TokenBucket {
    full_at: Option<Instant>,
}

impl TokenBucket {
    /// Spends some uses, on credit if need be. The error is when the debt will have been paid.
    pub(crate) fn spend(&mut self, uses: u32, rate: Rate, now: Instant) -> Result<(), Instant> {
        let full_at = self.full_at.map_or(now, |at| at.max(now)) + rate.period / rate.uses * uses;
        self.full_at = Some(full_at);
        if full_at <= now + rate.period { Ok(()) } else { Err(full_at - rate.period) }
    }

    /// Gives back one use that was spent.
    pub(crate) fn refund(&mut self, rate: Rate) {
        self.full_at = self.full_at.and_then(|at| at.checked_sub(rate.period / rate.uses));
    }

    /// Spends some uses, if there are so many. The error is how long until there are.
    pub(crate) fn take(&mut self, uses: u32, rate: Rate, now: Instant) -> Result<(), Duration> {
        let mut after = *self;
        after.spend(uses, rate, now).map_err(|paid_at| paid_at - now)?;
        *self = after;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uses_are_saved_up_to_one_period_and_come_back_one_at_a_time() {
        let (rate, start, second) =
            (Rate { uses: 3, period: Duration::from_secs(30) }, Instant::now(), Duration::from_secs(1));
        let mut bucket = TokenBucket::default();
        let mut taken = |after| (0..9).filter(|_| bucket.take(1, rate, start + second * after).is_ok()).count();
        assert_eq!([0, 9, 10, 30, 3600].map(&mut taken), [3, 0, 1, 2, 3]);
        assert_eq!(bucket.take(1, rate, start + second * 3604), Err(second * 6));
        assert_eq!(bucket.take(2, rate, start + second * 3610), Err(second * 10));
        assert_eq!(bucket.take(1, rate, start + second * 3610), Ok(()));
    }

    #[test]
    fn a_debt_takes_as_long_to_pay_as_its_uses_take_to_earn() {
        let (rate, now) = (Rate { uses: 10, period: Duration::from_secs(10) }, Instant::now());
        let mut bucket = TokenBucket::default();
        assert_eq!(bucket.spend(10, rate, now), Ok(()));
        assert_eq!(bucket.spend(4, rate, now), Err(now + Duration::from_secs(4)));
    }
}
