//! How a server stops: a signal to all of its tasks, and a wait for them to finish.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

/// The signal that the server is stopping, and the tasks that it must wait for. Clones share both.
#[derive(Clone, Default)]
pub(crate) struct Shutdown {
    signal: CancellationToken,
    /// Set just before the signal. Unlike that, it is read without a lock.
    has_begun: Arc<AtomicBool>,
    /// The tasks of all connections and rooms.
    pub(crate) tasks: TaskTracker,
}

impl Shutdown {
    /// Tells every task that the server is stopping.
    pub(crate) fn begin(&self) {
        self.has_begun.store(true, Ordering::Release);
        self.signal.cancel();
    }

    /// Whether the server has begun to stop.
    pub(crate) fn has_begun(&self) -> bool {
        self.has_begun.load(Ordering::Acquire)
    }

    /// Completes when the server begins to stop. It must stay in the task that first polls it.
    ///
    /// A socket polls this with every message, so after the first time only the flag is read.
    pub(crate) fn begun(&self) -> impl Future<Output = ()> + use<> {
        let signal = self.signal.child_token();
        let has_begun = Arc::clone(&self.has_begun);
        async move {
            let mut signalled = pin!(signal.cancelled());
            let mut is_waiting = false;
            poll_fn(|context| {
                if std::mem::replace(&mut is_waiting, true) && !has_begun.load(Ordering::Acquire) {
                    return Poll::Pending;
                }
                signalled.as_mut().poll(context)
            })
            .await;
        }
    }

    /// Waits until every connection and room has ended.
    pub(crate) async fn finished(&self) {
        self.tasks.close();
        self.tasks.wait().await;
    }
}
