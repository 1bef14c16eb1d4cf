//! What each address, name or device has used lately, in bounded memory.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, RandomState};

use super::token_bucket::TokenBucket;

/// Something of which only so much may be used in an hour.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) enum Resource {
    Room,
    Guess,
    SignUp,
    WrongPassword,
    SshSession,
}

/// The token buckets that were asked for lately, in two generations. When the younger is full, the older is dropped,
/// which forgets the least active. A bucket is known by a keyed hash, so its owner's size does not matter.
#[derive(Default)]
pub(crate) struct RateLimiter {
    hasher: RandomState,
    younger: HashMap<u64, TokenBucket>,
    older: HashMap<u64, TokenBucket>,
}

impl RateLimiter {
    /// The buckets in one generation. Both together take under 8 MB.
    const GENERATION: usize = 100_000;

    /// Somebody's bucket for a resource. Asking for it moves it to the younger generation.
    pub(crate) fn bucket(&mut self, owner: impl Hash, resource: Resource) -> &mut TokenBucket {
        let key = self.hasher.hash_one((owner, resource));
        let earlier = self.older.remove(&key).unwrap_or_default();
        if self.younger.len() >= Self::GENERATION && !self.younger.contains_key(&key) {
            self.older = std::mem::take(&mut self.younger);
        }
        self.younger.entry(key).or_insert(earlier)
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;
    use std::time::Duration;

    use tokio::time::Instant;

    use super::super::token_bucket::Rate;
    use super::*;

    #[test]
    fn a_flood_of_addresses_takes_bounded_memory_and_frees_nobody_who_keeps_asking() {
        let (rate, now) = (Rate { uses: 1, period: Duration::from_secs(60) }, Instant::now());
        let (mut limiter, address) = (RateLimiter::default(), Ipv4Addr::from_bits);
        for stranger in 0..4 * RateLimiter::GENERATION as u32 {
            assert!(limiter.bucket(address(stranger), Resource::Guess).take(1, rate, now).is_ok());
            if stranger % 10_000 == 0 {
                assert!(limiter.bucket(address(0), Resource::Guess).take(1, rate, now).is_err());
            }
        }
        assert!(limiter.younger.len() + limiter.older.len() <= 2 * RateLimiter::GENERATION);
    }
}
