//! Shares the pool between the addresses that ask for values and reviews.
//!
//! The pool runs its jobs in the order of their arrival. An address may have only a few jobs of each kind in it, and its
//! others wait here. So addresses take turns, however much one of them asks for.

use futures_util::FutureExt;
use oddclusters_protocol::{Code, Refusal};

use crate::heavy::{FairQueue, Permit, Requester};

/// The queues in which requests wait before they enter the pool.
pub(super) struct Shares {
    /// A permit for each request that has no answer yet. Nobody waits for one of these.
    unanswered: FairQueue,
    /// Searches of a few milliseconds. They go ahead of all other analysis, so an address gets only half of the threads.
    pub(super) brief_searches: FairQueue,
    pub(super) long_searches: FairQueue,
    /// An address's games are reviewed one after another, so that its first reviews do not wait for its last.
    pub(super) reviews: FairQueue,
}

impl Shares {
    /// How many requests may be unanswered, from all addresses together.
    const MAX_UNANSWERED: usize = 2000;
    /// How many games may be under review at once.
    const MAX_REVIEWS: usize = 16;

    /// Sizes the queues for a pool with so many threads. One address may have `most_each` requests unanswered, if there is
    /// such a limit.
    pub(super) fn new(threads: usize, most_each: Option<usize>) -> Self {
        Self {
            unanswered: FairQueue::new(Self::MAX_UNANSWERED, most_each.unwrap_or(usize::MAX)),
            brief_searches: FairQueue::new(2 * threads, threads.div_ceil(2)),
            long_searches: FairQueue::new(2 * threads, threads),
            reviews: FairQueue::new(Self::MAX_REVIEWS, 1),
        }
    }

    /// Counts a request as unanswered until the permit is dropped, or refuses it if too many are.
    pub(super) fn admit(&self, requester: Requester) -> Result<Permit, Refusal> {
        match self.unanswered.acquire(requester, 1).now_or_never() {
            Some(permit) => Ok(permit),
            None if self.unanswered.holds_its_most(requester) => {
                let fault = "Your address is waiting for too many values and reviews. Try again when some have come.";
                Err(Refusal::new(Code::RateLimited, fault))
            }
            None => Err(Self::too_busy()),
        }
    }

    /// The refusal of a request that the computer cannot take on, or has failed at.
    pub(super) fn too_busy() -> Refusal {
        Refusal::new(Code::Unavailable, "The computer is too busy to analyse now. Try again soon.")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_at_its_limit_is_refused_alone_until_the_whole_server_is_full() {
        let shares = Shares::new(1, Some(2));
        let admit = |number: usize| shares.admit(Requester(Some(std::net::Ipv4Addr::from_bits(number as u32).into())));
        let mut held = vec![admit(0).unwrap(), admit(0).unwrap()];
        assert_eq!(admit(0).err().unwrap().code, Code::RateLimited);
        held.extend((2..Shares::MAX_UNANSWERED).map(|number| admit(number).unwrap()));
        assert_eq!(admit(1).err().unwrap().code, Code::Unavailable);
        held.remove(0);
        assert!(admit(0).is_ok());
    }
}
