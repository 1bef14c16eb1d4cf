//! The threads that search: one for each core, at a lower priority than those that serve sockets.
//!
//! The more jobs wait, the shorter the time slice that each one gets, so that all are done on time. Analysis has no
//! time slice: it gives way to the more urgent jobs as they come.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use prometheus_client::metrics::gauge::Gauge;

/// Which queue a job waits in. Every job of an earlier variant runs before any job of a later one.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Priority {
    Move,
    Hint,
    /// The first values of a position, or a random opening: somebody waits for it, and it takes a few milliseconds.
    Brief,
    /// Reviews, and the better values of a position.
    Analysis,
}

/// Work for a thread.
type Job = Box<dyn FnOnce(&Turn<'_>) + Send>;

/// The jobs that wait, the most urgent first.
type Queues = [VecDeque<Waiting>; 4];

/// A job in its queue.
struct Waiting {
    job: Job,
    priority: Priority,
    /// When it should have been done.
    due: Instant,
}

/// A running job's view of the pool.
pub(super) struct Turn<'a> {
    shared: &'a Shared,
    priority: Priority,
    started: Instant,
    due: Instant,
}

/// The threads, which start with the first job. A room wants at most one move and one hint at a time.
pub(super) struct Pool {
    shared: Arc<Shared>,
    started: Once,
}

/// What the threads share.
struct Shared {
    threads: u32,
    /// `None` once the pool has been dropped.
    queues: Mutex<Option<Queues>>,
    arrived: Condvar,
    waiting: Gauge,
}

impl Pool {
    /// How long after its arrival a job is due. What is left of 3 s is for storing the move, on a disk that may stall.
    const DUE_AFTER: Duration = Duration::from_millis(2700);

    /// Starts no thread yet. The gauge follows the number of jobs that wait.
    pub(super) fn new(threads: u32, waiting: Gauge) -> Self {
        let queues = Mutex::new(Some(Default::default()));
        Self { shared: Shared { threads, queues, arrived: Condvar::new(), waiting }.into(), started: Once::new() }
    }

    /// How many jobs run at once.
    pub(super) fn threads(&self) -> u32 {
        self.shared.threads
    }

    /// Queues a job, behind those that are as urgent.
    pub(super) fn submit(&self, priority: Priority, job: impl FnOnce(&Turn<'_>) + Send + 'static) {
        self.started.call_once(|| {
            for _ in 0..self.shared.threads {
                let shared = Arc::clone(&self.shared);
                let started = std::thread::Builder::new().name("computer".into()).spawn(move || shared.work());
                if let Err(error) = started {
                    tracing::error!(%error, "the computer has no thread");
                }
            }
        });
        self.shared.push(priority, Box::new(job));
    }
}

impl Drop for Pool {
    /// Drops the jobs that wait, and lets the threads end.
    fn drop(&mut self) {
        *self.shared.queues.lock() = None;
        self.shared.arrived.notify_all();
    }
}

impl Turn<'_> {
    /// How long the job may run in all. It shrinks as other jobs arrive.
    pub(super) fn time_slice(&self) -> Duration {
        let queues = self.shared.queues.lock();
        let queued = queues.iter().flat_map(|queues| &queues[..=self.priority as usize]).flatten();
        time_slice(self.started, self.due, queued.map(|job| job.due), self.shared.threads)
    }

    /// Runs every more urgent job that waits, on this thread. A long job calls this often, so that it holds nobody up
    /// and loses none of its own work.
    pub(super) fn give_way(&self) {
        while let Some(urgent) = self.take_more_urgent() {
            self.shared.run(urgent);
        }
    }

    /// Queues the rest of a long job behind those that are as urgent, so that they get their turns first.
    pub(super) fn requeue(&self, rest: impl FnOnce(&Turn<'_>) + Send + 'static) {
        self.shared.push(self.priority, Box::new(rest));
    }

    /// How long ago the job started.
    pub(super) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Takes the first job that waits with a higher priority than this one.
    fn take_more_urgent(&self) -> Option<Waiting> {
        self.shared.take(&mut self.shared.queues.lock().as_mut()?[..self.priority as usize])
    }
}

impl Shared {
    /// Adds a job to the end of its queue, and wakes a thread.
    fn push(&self, priority: Priority, job: Job) {
        if let Some(queues) = &mut *self.queues.lock() {
            let due = Instant::now() + Pool::DUE_AFTER;
            queues[priority as usize].push_back(Waiting { job, priority, due });
            self.waiting.inc();
        }
        self.arrived.notify_one();
    }

