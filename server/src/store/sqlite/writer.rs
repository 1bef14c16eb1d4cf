//! The one thread that writes. It commits all waiting writes together, so durability costs one sync a batch.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};
use tokio::sync::{mpsc, oneshot};

use super::fault::Fault;
use super::files::DatabaseFiles;
use crate::store::{CommitMetrics, WriteError};

/// The handle of the thread that writes. Dropping it waits a moment for the thread to finish.
pub(super) struct Writer {
    pub(super) metrics: CommitMetrics,
    pub(super) files: Arc<DatabaseFiles>,
    /// Whether the latest batch failed.
    has_failed: Arc<AtomicBool>,
    jobs: mpsc::Sender<Job>,
    /// Declared after `jobs`, so that the queue closes before the thread is awaited.
    _thread: JoinOnDrop,
}

/// Work for the thread.
enum Job {
    Write(Box<dyn Write>),
    /// A read between batches. Only the writing connection can tell other processes' commits from this one's.
    Read(Box<dyn FnOnce(&mut Connection) + Send>),
}

/// Statements that join a batch, and whoever waits for them.
trait Write: Send {
    /// Runs the statements, and keeps their result. An error fails the whole batch.
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()>;

    /// Sends the result to the caller, now that the batch has been committed or has failed.
    fn answer(self: Box<Self>, committed: Result<(), WriteError>);
}

/// A [`Write`] made from a closure.
struct Pending<F, T> {
    statements: F,
    result: Option<T>,
    answer: oneshot::Sender<Result<T, WriteError>>,
}

impl<F: FnMut(&Connection) -> rusqlite::Result<T> + Send, T: Send> Write for Pending<F, T> {
    /// Calls the closure.
    fn run(&mut self, db: &Connection) -> rusqlite::Result<()> {
        (self.statements)(db).map(|result| self.result = Some(result))
    }

    /// Sends the closure's result, or the batch's error. The caller may have gone, which does no harm.
    fn answer(self: Box<Self>, committed: Result<(), WriteError>) {
        let Self { result, answer, .. } = *self;
        _ = answer.send(committed.map(|()| result.expect("a committed write has run")));
    }
}

impl Writer {
    /// The most jobs that wait, and so the largest batch.
    const QUEUE: usize = 4096;

    /// Gives the connection to a new thread, which writes only while the database's files are in place.
    pub(super) fn start(connection: Connection, files: DatabaseFiles) -> Result<Self, Fault> {
        let (jobs, queue) = mpsc::channel(Self::QUEUE);
        let (running, ended) = std::sync::mpsc::channel();
        let writer = Self {
            metrics: CommitMetrics::default(),
            files: files.into(),
            has_failed: Arc::default(),
            jobs,
            _thread: JoinOnDrop(ended.into()),
        };
        let metrics = writer.metrics.clone();
        let files = Arc::clone(&writer.files);
        let has_failed = Arc::clone(&writer.has_failed);
        std::thread::Builder::new().name("store".into()).spawn(move || {
            work(connection, queue, &files, &metrics, &has_failed);
            drop(running);
        })?;
        Ok(writer)
    }

    /// Whether the latest batch of writes failed.
    pub(super) fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }

    /// Runs statements in the next batch, and returns their result once it is on disk.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        statements: impl FnMut(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, WriteError> {
        const STOPPED: &str = "the store has stopped";
        let (answer, answered) = oneshot::channel();
        let sent = self.jobs.send(Job::Write(Box::new(Pending { statements, result: None, answer }))).await;
        sent.map_err(|_| WriteError::Failed(STOPPED.into()))?;
        answered.await.map_err(|_| WriteError::OutcomeUnknown(STOPPED.into()))?
    }

    /// Reads on the writing connection.
    pub(super) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&mut Connection) -> T + Send + 'static,
    ) -> Option<T> {
        let (answer, answered) = oneshot::channel();
        self.jobs.send(Job::Read(Box::new(|db| _ = answer.send(read(db))))).await.ok()?;
        answered.await.ok()
    }
}

