//! How a server stops: a signal to all of its tasks, and a wait for them to finish.

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// The signal that the server is stopping, and the tasks that it must wait for. Clones share both.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    signal: CancellationToken,
    /// The tasks of all connections and rooms.
    pub(crate) tasks: TaskTracker,
}

impl Shutdown {
    /// Tells every task that the server is stopping.
    pub(crate) fn begin(&self) {
        self.signal.cancel();
    }

    /// Whether the server has begun to stop.
    pub(crate) fn has_begun(&self) -> bool {
        self.signal.is_cancelled()
    }

    /// Completes when the server begins to stop.
    pub(crate) fn begun(&self) -> impl Future<Output = ()> + use<> {
        self.signal.child_token().cancelled_owned()
    }

    /// Waits until every connection and room has ended.
    pub(crate) async fn finished(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }
}
