//! What each address has used lately, in bounded memory.

use std::collections::HashMap;

use super::address::Address;
use super::allowance::Allowance;

/// What an address is allowed only so much of in an hour.
#[derive(Clone, Copy, Debug)]
pub(super) enum Use {
    Room,
    Guess,
}

/// Two generations of accounts. When the younger is full the older is forgotten, which forgives the least active.
#[derive(Default)]
pub(super) struct Accounts {
    younger: HashMap<Address, [Allowance; 2]>,
    older: HashMap<Address, [Allowance; 2]>,
}

impl Accounts {
    /// The addresses in one generation. Both together take under 8 MB.
    const GENERATION: usize = 50_000;

    /// What an address has left.
    pub(super) fn of(&mut self, address: Address, what: Use) -> &mut Allowance {
        let earlier = self.older.remove(&address).unwrap_or_default();
        if self.younger.len() >= Self::GENERATION && !self.younger.contains_key(&address) {
            self.older = std::mem::take(&mut self.younger);
        }
        &mut self.younger.entry(address).or_insert(earlier)[what as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};
    use std::time::Duration;

    use tokio::time::Instant;

    use super::super::allowance::Rate;
    use super::*;

    #[test]
    fn a_flood_of_addresses_takes_bounded_memory_and_frees_nobody_who_keeps_asking() {
        let (rate, now) = (Rate { uses: 1, period: Duration::from_secs(60) }, Instant::now());
        let (mut accounts, address) = (Accounts::default(), |bits| IpAddr::from(Ipv4Addr::from_bits(bits)).into());
        for stranger in 0..4 * Accounts::GENERATION as u32 {
            assert!(accounts.of(address(stranger), Use::Guess).take(rate, now).is_ok());
            if stranger % 10_000 == 0 {
                assert!(accounts.of(address(0), Use::Guess).take(rate, now).is_err());
            }
        }
        assert!(accounts.younger.len() + accounts.older.len() <= 2 * Accounts::GENERATION);
    }
}
