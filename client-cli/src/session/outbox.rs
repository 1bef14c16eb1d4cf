//! Requests that the server has not yet answered. One is in flight at a time, so that none overtakes another.

use std::collections::VecDeque;
use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Proposal, RoomId};
use tokio::time::Instant;

use crate::storage::{Pending, Request};

/// The request in flight, and those behind it.
#[derive(Clone, Default)]
pub(crate) struct Outbox {
    requests: VecDeque<Request>,
    /// When the first request was sent. `None` if it certainly has not been.
    sent_at: Option<Instant>,
    /// Whether the server has kept the requests waiting, so that the player has been told.
    pub(super) is_late: bool,
}

impl Outbox {
    /// The most requests that may wait.
    pub(super) const CAPACITY: usize = 32;
    /// How long an answer may take before the requests count as late.
    pub(super) const PATIENCE: Duration = Duration::from_secs(1);

    /// The outbox that an earlier run left behind.
    pub(super) fn restored(Pending { actions, is_first_sent, .. }: Pending) -> Self {
        Self { is_late: !actions.is_empty(), requests: actions.into(), sent_at: is_first_sent.then(Instant::now) }
    }

    /// What a later run would need to take up this outbox in `room`. `None` if no action is waiting.
    pub(super) fn pending(&self, room: RoomId) -> Option<Pending> {
        let actions: Vec<_> = self.requests.iter().filter(|request| request.is_action()).cloned().collect();
        let is_first_sent = self.in_flight().is_some_and(Request::is_action);
        (!actions.is_empty()).then_some(Pending { room, actions, is_first_sent })
    }

    /// Adds a request at the back.
    pub(crate) fn push(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// Every request, the oldest first.
    pub(super) fn requests(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter()
    }

    /// The messages of the requests that change the room, the oldest first.
    pub(crate) fn actions(&self) -> impl DoubleEndedIterator<Item = &ClientMessage> {
        self.requests.iter().filter(|request| request.is_action()).map(|request| &request.message)
    }

    /// Whether any request changes the room.
    pub(super) fn has_actions(&self) -> bool {
        self.requests.iter().any(Request::is_action)
    }

    /// The oldest request, if it may have reached the server.
    pub(super) fn in_flight(&self) -> Option<&Request> {
        self.requests.front().filter(|_| self.sent_at.is_some())
    }

    /// Notes that the oldest request is being sent, and returns it.
    pub(super) fn start_sending(&mut self) -> Option<&Request> {
        let request = self.requests.front()?;
        self.sent_at = Some(Instant::now());
        Some(request)
    }

    /// Removes the oldest request.
    pub(super) fn pop(&mut self) -> Option<Request> {
        self.sent_at = None;
        self.requests.pop_front()
    }

    /// Removes and returns those of the requests that are unwanted and have certainly not been sent.
    pub(super) fn remove_unsent(&mut self, is_unwanted: impl Fn(&Request) -> bool) -> Vec<Request> {
        let unsent = self.requests.split_off(usize::from(self.sent_at.is_some()));
        let (removed, kept): (Vec<_>, Vec<_>) = unsent.into_iter().partition(is_unwanted);
        self.requests.extend(kept);
        removed
    }

    /// When the waiting actions will count as late, unless they already do.
    pub(super) fn late_at(&self) -> Option<Instant> {
        self.sent_at.filter(|_| !self.is_late && self.has_actions()).map(|at| at + Self::PATIENCE)
    }

    /// Whether any request could begin a rematch.
    pub(super) fn asks_for_rematch(&self) -> bool {
        self.actions().any(begins_rematch)
    }
}

/// Whether a message offers or accepts a rematch.
pub(super) fn begins_rematch(message: &ClientMessage) -> bool {
    use ClientMessage::{Accept, Offer};
    matches!(message, Offer { what: Proposal::Rematch, .. } | Accept { what: Proposal::Rematch, .. })
}
