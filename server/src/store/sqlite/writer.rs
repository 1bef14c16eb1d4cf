//! The one thread that writes. It commits all waiting appends together, so durability costs one sync a batch.

use std::thread::JoinHandle;

use oddclusters_protocol::RoomId;
use rusqlite::{Connection, ErrorCode, TransactionBehavior, ffi};
use tokio::sync::{mpsc, oneshot};

use super::log::{self, Cursor};
use super::open::Fault;
use crate::store::{Append, WriteError};

/// The way to the thread.
pub(super) struct Writer {
    jobs: mpsc::Sender<Job>,
    /// Declared after `jobs`, so that the queue closes before the thread is awaited.
    _thread: Joined,
}

/// Work for the thread.
enum Job {
    Write(Write),
    /// Only the writing connection can tell other processes' commits from this one's.
    Poll(oneshot::Sender<Vec<RoomId>>),
}

/// A row, and who waits for it.
struct Write {
    append: Append,
    /// Set for a room's first row.
    creator: Option<String>,
    answer: oneshot::Sender<Result<RoomId, WriteError>>,
}

impl Writer {
    /// The most jobs that wait, and so the largest batch.
    const QUEUE: usize = 4096;

    /// Gives the connection to a new thread.
    pub(super) fn start(connection: Connection) -> Result<Self, Fault> {
        let cursor = Cursor::now(&connection)?;
        let (jobs, queue) = mpsc::channel(Self::QUEUE);
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || work(connection, cursor, queue));
        Ok(Self { jobs, _thread: Joined(Some(thread.map_err(|error| Fault::Unusable(error.to_string()))?)) })
    }

    /// Returns the row's room once the row is on disk.
    pub(super) async fn write(&self, append: Append, creator: Option<String>) -> Result<RoomId, WriteError> {
        const STOPPED: &str = "the store has stopped";
        let (answer, answered) = oneshot::channel();
        let sent = self.jobs.send(Job::Write(Write { append, creator, answer })).await;
        sent.map_err(|_| WriteError::Failed(STOPPED.into()))?;
        answered.await.map_err(|_| WriteError::InDoubt(STOPPED.into()))?
    }

    /// The rooms that other processes may have changed since the last call.
    pub(super) async fn changed_elsewhere(&self) -> Vec<RoomId> {
        let (answer, answered) = oneshot::channel();
        _ = self.jobs.send(Job::Poll(answer)).await;
        answered.await.unwrap_or_default()
    }
}

/// A thread that is waited for when this is dropped.
struct Joined(Option<JoinHandle<()>>);

impl Drop for Joined {
    /// Lets the database close cleanly before the process exits.
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

/// Takes whatever has queued up while the last batch was syncing, until the queue closes.
fn work(mut connection: Connection, mut cursor: Cursor, mut queue: mpsc::Receiver<Job>) {
    let (mut jobs, mut batch) = (Vec::new(), Vec::new());
    while queue.blocking_recv_many(&mut jobs, Writer::QUEUE) > 0 {
        for job in jobs.drain(..) {
            match job {
                Job::Write(write) => batch.push(write),
                // A poll that fails leaves the cursor where it was, for the next one.
                Job::Poll(answer) => _ = answer.send(cursor.advance(&mut connection).unwrap_or_default()),
            }
        }
        if batch.is_empty() {
            continue;
        }
        let committed = commit(&mut connection, &batch).inspect_err(|error| tracing::error!(%error, "a write failed"));
        for (index, write) in batch.drain(..).enumerate() {
            let rooms = committed.as_ref().map_err(Clone::clone);
            _ = write.answer.send(rooms.and_then(|rooms| rooms[index].ok_or(WriteError::Conflict)));
        }
    }
}

/// Writes a batch in one transaction. A write that conflicts gets `None`, and does not fail the others.
fn commit(connection: &mut Connection, batch: &[Write]) -> Result<Vec<Option<RoomId>>, WriteError> {
    let failed = |error: rusqlite::Error| WriteError::Failed(error.to_string());
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate).map_err(failed)?;
    let rooms = batch.iter().map(|Write { append, creator, .. }| match creator {
        Some(creator) => log::create(&transaction, creator, append),
        None => log::append(&transaction, append),
    });
    let rooms = rooms.collect::<Result<_, _>>().map_err(failed)?;
    match transaction.commit() {
        Ok(()) => Ok(rooms),
        Err(error) if left_no_trace(&error) => Err(failed(error)),
        Err(error) => Err(WriteError::InDoubt(error.to_string())),
    }
}

/// Whether a commit failed before its last frame was written. After a failed sync, recovery may still find it.
fn left_no_trace(error: &rusqlite::Error) -> bool {
    error.sqlite_error().is_some_and(|error| {
        matches!(error.code, ErrorCode::DiskFull | ErrorCode::DatabaseBusy)
            || error.extended_code.get() == ffi::SQLITE_IOERR_WRITE
    })
}
