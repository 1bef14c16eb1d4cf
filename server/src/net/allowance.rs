//! A rate that may be saved up. The whole state is one instant, as in the generic cell rate algorithm.

use std::time::Duration;

use tokio::time::Instant;

/// So many uses in a period, all of which may come at once.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rate {
    pub(super) uses: u32,
    pub(super) period: Duration,
}

/// What somebody has left of a [`Rate`]. The default is all of it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    whole_at: Option<Instant>,
}

impl Allowance {
    /// Spends some uses, on credit if need be. The error is when the debt will have been paid.
    pub(super) fn spend(&mut self, uses: u32, rate: Rate, now: Instant) -> Result<(), Instant> {
        let whole_at = self.whole_at.map_or(now, |at| at.max(now)) + rate.period / rate.uses * uses;
        self.whole_at = Some(whole_at);
        if whole_at <= now + rate.period { Ok(()) } else { Err(whole_at - rate.period) }
    }

    /// Spends one use, if there is one. The error is how long until there is.
    pub(super) fn take(&mut self, rate: Rate, now: Instant) -> Result<(), Duration> {
        self.spend(1, rate, now).inspect_err(|_| self.refund(rate)).map_err(|paid_at| paid_at - now)
    }

    /// Gives one use back.
    pub(super) fn refund(&mut self, rate: Rate) {
        self.whole_at = self.whole_at.and_then(|at| at.checked_sub(rate.period / rate.uses));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uses_are_saved_up_to_one_period_and_come_back_one_at_a_time() {
        let (rate, start, second) =
            (Rate { uses: 3, period: Duration::from_secs(30) }, Instant::now(), Duration::from_secs(1));
        let mut allowance = Allowance::default();
        let mut taken = |after| (0..9).filter(|_| allowance.take(rate, start + second * after).is_ok()).count();
        assert_eq!([0, 9, 10, 30, 3600].map(&mut taken), [3, 0, 1, 2, 3]);
        assert_eq!(allowance.take(rate, start + second * 3604), Err(second * 6));
        allowance.refund(rate);
        assert_eq!(allowance.take(rate, start + second * 3604), Ok(()));
    }

    #[test]
    fn a_debt_takes_as_long_to_pay_as_its_uses_take_to_earn() {
        let (rate, now) = (Rate { uses: 10, period: Duration::from_secs(10) }, Instant::now());
        let mut allowance = Allowance::default();
        assert_eq!(allowance.spend(10, rate, now), Ok(()));
        assert_eq!(allowance.spend(4, rate, now), Err(now + Duration::from_secs(4)));
    }
}
