//! Counts a search's nodes, and says when it must end.

use super::effort::Effort;

/// The search has spent its budget or was told to stop, so it must unwind without a score.
pub(crate) struct Aborted;

/// A budget of nodes, and the caller's way to end it early.
pub(crate) struct NodeBudget<'a> {
    spent: u64,
    limit: u64,
    /// The count at which the budget and the caller are next consulted.
    next_check: u64,
    stopped: bool,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> NodeBudget<'a> {
    /// Starts a budget of `limit` nodes, which also ends once `must_stop` returns true.
    pub(crate) fn new(limit: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self { spent: 0, limit, next_check: Effort::NODES_PER_STOP_CHECK.min(limit), stopped: false, must_stop }
    }

    /// Counts a node without checking the budget, for code that cannot abort.
    #[inline]
    pub(crate) fn count(&mut self) {
        self.spent += 1;
    }

    /// Counts a node, and fails if the search must end now.
    #[inline]
    pub(crate) fn visit(&mut self) -> Result<(), Aborted> {
        self.count();
        if self.spent > self.next_check { self.check() } else { Ok(()) }
    }

    /// The slow path of [`visit`](Self::visit): consults the caller and the limit, and schedules the next check.
    #[cold]
    fn check(&mut self) -> Result<(), Aborted> {
        self.stopped = self.stopped || (self.must_stop)();
        if self.stopped || self.spent > self.limit {
            return Err(Aborted);
        }
        self.next_check = (self.spent + Effort::NODES_PER_STOP_CHECK).min(self.limit);
        Ok(())
    }

    /// The most nodes that may be spent.
    pub(crate) fn limit(&self) -> u64 {
        self.limit
    }

    /// The nodes counted so far.
    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether the caller, and not the budget, ended the search.
    pub(crate) fn was_stopped(&self) -> bool {
        self.stopped
    }
}
