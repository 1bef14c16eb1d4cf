//! The threads on which visitors' clients run, so that drawing their screens never holds up a move.

use std::io;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use oddclusters_server::SshAdmission;
use tokio::sync::mpsc;
use tokio::task::{LocalSet, spawn_local};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::{Shared, connection};
use crate::system::process;

/// Threads of a lower priority, which take connections in turn. They end when this is dropped.
pub(super) struct VisitorThreads {
    queues: Vec<mpsc::UnboundedSender<Arrival>>,
    /// How many connections they have been given.
    served: AtomicUsize,
}

/// A connection that has been admitted, and is counted as open until its token is dropped.
pub(super) struct Arrival {
    pub(super) stream: TcpStream,
    pub(super) admission: SshAdmission,
    pub(super) token: TaskTrackerToken,
}

impl VisitorThreads {
    /// What a main thread has, where the client otherwise runs. An overflow would abort the whole server, and tokio's
    /// own pool of local threads cannot be given more than the usual 2 MiB.
    const STACK_BYTES: usize = 8 << 20;

    /// Starts as many as there are threads that serve moves.
    pub(super) fn start(shared: &Arc<Shared>) -> io::Result<Self> {
        let mut queues = Vec::new();
        for _ in 0..process::worker_threads() {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            let (queue, arrivals) = mpsc::unbounded_channel();
            let shared = Arc::clone(shared);
            std::thread::Builder::new().name("visitors".into()).stack_size(Self::STACK_BYTES).spawn(move || {
                process::lower_thread_priority();
                LocalSet::new().block_on(&runtime, serve_all(arrivals, shared));
            })?;
            queues.push(queue);
        }
        Ok(Self { queues, served: AtomicUsize::new(0) })
    }

    /// Hands a connection to the thread whose turn it is.
    pub(super) fn serve(&self, arrival: Arrival) {
        let turn = self.served.fetch_add(1, Ordering::Relaxed) % self.queues.len();
        _ = self.queues[turn].send(arrival);
    }
}

/// Starts a task for each connection, until no more can come.
async fn serve_all(mut arrivals: mpsc::UnboundedReceiver<Arrival>, shared: Arc<Shared>) {
    while let Some(Arrival { stream, admission, token }) = arrivals.recv().await {
        let shared = Arc::clone(&shared);
        spawn_local(async move {
            if let Err(error) = connection::serve(stream, admission, &shared).await {
                tracing::debug!(%error, "an ssh connection failed");
            }
            drop(token);
        });
    }
}
