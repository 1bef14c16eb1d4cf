//! Limits the guessing of passwords, by address and by name, so that a stranger still cannot lock a player out.
//!
//! An attempt is counted before its password is checked, so that many at once gain nothing, and is given back if the
//! password was right.

use std::time::Duration;

use tokio::time::Instant;

use super::address::Address;
use super::rate_limiter::{RateLimiter, Resource};
use super::token_bucket::Rate;

/// Whose allowance a wrong password uses up.
#[derive(Clone, Debug, Hash)]
enum Allowance {
    /// Everything from one address.
    Address(Address),
    /// One name from one address.
    NameAt(String, Address),
    /// One name from everywhere.
    Name(String),
    /// What an address may still try for a name whose own allowance others have used up.
    Reserve(String, Address),
    /// A browser that has signed in with this name before. It needs no other allowance.
    Device(String),
}

/// What one attempt has been charged.
#[derive(Debug, Default)]
pub(crate) struct PasswordAttempt(Vec<(Allowance, Rate)>);

impl PasswordAttempt {
    /// The wrong passwords for one name, from one address or device.
    const NEARBY: Rate = Rate { uses: 10, period: Duration::from_secs(600) };
    /// The wrong passwords for one name, from everywhere.
    const NAME: Rate = Rate::hourly(100);
    /// The same from one address, once that has been used up.
    const RESERVE: Rate = Rate::hourly(3);

    /// Counts an attempt for a name, from an address that may make `address_rate` wrong ones. `device` identifies a
    /// browser that has signed in with that name before. The error is how long until an attempt is allowed.
    pub(crate) fn begin(
        limiter: &mut RateLimiter,
        (address, address_rate): (Address, Rate),
        name: &str,
        device: Option<&str>,
    ) -> Result<Self, Duration> {
        let mut attempt = Self::default();
        if let Some(device) = device
            && attempt.charge(limiter, Allowance::Device(device.to_owned()), Self::NEARBY).is_ok()
        {
            return Ok(attempt);
        }
        let mut charge_all = || {
            attempt.charge(limiter, Allowance::Address(address), address_rate)?;
            attempt.charge(limiter, Allowance::NameAt(name.to_owned(), address), Self::NEARBY)?;
            (attempt.charge(limiter, Allowance::Name(name.to_owned()), Self::NAME))
                .or_else(|_| attempt.charge(limiter, Allowance::Reserve(name.to_owned(), address), Self::RESERVE))
        };
        match charge_all() {
            Ok(()) => Ok(attempt),
            Err(wait) => {
                attempt.refund(limiter);
                Err(wait)
            }
        }
    }

    /// Gives back all that the attempt was charged.
    pub(crate) fn refund(self, limiter: &mut RateLimiter) {
        for (allowance, rate) in self.0 {
            limiter.bucket(allowance, Resource::WrongPassword).refund(rate);
        }
    }

    /// Takes one use of an allowance, if it has one.
    fn charge(&mut self, limiter: &mut RateLimiter, allowance: Allowance, rate: Rate) -> Result<(), Duration> {
        limiter.bucket(&allowance, Resource::WrongPassword).take(1, rate, Instant::now())?;
        self.0.push((allowance, rate));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use super::*;

    /// How many of 500 wrong passwords are let through.
    fn guesses(limiter: &mut RateLimiter, host: u8, name: impl Fn(u32) -> String, device: Option<&str>) -> usize {
        let from = (IpAddr::from([192, 0, 2, host]).into(), Rate::hourly(300));
        (0..500).filter(|&number| PasswordAttempt::begin(limiter, from, &name(number), device).is_ok()).count()
    }

    fn ada(_: u32) -> String {
        "ada".into()
    }

    #[tokio::test(start_paused = true)]
    async fn guessing_from_many_addresses_slows_down_and_leaves_the_player_a_way_in() {
        let limiter = &mut RateLimiter::default();
        let allowed: Vec<_> = (1..=12).map(|host| guesses(limiter, host, ada, None)).collect();
        assert_eq!(allowed, [10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 3, 3]);
    }

    #[tokio::test(start_paused = true)]
    async fn a_classmate_who_uses_up_the_address_does_not_lock_out_a_known_device() {
        let limiter = &mut RateLimiter::default();
        assert_eq!(guesses(limiter, 1, |number| number.to_string(), None), 300);
        assert_eq!(guesses(limiter, 1, ada, None), 0);
        assert_eq!(guesses(limiter, 1, ada, Some("her laptop")), 10);
    }

    #[tokio::test(start_paused = true)]
    async fn right_passwords_use_nothing_up() {
        let limiter = &mut RateLimiter::default();
        let from = (IpAddr::from([192, 0, 2, 1]).into(), Rate::hourly(300));
        for _ in 0..1_000 {
            PasswordAttempt::begin(limiter, from, "ada", None).unwrap().refund(limiter);
        }
        assert_eq!(guesses(limiter, 1, ada, None), 10);
    }
}
