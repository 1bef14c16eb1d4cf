//! The arithmetic of the clocks: what a move costs, when time is up, and what an outage or a pause gives back.
//!
//! The `timekeeping` module tells the whole story, and gathers the facts that these functions are given.

use oddclusters_protocol::{Clocks, Outcome, Reason, Seat, Status, TimeControl};

use super::entry::TurnTimer;
use super::{Attendance, Context, Entry, NodeFailure, Room};

/// A timed game's clocks, as of the last entry that set them.
#[derive(Clone, Debug)]
pub(super) struct Clock {
    pub(super) control: TimeControl,
    pub(super) left: [u64; 2],
    /// The timer of the present turn. It is `None` while no move has a deadline.
    pub(super) timer: Option<TurnTimer>,
    pub(super) is_paused: bool,
}

impl Clock {
    /// The time that is not charged for each move, to allow for the network.
    const GRACE_MS: i64 = 100;
    /// How long the clocks stand after an outage or a pause, while players reconnect.
    const HOLD_MS: i64 = 5_000;
    /// How long past its time the computer may answer, since waiting for a thread is not charged to it.
    const QUEUE_MS: i64 = 30_000;
    /// How long a public game waits for each first move.
    const FIRST_MOVE_MS: i64 = 60_000;
    /// How long a player must be gone before the other may claim the win.
    pub(super) const ABSENCE_MS: i64 = 60_000;

    /// Clocks that have not started.
    pub(super) fn new(control: TimeControl) -> Self {
        Self { control, left: [control.initial_ms; 2], timer: None, is_paused: false }
    }
}

impl Room {
    /// The entries that the passing of time calls for: a refund, a pause, a timeout or an abort. They must be stored
    /// and applied, until none is left, before any command is decided.
    pub(crate) fn due(&self, context: &Context) -> Vec<Entry> {
        let Some((clock, mover)) = self.clock.as_ref().zip(self.to_move()) else { return Vec::new() };
        let must_pause = self.terms.pauses && context.attendance != Attendance::Present;
        let restart = |left, since| self.timed(left, Some(mover), self.have_both_moved(), since, context);
        match clock.timer {
            Some(timer) if context.downtime > timer.downtime => {
                let left = self.left_at(context.back_at - (context.downtime - timer.downtime));
                vec![restart(left, context.back_at + Clock::HOLD_MS), Entry::Resumed]
            }
            Some(timer) if must_pause => {
                let until = if let Attendance::Left(at) = context.attendance { at } else { timer.since };
                vec![Entry::Timed(self.left_at(until), None), Entry::Paused]
            }
            Some(timer) if let Some(failure) = Self::unrefunded_failure(timer, mover, context) => {
                vec![restart(self.left_at(failure.last_alive_at), failure.detected_at + Clock::HOLD_MS), Entry::Resumed]
            }
            Some(timer) if context.at > timer.deadline && self.have_both_moved() => {
                self.end(Outcome::new(Some(mover.other()), Reason::Timeout), context)
            }
            Some(timer) if context.at > timer.deadline => self.end(Outcome::new(None, Reason::Aborted), context),
            None if clock.is_paused && !must_pause => {
                vec![restart(clock.left, context.at + Clock::HOLD_MS), Entry::Resumed]
            }
            None if self.terms.public && !must_pause => vec![restart(clock.left, context.at)],
            _ => Vec::new(),
        }
    }

    /// The failure of the mover's node, unless its time has been given back already. It counts if it came during this
    /// turn, or if the turn began while the mover still had time to reconnect.
    fn unrefunded_failure(timer: TurnTimer, mover: Seat, context: &Context) -> Option<NodeFailure> {
        let hold = if context.gone_since[mover].is_some() { Clock::HOLD_MS } else { 0 };
        context.node_failures[mover]
            .filter(|failure| timer.since < failure.detected_at + hold && failure.last_alive_at <= timer.deadline)
    }

    /// The seat to move and its deadline, if that deadline is before `at`.
    pub(crate) fn overdue_seat(&self, at: i64) -> Option<(Seat, i64)> {
        self.to_move().zip(self.deadline().filter(|&deadline| at > deadline))
    }

