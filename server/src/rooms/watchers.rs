//! The watchers of one room, who are told a few at a time, so that a crowd never holds up the players.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use tokio::sync::mpsc;

/// The queues of a room's watchers, and the messages of type `T` that some of them are still to get.
pub(super) struct Watchers<T: Clone> {
    /// By number, which rises with each arrival.
    outboxes: BTreeMap<u64, mpsc::Sender<T>>,
    arrivals: u64,
    /// The oldest first, each with the numbers of the watchers who have not had it.
    undelivered: VecDeque<(T, Range<u64>)>,
}

impl<T: Clone> Watchers<T> {
    /// How many watchers are told before the players get another turn.
    pub(super) const AT_ONCE: usize = 8;
    /// How many messages may wait. With more, the oldest is delivered whole.
    const BACKLOG: usize = 32;

    /// Adds a watcher, who gets only the messages that are sent from now on. Returns their number.
    pub(super) fn add(&mut self, outbox: mpsc::Sender<T>) -> u64 {
        let number = self.arrivals;
        self.arrivals += 1;
        self.outboxes.insert(number, outbox);
        number
    }

    /// Forgets a watcher.
    pub(super) fn remove(&mut self, number: u64) {
        self.outboxes.remove(&number);
    }

    /// Whether a watcher is still here.
    pub(super) fn contains(&self, number: u64) -> bool {
        self.outboxes.contains_key(&number)
    }

    /// How many are watching.
    pub(super) fn count(&self) -> usize {
        self.outboxes.len()
    }

    /// Sends to every watcher.
    pub(super) fn broadcast(&mut self, message: &T) {
        if !self.outboxes.is_empty() {
            self.send(message.clone(), 0..self.arrivals);
        }
    }

    /// Sends to one watcher, after whatever they are still to get.
    pub(super) fn send_to(&mut self, number: u64, message: T) {
        if self.undelivered.iter().any(|(_, recipients)| recipients.contains(&number)) {
            self.send(message, number..number + 1);
        } else if self.outboxes.get(&number).is_some_and(|outbox| outbox.try_send(message).is_err()) {
            self.remove(number);
        }
    }

    /// Whether some watcher is still to get some message.
    pub(super) fn is_behind(&self) -> bool {
        !self.undelivered.is_empty()
    }

    /// Queues the oldest message for up to so many more watchers. Those whose queues are full are dropped.
    pub(super) fn deliver(&mut self, most: usize) {
        let Some((message, recipients)) = self.undelivered.front_mut() else { return };
        for _ in 0..most {
            let Some((&number, outbox)) = self.outboxes.range(recipients.clone()).next() else { break };
            if outbox.try_send(message.clone()).is_err() {
                self.outboxes.remove(&number);
            }
            recipients.start = number + 1;
        }
        if self.outboxes.range(recipients.clone()).next().is_none() {
            self.undelivered.pop_front();
        }
    }

    /// Adds a message to those that wait. A handful of watchers get it at once.
    fn send(&mut self, message: T, recipients: Range<u64>) {
        self.undelivered.push_back((message, recipients));
        if self.count() <= Self::AT_ONCE || self.undelivered.len() > Self::BACKLOG {
            self.deliver(usize::MAX);
        }
    }
}

impl<T: Clone> Default for Watchers<T> {
    /// Nobody watches yet.
    fn default() -> Self {
        Self { outboxes: BTreeMap::new(), arrivals: 0, undelivered: VecDeque::new() }
    }
}

impl<T: Clone> Drop for Watchers<T> {
    /// Delivers what is left, so that a room's last words reach everybody.
    fn drop(&mut self) {
        while self.is_behind() {
            self.deliver(usize::MAX);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(queue: &mut mpsc::Receiver<u8>) -> Vec<u8> {
        std::iter::from_fn(|| queue.try_recv().ok()).collect()
    }

    #[test]
    fn a_crowd_is_told_a_few_at_a_time_and_each_hears_in_order_what_came_after_their_arrival() {
        let mut watchers = Watchers::default();
        let arrive = |watchers: &mut Watchers<u8>| {
            let (outbox, queue) = mpsc::channel(8);
            watchers.add(outbox);
            queue
        };
        let mut crowd: Vec<_> = (0..20).map(|_| arrive(&mut watchers)).collect();
        watchers.broadcast(&1);
        watchers.deliver(8);
        assert_eq!(crowd.iter().filter(|queue| !queue.is_empty()).count(), 8);
        let mut late = arrive(&mut watchers);
        watchers.send_to(19, 2);
        watchers.remove(10);
        watchers.broadcast(&3);
        drop(watchers);
        assert_eq!([0, 10, 19].map(|at| heard(&mut crowd[at])), [vec![1, 3], vec![], vec![1, 2, 3]]);
        assert_eq!(heard(&mut late), [3]);
    }
}
