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
    /// The deadline of the computer's turn. It never loses by it: any node that finds it passed makes the move itself.
    const COMPUTER_MS: i64 = 5_000;
    /// How long a public game waits for each first move.
    const FIRST_MOVE_MS: i64 = 60_000;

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
        let left_until = |at: i64| self.left_at((at - context.delay_ms).min(context.charged_until()));
        let is_overdue = self.overdue_seat(context.charged_until()).is_some();
        match clock.timer {
            Some(timer) if context.downtime > timer.downtime => {
                let left = left_until(context.back_at - (context.downtime - timer.downtime));
                vec![restart(left, context.back_at + Clock::HOLD_MS), Entry::Resumed]
            }
            Some(timer) if must_pause => {
                let until = if let Attendance::Left(at) = context.attendance { at } else { timer.since };
                vec![Entry::Timed(left_until(until), None), Entry::Paused]
            }
            Some(timer) if let Some(failure) = Self::unrefunded_failure(timer, mover, context) => {
                vec![restart(left_until(failure.last_alive_at), failure.detected_at + Clock::HOLD_MS), Entry::Resumed]
            }
            // Only this node knows of the delay, and with the mover gone, another may be the one that calls time.
            Some(timer) if context.delay_ms > Clock::GRACE_MS && context.gone_since[mover].is_some() => {
                vec![restart(clock.left, timer.since + context.delay_ms)]
            }
            Some(_) if is_overdue && (self.have_both_moved() || self.terms.tournament.is_some()) => {
                self.end(Outcome::new(Some(mover.other()), Reason::Timeout), context)
            }
            Some(_) if is_overdue => self.end(Outcome::new(None, Reason::Aborted), context),
            None if clock.is_paused && !must_pause && context.gone_since == [None; 2] => self.end_pause(context),
            // One player has moved, so the other could start both clocks alone by moving too.
            None if must_pause
                && !clock.is_paused
                && self.has_moved.contains(&true)
                && !self.seating.is_solo_or_local() =>
            {
                vec![Entry::Paused]
            }
            None if (self.terms.public || self.is_slow()) && !must_pause && !clock.is_paused => {
                vec![restart(clock.left, context.at)]
            }
            _ => Vec::new(),
        }
    }

    /// The entries that let paused clocks go on, after a moment in which the players can look at the board.
    pub(super) fn end_pause(&self, context: &Context) -> Vec<Entry> {
        let since = context.at + Clock::HOLD_MS;
        vec![self.timed(self.left_at(since), self.to_move(), self.have_both_moved(), since, context), Entry::Resumed]
    }

    /// The failure of the mover's node, unless its time has been given back already. It counts if it came during this
    /// turn, or if the turn began while the mover still had time to reconnect.
    fn unrefunded_failure(timer: TurnTimer, mover: Seat, context: &Context) -> Option<NodeFailure> {
        let hold = if context.gone_since[mover].is_some() { Clock::HOLD_MS } else { 0 };
        context.node_failures[mover]
            .filter(|failure| timer.since < failure.detected_at + hold && failure.last_alive_at <= timer.deadline)
    }

    /// The seat to move and its deadline, if a person holds that seat and the deadline is before `at`.
    pub(crate) fn overdue_seat(&self, at: i64) -> Option<(Seat, i64)> {
        self.to_move().zip(self.persons_deadline().filter(|&deadline| at > deadline))
    }

    /// The deadline of the awaited move, unless that move is the computer's.
    pub(crate) fn persons_deadline(&self) -> Option<i64> {
        self.deadline().filter(|_| self.computers_turn().is_none())
    }

    /// When the mover's time began to count, or will, in a turn that has a deadline.
    pub(crate) fn turn_began_at(&self) -> Option<i64> {
        Some(self.clock.as_ref()?.timer?.since)
    }

    /// Whether the clocks wait for the players to return.
    pub(super) fn is_paused(&self) -> bool {
        self.is_on_the_clock() && self.clock.as_ref().is_some_and(|clock| clock.is_paused)
    }

    /// The last moment at which the awaited move is in time.
    pub(crate) fn deadline(&self) -> Option<i64> {
        self.deadline_after(&[])
    }

    /// What the deadline will be once these entries are applied.
    pub(crate) fn deadline_after(&self, entries: &[Entry]) -> Option<i64> {
        Some(self.timer_after(entries)?.deadline)
    }

    /// What the timer of the awaited move will be once these entries are applied.
    pub(super) fn timer_after(&self, entries: &[Entry]) -> Option<TurnTimer> {
        let set = entries.iter().rev().find_map(|it| if let Entry::Timed(_, timer) = it { Some(*timer) } else { None });
        set.unwrap_or(self.clock.as_ref()?.timer)
    }

    /// Each seat's time, as of the last entry that set it, once these entries are applied.
    pub(super) fn left_after(&self, entries: &[Entry]) -> Option<[u64; 2]> {
        let set = entries.iter().rev().find_map(|it| if let Entry::Timed(left, _) = it { Some(*left) } else { None });
        set.or(Some(self.clock.as_ref()?.left))
    }

    /// Whether each move has days, in place of a clock for the whole game.
    pub(crate) fn is_slow(&self) -> bool {
        self.terms.days.is_some()
    }

    /// Whether decisions here depend on the time.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        self.clock.is_some() && self.status() == Status::Playing
    }

    /// The clocks as the wire shows them.
    pub(super) fn clocks(&self, at: i64) -> Option<Clocks> {
        let clock = self.clock.as_ref()?;
        let timer = clock.timer.filter(|_| self.have_both_moved());
        let mut clocks = Clocks::new(clock.control);
        clocks.left_ms = self.left_at(at);
        clocks.running = timer.and(self.to_move());
        clocks.hold_ms = timer.map_or(0, |timer| (timer.since - at).max(0).cast_unsigned());
        clocks.paused = self.is_paused();
        let first_move_by = self.persons_deadline().filter(|_| !self.have_both_moved());
        clocks.abort_in_ms = first_move_by.map(|deadline| (deadline - at).max(0).cast_unsigned());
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
        let until = match clock.timer.zip(thought_ms) {
            Some((timer, thought_ms)) => context.charged_until().min(timer.since + thought_ms),
            None => context.charged_until(),
        };
        let mut left = self.left_at(until - Clock::GRACE_MS);
        if self.have_both_moved() {
            left[mover] += clock.control.increment_ms;
        }
        if self.is_slow() {
            left = [clock.control.initial_ms; 2];
        }
        Some(self.timed(left, next.filter(|_| !clock.is_paused), self.has_moved[mover.other()], context.at, context))
    }

    /// The entry that sets the clocks after a takeback or at the end, in a timed game. Time that was used stays used,
    /// except that every turn of a slow game has its full days.
    pub(super) fn timed_change(&self, next: Option<Seat>, context: &Context) -> Option<Entry> {
        let clock = self.clock.as_ref()?;
        let is_new_slow_turn = self.is_slow() && next.is_some();
        let left = if is_new_slow_turn { [clock.control.initial_ms; 2] } else { self.left_at(context.charged_until()) };
        Some(self.timed(left, next.filter(|_| !clock.is_paused), self.have_both_moved(), context.at, context))
    }

    /// The entry that sets both clocks and starts the turn of `mover`, if any, at `since`. Until both players have moved
    /// (`is_started`), only a public, a slow or a tournament's game has a deadline.
    fn timed(&self, left: [u64; 2], mover: Option<Seat>, is_started: bool, since: i64, context: &Context) -> Entry {
        let allowed = mover.and_then(|mover| match (is_started, self.terms.public) {
            (true, _) | (_, true) if self.is_computer(mover) => Some(Clock::COMPUTER_MS),
            (true, _) => Some(left[mover].cast_signed() + Clock::GRACE_MS),
            (false, _) if self.is_slow() => Some(left[mover].cast_signed()),
            (false, _) if let Some(tournament) = &self.terms.tournament => Some(tournament.first_move_ms),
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