/// A thread that is waited for when this is dropped. The channel closes when the thread ends.
struct JoinOnDrop(Mutex<std::sync::mpsc::Receiver<Infallible>>);

impl Drop for JoinOnDrop {
    /// Lets the database close cleanly before the process exits, unless a lock or the disk holds it up.
    fn drop(&mut self) {
        const TIMEOUT: Duration = Duration::from_millis(1500);
        _ = self.0.get_mut().recv_timeout(TIMEOUT);
    }
}

/// Takes whatever has queued up since the last batch, until the queue closes.
fn work(
    mut connection: Connection,
    mut queue: mpsc::Receiver<Job>,
    files: &DatabaseFiles,
    metrics: &CommitMetrics,
    has_failed: &AtomicBool,
) {
    let mut jobs = Vec::new();
    let mut batch = Vec::new();
    while queue.blocking_recv_many(&mut jobs, Writer::QUEUE) > 0 {
        // Reads come while a room is open but idle, so a loss is noticed then too.
        let in_place = files.require_in_place(&connection);
        for job in jobs.drain(..) {
            match job {
                Job::Write(write) => batch.push(write),
                Job::Read(read) => read(&mut connection),
            }
        }
        if !batch.is_empty() {
            let started = Instant::now();
            let committed = in_place.and_then(|()| commit(&mut connection, &mut batch));
            let had_failed = has_failed.swap(committed.is_err(), Ordering::Relaxed);
            metrics.observe(started.elapsed(), batch.len());
            match &committed {
                Err(error) if !had_failed => tracing::error!(%error, "a write failed"),
                Ok(()) if had_failed => tracing::info!("writes succeed again"),
                _ => {}
            }
            let pause = pause_after(batch.len());
            for write in batch.drain(..) {
                write.answer(committed.clone());
            }
            std::thread::sleep(pause);
        }
    }
    // This is the last chance to save the commits of a log that was deleted.
    _ = files.require_in_place(&connection);
}

/// How long writes may gather after a batch. A busy server thus syncs and wakes less often, and a lone write never waits.
///
/// The longest pause is reached only from about 3,000 writes a second. No player notices it, and no clock is charged it.
fn pause_after(writes: usize) -> Duration {
    const FOR_EACH_OTHER: Duration = Duration::from_micros(300);
    const LONGEST: Duration = Duration::from_millis(20);
    LONGEST.min(FOR_EACH_OTHER * (writes as u32 - 1))
}

/// Writes a batch in one transaction.
fn commit(connection: &mut Connection, batch: &mut [Box<dyn Write>]) -> Result<(), WriteError> {
    let failed = |error: rusqlite::Error| WriteError::Failed(error.to_string());
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    batch.iter_mut().try_for_each(|write| write.run(&transaction)).map_err(failed)?;
    transaction.commit().map_err(|error| {
        if left_no_trace(&error) { failed(error) } else { WriteError::OutcomeUnknown(error.to_string()) }
    })
}

/// Whether a commit failed before its last frame was written. After a failed sync, recovery may still find it.
fn left_no_trace(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| {
        matches!(error.code, ErrorCode::DiskFull | ErrorCode::DatabaseBusy)
            || error.extended_code.get() == ffi::SQLITE_IOERR_WRITE
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_shared_commit_is_followed_by_a_pause_and_never_by_a_long_one() {
        assert_eq!([1, 2, 11, Writer::QUEUE].map(|writes| pause_after(writes).as_micros()), [0, 300, 3_000, 20_000]);
    }

    #[test]
    fn a_stuck_thread_does_not_keep_the_process_from_exiting() {
        let folder = tempfile::TempDir::new().unwrap();
        let path = folder.path().join("games.db");
        let (connection, _) = crate::store::sqlite::open::for_serving(&path).unwrap();
        let writer = Writer::start(connection, DatabaseFiles::of(&path).unwrap()).unwrap();
        let (release, released) = std::sync::mpsc::channel();
        assert!(writer.jobs.try_send(Job::Read(Box::new(move |_| released.recv().unwrap()))).is_ok());
        drop(writer);
        assert!(release.send(()).is_ok());
    }
}
