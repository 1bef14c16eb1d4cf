//! Threads for thinking: one for each core, below the priority of serving. The busier they are, the shorter each turn.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

/// Which queue a job waits in. All of an earlier one goes before any of a later one.
#[derive(Clone, Copy, Debug)]
pub(super) enum Urgency {
    Move,
    Hint,
    Review,
}

impl Urgency {
    /// What a job adds to the load.
    fn weight(self) -> u32 {
        (!matches!(self, Self::Review)).into()
    }
}

/// Work for a thread. It is given a way to ask how long it may run, which changes with the load.
type Job = Box<dyn FnOnce(&dyn Fn() -> Duration) + Send>;

/// The jobs that wait, the most urgent first.
type Queues = [VecDeque<Waiting>; 3];

/// A job in its queue.
struct Waiting {
    job: Job,
    urgency: Urgency,
    /// The highest load since it came. If turns grew as a burst drained, its last job would wait many rounds.
    peak: u32,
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
    /// How many moves and hints wait or run. Reviews shorten nobody's turn.
    load: AtomicU32,
}

impl Pool {
    /// The time in which every job that is here should have had its turn.
    const ROUND: Duration = Duration::from_secs(2);

    /// Starts no thread yet.
    pub(super) fn new(threads: u32) -> Self {
        let queues = Mutex::new(Some(Default::default()));
        Self {
            shared: Shared { threads, queues, arrived: Condvar::new(), load: 0.into() }.into(),
            started: Once::new(),
        }
    }

    /// Queues a job, behind those that are as urgent.
    pub(super) fn submit(&self, urgency: Urgency, job: impl FnOnce(&dyn Fn() -> Duration) + Send + 'static) {
        self.started.call_once(|| {
            for _ in 0..self.shared.threads {
                let shared = Arc::clone(&self.shared);
                let started = std::thread::Builder::new().name("computer".into()).spawn(move || shared.work());
                _ = started.inspect_err(|error| tracing::error!(%error, "the computer has no thread"));
            }
        });
        let load = self.shared.load.fetch_add(urgency.weight(), Ordering::Relaxed) + urgency.weight();
        if let Some(queues) = &mut *self.shared.queues() {
            queues[urgency as usize].push_back(Waiting { job: Box::new(job), urgency, peak: 1 });
            queues.iter_mut().flatten().for_each(|waiting| waiting.peak = waiting.peak.max(load));
        }
        self.shared.arrived.notify_one();
    }
}

impl Drop for Pool {
    /// Drops the jobs that wait, and lets the threads end.
    fn drop(&mut self) {
        *self.shared.queues() = None;
        self.shared.arrived.notify_all();
    }
}

impl Shared {
    /// One thread's life. A job that panics fails alone.
    fn work(&self) {
        // Only on Linux does this lower one thread, and not the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        while let Some(Waiting { job, urgency, peak }) = self.next() {
            _ = catch_unwind(AssertUnwindSafe(|| {
                job(&|| Pool::ROUND * self.threads / self.load.load(Ordering::Relaxed).max(peak));
            }));
            self.load.fetch_sub(urgency.weight(), Ordering::Relaxed);
        }
    }

    /// Waits for the most urgent job. `None` once the pool has been dropped.
    fn next(&self) -> Option<Waiting> {
        let mut queues = self.queues();
        loop {
            if let Some(job) = queues.as_mut()?.iter_mut().find_map(VecDeque::pop_front) {
                return Some(job);
            }
            queues = self.arrived.wait(queues).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// The queues, the most urgent first.
    fn queues(&self) -> MutexGuard<'_, Option<Queues>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn moves_go_before_hints_a_burst_is_served_in_one_round_and_a_panic_fails_alone() {
        let (pool, (release, held), (report, reports)) = (Pool::new(1), mpsc::channel(), mpsc::channel());
        let begun = report.clone();
        pool.submit(Urgency::Move, move |turn| {
            begun.send(("first", turn().as_millis())).unwrap();
            let () = held.recv().unwrap();
            begun.send(("first", turn().as_millis())).unwrap();
            panic!("a search went wrong");
        });
        assert_eq!(reports.recv(), Ok(("first", 2000)));
        for (urgency, name) in [(Urgency::Hint, "hint"), (Urgency::Move, "second"), (Urgency::Move, "third")] {
            let report = report.clone();
            pool.submit(urgency, move |turn| report.send((name, turn().as_millis())).unwrap());
        }
        release.send(()).unwrap();
        let expected = [("first", 500), ("second", 500), ("third", 500), ("hint", 500)];
        assert_eq!(reports.iter().take(4).collect::<Vec<_>>(), expected);
    }
}
