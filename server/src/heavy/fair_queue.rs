//! A semaphore that is fair to requesters by size, by the method known as self-clocked fair queueing.
//!
//! Each request gets a tag: its size, added to the tag of its requester's previous request or of the latest one served,
//! whichever is greater. The lowest tag goes first. So a small request passes a long line of somebody else's large ones.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::Requester;

/// Hands out a fixed number of permits.
pub(crate) struct FairQueue(Arc<Mutex<State>>);

/// The right to go ahead. Dropping it lets the next request in.
pub(crate) struct Permit {
    state: Arc<Mutex<State>>,
    requester: Requester,
    /// Identifies the request, which is still among those that wait until it is granted.
    number: u64,
}

/// Who holds the permits, and who waits.
struct State {
    free: usize,
    most_each: usize,
    /// The tag of the latest request that was granted.
    served_tag: u64,
    requests_made: u64,
    waiting: Vec<Waiter>,
    requesters: HashMap<Requester, Usage>,
}

/// A request that has no permit yet.
struct Waiter {
    tag: u64,
    number: u64,
    requester: Requester,
    granted: oneshot::Sender<()>,
}

/// What one requester has in the queue. It is forgotten when that is nothing.
#[derive(Default)]
struct Usage {
    last_tag: u64,
    waiting: usize,
    held: usize,
}

impl FairQueue {
    /// A queue with so many permits, of which one requester may hold `most_each`.
    pub(crate) fn new(permits: usize, most_each: usize) -> Self {
        Self(Arc::new(Mutex::new(State {
            free: permits,
            most_each,
            served_tag: 0,
            requests_made: 0,
            waiting: Vec::new(),
            requesters: HashMap::new(),
        })))
    }

    /// Joins the queue at once, and completes when it is this request's turn. Dropping the future leaves the queue.
    pub(crate) fn acquire(&self, requester: Requester, size: usize) -> impl Future<Output = Permit> + use<> {
        let (granted, grant) = oneshot::channel();
        let number = self.0.lock().enqueue(requester, size, granted);
        let permit = Permit { state: Arc::clone(&self.0), requester, number };
        async move {
            grant.await.expect("a request leaves the queue only when it is granted or dropped");
            permit
        }
    }

    /// Whether a requester holds as many permits as one may.
    pub(crate) fn holds_its_most(&self, requester: Requester) -> bool {
        let state = self.0.lock();
        state.requesters.get(&requester).is_some_and(|usage| usage.held >= state.most_each)
    }
}

impl State {
    /// Adds a request, and returns its number.
    fn enqueue(&mut self, requester: Requester, size: usize, granted: oneshot::Sender<()>) -> u64 {
        let usage = self.requesters.entry(requester).or_default();
        usage.last_tag = usage.last_tag.max(self.served_tag) + size as u64;
        usage.waiting += 1;
        self.requests_made += 1;
        self.waiting.push(Waiter { tag: usage.last_tag, number: self.requests_made, requester, granted });
        self.grant_next();
        self.requests_made
    }

    /// Gives a free permit, if there is one, to the request with the lowest tag whose requester may hold another.
    fn grant_next(&mut self) {
        if self.free == 0 {
            return;
        }
        let eligible =
            self.waiting.iter().enumerate().filter(|(_, it)| self.requesters[&it.requester].held < self.most_each);
        let Some((index, _)) = eligible.min_by_key(|(_, it)| (it.tag, it.number)) else { return };
        let waiter = self.waiting.swap_remove(index);
        let usage = self.requesters.entry(waiter.requester).or_default();
        usage.waiting -= 1;
        usage.held += 1;
        self.free -= 1;
        self.served_tag = self.served_tag.max(waiter.tag);
        _ = waiter.granted.send(());
    }
}

impl Drop for Permit {
    /// Gives the permit back or, if the request still waits, takes it out of the queue.
    fn drop(&mut self) {
        let state = &mut *self.state.lock();
        let usage = state.requesters.entry(self.requester).or_default();
        if let Some(index) = state.waiting.iter().position(|waiter| waiter.number == self.number) {
            state.waiting.swap_remove(index);
            usage.waiting -= 1;
        } else {
            usage.held -= 1;
            state.free += 1;
        }
        if usage.waiting + usage.held == 0 {
            state.requesters.remove(&self.requester);
        }
        state.grant_next();
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::select_all;

    use super::*;

    fn address(last: u8) -> Requester {
        Requester(Some([192, 0, 2, last].into()))
    }

    #[tokio::test]
    async fn requesters_are_served_by_the_bytes_that_they_have_had_and_not_by_arrival() {
        let queue = FairQueue::new(1, 1);
        let requests = [(1, 100), (1, 100), (1, 100), (2, 30), (2, 30), (2, 30), (2, 30), (3, 1)];
        let mut waiting: Vec<_> = requests.map(|(from, size)| queue.acquire(address(from), size).boxed()).into();
        let mut served = Vec::new();
        while !waiting.is_empty() {
            let (permit, _, rest) = select_all(waiting).await;
            served.push(permit.requester);
            waiting = rest;
        }
        assert_eq!(served, [1, 3, 2, 2, 2, 1, 2, 1].map(address));
    }

    #[test]
    fn one_requester_cannot_hold_every_permit_and_a_request_that_is_given_up_holds_none() {
        let queue = FairQueue::new(3, 2);
        let at_once = |from| queue.acquire(address(from), 1).now_or_never();
        let held = [1, 1, 1, 2, 3].map(at_once);
        assert_eq!(held.each_ref().map(Option::is_some), [true, true, false, true, false]);
        let granted_but_never_awaited = queue.acquire(address(3), 1);
        drop((held, granted_but_never_awaited));
        let state = queue.0.lock();
        assert_eq!((state.free, state.waiting.len(), state.requesters.len()), (3, 0, 0));
    }
}
