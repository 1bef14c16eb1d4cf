//! The clocks: what a move costs, when time is up, and what an outage or a pause gives back.

use oddclusters_protocol::{Clocks, Outcome, Reason, Seat, Status, TimeControl};

use super::entry::Run;
use super::{Attendance, Cut, Entry, Now, Room};

/// A timed game's clocks, as of the last entry that set them.
#[derive(Clone, Debug)]
pub(super) struct Clock {
    pub(super) control: TimeControl,
    pub(super) left: [u64; 2],
    /// The wait for the present move, if it has a deadline.
    pub(super) run: Option<Run>,
    pub(super) is_paused: bool,
}

impl Clock {
    /// What each move is forgiven for the network.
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
        Self { control, left: [control.initial_ms; 2], run: None, is_paused: false }
    }
}

impl Room {
    /// The entries that time alone has earned. They are committed before any command is decided.
    pub(crate) fn due(&self, now: &Now) -> Vec<Entry> {
        let Some((clock, mover)) = self.clock.as_ref().zip(self.to_move()) else { return Vec::new() };
        let is_deserted = self.terms.pauses && now.attendance != Attendance::Present;
        let restart = |left, since| self.timed(left, Some(mover), self.have_both_moved(), since, now);
        match clock.run {
            Some(run) if now.downtime > run.downtime => {
                let left = self.left_at(now.back_at - (now.downtime - run.downtime));
                vec![restart(left, now.back_at + Clock::HOLD_MS), Entry::Resumed]
            }
            Some(run) if is_deserted => {
                let until = if let Attendance::Left(at) = now.attendance { at } else { run.since };
                vec![Entry::Timed(self.left_at(until), None), Entry::Paused]
            }
            Some(run) if let Some(cut) = Self::unrefunded(run, mover, now) => {
                vec![restart(self.left_at(cut.since), cut.known_at + Clock::HOLD_MS), Entry::Resumed]
            }
            Some(run) if now.at > run.deadline && self.have_both_moved() => {
                self.end(Outcome::new(Some(mover.other()), Reason::Timeout), now)
            }
            Some(run) if now.at > run.deadline => self.end(Outcome::new(None, Reason::Aborted), now),
            None if clock.is_paused && !is_deserted => {
                vec![restart(clock.left, now.at + Clock::HOLD_MS), Entry::Resumed]
            }
            None if self.terms.public && !is_deserted => vec![restart(clock.left, now.at)],
            _ => Vec::new(),
        }
    }

    /// The mover's cut, if it came within this wait, or they are still away and its hold has yet to end.
    fn unrefunded(run: Run, mover: Seat, now: &Now) -> Option<Cut> {
        let hold = if now.gone_since[mover].is_some() { Clock::HOLD_MS } else { 0 };
        now.cuts[mover].filter(|cut| run.since < cut.known_at + hold && cut.since <= run.deadline)
    }

    /// The seat whose deadline has passed, and that deadline.
    pub(crate) fn latecomer(&self, at: i64) -> Option<(Seat, i64)> {
        self.to_move().zip(self.deadline().filter(|&deadline| at > deadline))
    }

    /// The last moment at which the awaited move is in time.
    pub(crate) fn deadline(&self) -> Option<i64> {
        self.deadline_after(&[])
    }

    /// What the deadline will be once these entries are applied.
    pub(crate) fn deadline_after(&self, entries: &[Entry]) -> Option<i64> {
        let set = entries.iter().rev().find_map(|it| if let Entry::Timed(_, run) = it { Some(*run) } else { None });
        Some(set.unwrap_or(self.clock.as_ref()?.run)?.deadline)
    }

    /// Whether decisions here depend on the time.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        self.clock.is_some() && self.status() == Status::Playing
    }

    /// When the one player who is gone may be taken to have abandoned the game. An outage starts the count again.
    pub(crate) fn claimable_at(&self, now: &Now) -> Option<(Seat, i64)> {
        let gone = match now.gone_since {
            [Some(since), None] => (Seat::First, since),
            [None, Some(since)] => (Seat::Second, since),
            _ => return None,
        };
        let is_between_people = !self.is_computer(gone.0.other());
        (self.is_on_the_clock() && self.have_both_moved() && is_between_people)
            .then_some((gone.0, gone.1.max(now.back_at) + Clock::ABSENCE_MS))
    }

    /// The clocks as the wire shows them.
    pub(super) fn clocks(&self, at: i64) -> Option<Clocks> {
        let clock = self.clock.as_ref()?;
        let run = clock.run.filter(|_| self.have_both_moved());
        let mut clocks = Clocks::new(clock.control);
        clocks.left_ms = self.left_at(at);
        clocks.running = run.and(self.to_move());
        clocks.hold_ms = run.map_or(0, |run| (run.since - at).max(0).cast_unsigned());
        Some(clocks)
    }

    /// The clocks after a move. `next` is the seat that then has to move, unless the game ends.
    pub(super) fn timed_move(
        &self,
        mover: Seat,
        next: Option<Seat>,
        thought_ms: Option<i64>,
        now: &Now,
    ) -> Option<Entry> {
        let clock = self.clock.as_ref()?;
        let until = clock.run.zip(thought_ms).map_or(now.at, |(run, thought)| now.at.min(run.since + thought));
        let mut left = self.left_at(until - Clock::GRACE_MS);
        if self.have_both_moved() {
            left[mover] += clock.control.increment_ms;
        }
        Some(self.timed(left, next, self.has_moved[mover.other()], now.at, now))
    }

    /// The clocks after a takeback or at the end: the time used so far stays used.
    pub(super) fn timed_change(&self, next: Option<Seat>, now: &Now) -> Option<Entry> {
        self.clock.as_ref().map(|_| self.timed(self.left_at(now.at), next, self.have_both_moved(), now.at, now))
    }

    /// Sets the clocks, and starts the wait for a move. Before both have moved, only a public game has a deadline.
    fn timed(&self, left: [u64; 2], mover: Option<Seat>, is_started: bool, since: i64, now: &Now) -> Entry {
        let allowed = mover.and_then(|mover| match (is_started, self.terms.public) {
            (true, _) if self.is_computer(mover) => Some(left[mover].cast_signed() + Clock::QUEUE_MS),
            (true, _) => Some(left[mover].cast_signed() + Clock::GRACE_MS),
            (false, true) => Some(Clock::FIRST_MOVE_MS),
            (false, false) => None,
        });
        let run = allowed.map(|allowed| Run { since, deadline: since + allowed, downtime: now.downtime });
        Entry::Timed(left, run)
    }

    /// Both times, with the mover charged up to this moment.
    fn left_at(&self, at: i64) -> [u64; 2] {
        let Some(clock) = &self.clock else { return [0; 2] };
        let mut left = clock.left;
        if let (Some(run), Some(mover), true) = (clock.run, self.to_move(), self.have_both_moved()) {
            left[mover] = left[mover].saturating_sub((at - run.since).max(0).cast_unsigned());
        }
        left
    }
}
