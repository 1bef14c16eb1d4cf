//! What a server does in the background: it follows other processes, and calls time in rooms that nobody has open.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::time::{Instant, sleep_until, timeout_at};

use super::Hub;
use super::table::Request;

impl Hub {
    /// Tells the rooms in memory of other processes' commits, for ever. With no room in memory it sleeps.
    pub(crate) async fn follow_other_processes(&self) {
        loop {
            self.wait_for_a_room().await;
            for room in self.store().changed_elsewhere().await {
                let mailbox = self.tables().get(&room).cloned();
                if let Some(mailbox) = mailbox {
                    _ = mailbox.send(Request::Changed).await;
                }
            }
        }
    }

    /// Takes a pulse and looks for overdue rooms once a second while any clock runs, and otherwise sleeps.
    pub(crate) async fn keep_time(self: &Arc<Self>) {
        const BEAT: Duration = Duration::from_secs(1);
        // A private server that was killed left clocks running, which must be paused before they are charged.
        let mut horizon = if self.settings().is_private { i64::MAX } else { 0 };
        loop {
            let next_beat = Instant::now() + BEAT;
            let time = std::mem::take(&mut horizon).max(self.vigil().now());
            match self.vigil().pulse().await.map(|pulse| pulse.next_deadline) {
                Ok(None) => {
                    self.vigil().roused().await;
                    continue;
                }
                Ok(Some(deadline)) if deadline < time => _ = timeout_at(next_beat, self.call_time(time)).await,
                _ => {}
            }
            sleep_until(next_beat).await;
        }
    }

    /// Loads each room whose deadline comes before this time. Loading commits whatever is due.
    pub(super) async fn call_time(self: &Arc<Self>, time: i64) {
        const AT_ONCE: usize = 64;
        let rooms = stream::iter(self.store().overdue(time).await.unwrap_or_default());
        rooms.for_each_concurrent(AT_ONCE, async |room| _ = self.read(room, |_, _| ()).await).await;
    }
}
