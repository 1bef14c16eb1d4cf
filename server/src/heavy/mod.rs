//! Keeps work whose cost grows with its input out of the players' way: uploads, imports, and loading very long games.
//!
//! There are two queues, and a request that needs both enters them in this order. The first bounds memory: only so many
//! large messages are received at a time. The second bounds CPU and the store: one heavy job runs at a time.
//! Hashing passwords has a third queue, so that signing in never waits for an import.

mod fair_queue;

use std::net::IpAddr;
use std::time::Duration;

pub(crate) use self::fair_queue::{FairQueue, Permit};

/// Whom heavy work is for: a client's address, or by default the server itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Requester(pub(crate) Option<IpAddr>);

/// The queues in which heavy work waits. Each is shared between requesters by the bytes that they ask for.
pub(crate) struct HeavyWork {
    receiving: FairQueue,
    running: FairQueue,
    hashing: FairQueue,
}

impl HeavyWork {
    /// The size up to which a message or a log is light, and waits for nothing. Any ordinary game is smaller.
    pub(crate) const LIGHT_BYTES: usize = 32 << 10;
    /// How long a large message may take to arrive, once its turn has come.
    pub(crate) const RECEIVE_TIMEOUT: Duration = Duration::from_secs(60);
    /// How many large messages may be in memory.
    const RECEIVING: usize = 32;
    /// How many of those may come from one requester, so that one who sends slowly holds up nobody else.
    const RECEIVING_EACH: usize = 4;

    /// Waits for the right to receive a large message. Hold the permit for as long as the message is in memory.
    pub(crate) fn receive(&self, requester: Requester, bytes: usize) -> impl Future<Output = Permit> + use<> {
        self.receiving.acquire(requester, bytes)
    }

    /// Waits for the turn of a job on so many bytes. Hold the permit until the job is over.
    pub(crate) async fn run(&self, requester: Requester, bytes: usize) -> Permit {
        self.running.acquire(requester, bytes).await
    }

    /// Waits for the right to hash one password. Hold the permit until that is done.
    pub(crate) async fn hash(&self, requester: Requester) -> Permit {
        self.hashing.acquire(requester, 1).await
    }

    /// Like [`Self::run`], but a light job goes ahead at once, with no permit.
    pub(crate) async fn run_if_heavy(&self, requester: Requester, bytes: usize) -> Option<Permit> {
        if bytes > Self::LIGHT_BYTES { Some(self.run(requester, bytes).await) } else { None }
    }
}

impl Default for HeavyWork {
    /// Starts with every queue empty. Passwords get half of the cores, and four at most, since each takes 19 MiB.
    fn default() -> Self {
        let hashers = std::thread::available_parallelism().map_or(1, |cores| (cores.get() / 2).clamp(1, 4));
        Self {
            receiving: FairQueue::new(Self::RECEIVING, Self::RECEIVING_EACH),
            running: FairQueue::new(1, 1),
            hashing: FairQueue::new(hashers, hashers),
        }
    }
}
