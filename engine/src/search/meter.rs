//! Counts a search's nodes, and says when it must end.

use super::Effort;

/// A budget of nodes, and the caller's way to end it early.
pub(crate) struct Meter<'a> {
    spent: u64,
    budget: u64,
    /// The count at which the budget and the caller are next consulted.
    next_check: u64,
    stopped: bool,
    must_stop: &'a dyn Fn() -> bool,
}

impl<'a> Meter<'a> {
    /// Takes the most nodes that may be spent.
    pub(crate) fn new(budget: u64, must_stop: &'a dyn Fn() -> bool) -> Self {
        Self { spent: 0, budget, next_check: Effort::NODES_A_QUESTION.min(budget), stopped: false, must_stop }
    }

    /// Counts a node that cannot be abandoned.
    #[inline]
    pub(crate) fn count(&mut self) {
        self.spent += 1;
    }

    /// Counts a node. `None` means that the search must unwind now.
    #[inline]
    pub(crate) fn visit(&mut self) -> Option<()> {
        self.count();
        if self.spent > self.next_check { self.check() } else { Some(()) }
    }

    /// The slow path of [`visit`](Self::visit).
    #[cold]
    fn check(&mut self) -> Option<()> {
        self.stopped = self.stopped || (self.must_stop)();
        let goes_on = !self.stopped && self.spent <= self.budget;
        goes_on.then(|| self.next_check = (self.spent + Effort::NODES_A_QUESTION).min(self.budget))
    }

    /// The most nodes that may be spent.
    pub(crate) fn budget(&self) -> u64 {
        self.budget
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