    /// The last moment at which the awaited move is in time.
    pub(crate) fn deadline(&self) -> Option<i64> {
        self.deadline_after(&[])
    }

    /// What the deadline will be once these entries are applied.
    pub(crate) fn deadline_after(&self, entries: &[Entry]) -> Option<i64> {
        let set = entries.iter().rev().find_map(|it| if let Entry::Timed(_, timer) = it { Some(*timer) } else { None });
        Some(set.unwrap_or(self.clock.as_ref()?.timer)?.deadline)
    }

    /// Whether decisions here depend on the time.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        self.clock.is_some() && self.status() == Status::Playing
    }

    /// When the one player who is gone may be taken to have abandoned the game. An outage starts the count again.
    pub(crate) fn claimable_at(&self, context: &Context) -> Option<(Seat, i64)> {
        let gone = match context.gone_since {
            [Some(since), None] => (Seat::First, since),
            [None, Some(since)] => (Seat::Second, since),
            _ => return None,
        };
        let is_between_people = !self.is_computer(gone.0.other());
        (self.is_on_the_clock() && self.have_both_moved() && is_between_people)
            .then_some((gone.0, gone.1.max(context.back_at) + Clock::ABSENCE_MS))
    }

    /// The clocks as the wire shows them.
    pub(super) fn clocks(&self, at: i64) -> Option<Clocks> {
        let clock = self.clock.as_ref()?;
        let timer = clock.timer.filter(|_| self.have_both_moved());
        let mut clocks = Clocks::new(clock.control);
        clocks.left_ms = self.left_at(at);
        clocks.running = timer.and(self.to_move());
        clocks.hold_ms = timer.map_or(0, |timer| (timer.since - at).max(0).cast_unsigned());
        Some(clocks)
    }

    /// The entry that sets the clocks after a move, in a timed game. `next` is the seat that then has to move, unless
    /// the game ends. `thought_ms` is how long the computer searched, if the move is its own.
    pub(super) fn timed_move(
        &self,
        mover: Seat,
        next: Option<Seat>,
        thought_ms: Option<i64>,
        context: &Context,
    ) -> Option<Entry> {
        let clock = self.clock.as_ref()?;
        let until =
            clock.timer.zip(thought_ms).map_or(context.at, |(timer, thought)| context.at.min(timer.since + thought));
        let mut left = self.left_at(until - Clock::GRACE_MS);
        if self.have_both_moved() {
            left[mover] += clock.control.increment_ms;
        }
        Some(self.timed(left, next, self.has_moved[mover.other()], context.at, context))
    }

    /// The entry that sets the clocks after a takeback or at the end, in a timed game. Time that was used stays used.
    pub(super) fn timed_change(&self, next: Option<Seat>, context: &Context) -> Option<Entry> {
        self.clock
            .as_ref()
            .map(|_| self.timed(self.left_at(context.at), next, self.have_both_moved(), context.at, context))
    }

    /// The entry that sets both clocks and starts the mover's turn at `since`. Until both players have moved
    /// (`is_started`), only a public game has a deadline.
    fn timed(&self, left: [u64; 2], mover: Option<Seat>, is_started: bool, since: i64, context: &Context) -> Entry {
        let allowed = mover.and_then(|mover| match (is_started, self.terms.public) {
            (true, _) if self.is_computer(mover) => Some(left[mover].cast_signed() + Clock::QUEUE_MS),
            (true, _) => Some(left[mover].cast_signed() + Clock::GRACE_MS),
            (false, true) => Some(Clock::FIRST_MOVE_MS),
            (false, false) => None,
        });
        let timer = allowed.map(|allowed| TurnTimer { since, deadline: since + allowed, downtime: context.downtime });
        Entry::Timed(left, timer)
    }

    /// Each seat's remaining time, with the present turn charged to the mover up to `at`.
    fn left_at(&self, at: i64) -> [u64; 2] {
        let Some(clock) = &self.clock else { return [0; 2] };
        let mut left = clock.left;
        if let (Some(timer), Some(mover), true) = (clock.timer, self.to_move(), self.have_both_moved()) {
            left[mover] = left[mover].saturating_sub((at - timer.since).max(0).cast_unsigned());
        }
        left
    }
}
