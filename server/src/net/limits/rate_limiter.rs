//! What each address has used lately, in bounded memory.

use std::collections::HashMap;

use super::address::Address;
use super::token_bucket::TokenBucket;

/// Something of which an address may use only so much in an hour.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Resource {
    Room,
    Guess,
}

/// The token buckets of the addresses that were seen lately, in two generations. When the younger is full, the older is
/// dropped, which forgets the least active addresses.
#[derive(Default)]
pub(crate) struct RateLimiter {
    younger: HashMap<Address, [TokenBucket; 2]>,
    older: HashMap<Address, [TokenBucket; 2]>,
}

impl RateLimiter {
    /// The addresses in one generation. Both together take under 8 MB.
    const GENERATION: usize = 50_000;

    /// An address's bucket for a resource. Asking for it moves the address to the younger generation.
    pub(crate) fn bucket(&mut self, address: Address, resource: Resource) -> &mut TokenBucket {
        let earlier = self.older.remove(&address).unwrap_or_default();
        if self.younger.len() >= Self::GENERATION && !self.younger.contains_key(&address) {
            self.older = std::mem::take(&mut self.younger);
        }
        &mut self.younger.entry(address).or_insert(earlier)[resource as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};
    use std::time::Duration;

    use tokio::time::Instant;

    use super::super::token_bucket::Rate;
    use super::*;

    #[test]
    fn a_flood_of_addresses_takes_bounded_memory_and_frees_nobody_who_keeps_asking() {
        let (rate, now) = (Rate { uses: 1, period: Duration::from_secs(60) }, Instant::now());
        let (mut limiter, address) = (RateLimiter::default(), |bits| IpAddr::from(Ipv4Addr::from_bits(bits)).into());
        for stranger in 0..4 * RateLimiter::GENERATION as u32 {
            assert!(limiter.bucket(address(stranger), Resource::Guess).take(1, rate, now).is_ok());
            if stranger % 10_000 == 0 {
                assert!(limiter.bucket(address(0), Resource::Guess).take(1, rate, now).is_err());
            }
        }
        assert!(limiter.younger.len() + limiter.older.len() <= 2 * RateLimiter::GENERATION);
    }
}