    /// Runs jobs on this thread until the pool is dropped.
    fn work(&self) {
        // Only on Linux does this lower one thread, and not the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        while let Some(job) = self.next() {
            self.run(job);
        }
    }

    /// Runs a job on this thread. One that panics does not end the thread.
    fn run(&self, Waiting { job, priority, due }: Waiting) {
        let turn = Turn { shared: self, priority, started: Instant::now(), due };
        _ = catch_unwind(AssertUnwindSafe(|| job(&turn)));
    }

    /// Takes the first job from the first of these queues that has one.
    fn take(&self, queues: &mut [VecDeque<Waiting>]) -> Option<Waiting> {
        let job = queues.iter_mut().find_map(VecDeque::pop_front)?;
        self.waiting.dec();
        Some(job)
    }

    /// Waits for the most urgent job. `None` once the pool has been dropped.
    fn next(&self) -> Option<Waiting> {
        let mut queues = self.queues.lock();
        loop {
            if let Some(job) = self.take(queues.as_mut()?) {
                return Some(job);
            }
            self.arrived.wait(&mut queues);
        }
    }
}

/// The longest that a job may run so that it, and each job behind it, ends on time if they all take as long.
fn time_slice(started: Instant, due: Instant, behind: impl Iterator<Item = Instant>, threads: u32) -> Duration {
    let shares = behind.zip(0..).map(|(due, place)| due.saturating_duration_since(started) / (2 + place / threads));
    shares.fold(due.saturating_duration_since(started), Duration::min)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn moves_go_before_hints_hints_before_reviews_and_a_panic_fails_alone() {
        let (pool, (release, held), (report, reports)) =
            (Pool::new(1, Gauge::default()), mpsc::channel(), mpsc::channel());
        let begun = report.clone();
        pool.submit(Priority::Move, move |_| {
            begun.send("first").unwrap();
            let () = held.recv().unwrap();
            panic!("a search went wrong");
        });
        assert_eq!(reports.recv(), Ok("first"));
        let jobs = [
            (Priority::Analysis, "review"),
            (Priority::Brief, "first values"),
            (Priority::Hint, "hint"),
            (Priority::Move, "second"),
            (Priority::Move, "third"),
        ];
        for (priority, name) in jobs {
            let report = report.clone();
            pool.submit(priority, move |_| report.send(name).unwrap());
        }
        assert_eq!(pool.shared.waiting.get(), 5);
        release.send(()).unwrap();
        assert_eq!(reports.iter().take(5).collect::<Vec<_>>(), ["second", "third", "hint", "first values", "review"]);
    }

    #[test]
    fn a_review_gives_way_to_a_move_and_a_hint_but_not_to_another_review() {
        let pool = Pool::new(1, Gauge::default());
        let (release, held) = mpsc::channel();
        let (report, reports) = mpsc::channel();
        let own_report = report.clone();
        pool.submit(Priority::Analysis, move |turn| {
            own_report.send("begun").unwrap();
            let () = held.recv().unwrap();
            turn.give_way();
            own_report.send("resumed").unwrap();
        });
        assert_eq!(reports.recv(), Ok("begun"));
        for (priority, name) in [(Priority::Analysis, "review"), (Priority::Hint, "hint"), (Priority::Move, "move")] {
            let report = report.clone();
            pool.submit(priority, move |_| report.send(name).unwrap());
        }
        release.send(()).unwrap();
        assert_eq!(reports.iter().take(4).collect::<Vec<_>>(), ["move", "hint", "resumed", "review"]);
    }

    #[test]
    fn a_turn_leaves_everybody_behind_it_as_long_a_turn_before_they_are_due() {
        let now = Instant::now();
        let at = |ms: &u64| now + Duration::from_millis(*ms);
        let ms = |due, behind: &[u64]| time_slice(now, at(&due), behind.iter().map(at), 2).as_millis();
        assert_eq!(ms(2800, &[]), 2800);
        assert_eq!(ms(2800, &[2800; 2]), 1400);
        assert_eq!(ms(2800, &[2800; 198]), 28);
        // Halfway through a burst the time_slice is the same, and time that was lost is made up.
        assert_eq!(ms(1400, &[1400; 98]), 28);
        assert_eq!(ms(1000, &[1000; 98]), 20);
        // The most pressed job decides, wherever it stands.
        assert_eq!(ms(2000, &[600, 2800, 2800]), 300);
        assert_eq!(ms(100, &[2800]), 100);
    }
}
