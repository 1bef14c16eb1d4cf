//! Stores this node's heartbeats, and wakes the rooms whose deadlines have passed while nobody had them open.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::RoomId;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::inspection::{Inspection, inspect};
use crate::rooms::Registry;
use crate::store::{Heartbeat, LogStore, UptimeStore};
use crate::timekeeping::Uptime;

/// The background job that watches every room's deadline.
pub(crate) struct DeadlineWatcher {
    /// Whether the server runs only while somebody plays on this machine.
    pub(crate) is_private: bool,
    /// Whether other nodes may start clocks that this one must watch.
    pub(crate) has_nodes: bool,
    pub(crate) rooms: Arc<Registry>,
    pub(crate) uptime: Arc<Uptime>,
    /// Holds the index of deadlines.
    pub(crate) index: Arc<dyn UptimeStore>,
    pub(crate) logs: Arc<dyn LogStore>,
    /// The overdue rooms that a newer version wrote to. Their deadlines stay, for a node that understands them.
    pub(crate) newer_rooms: Mutex<HashSet<RoomId>>,
}

impl DeadlineWatcher {
    /// Stores a heartbeat and wakes the overdue rooms, once a second. A lone server sleeps while no clock runs.
    pub(crate) async fn run(&self) {
        const INTERVAL: Duration = Duration::from_millis(Heartbeat::INTERVAL_MS as u64);
        // A private server that was killed left clocks running, which must all be paused before they are charged.
        let mut wake_all = self.is_private;
        loop {
            let next_heartbeat = Instant::now() + INTERVAL;
            let time = if std::mem::take(&mut wake_all) { i64::MAX } else { self.uptime.now() };
            match self.uptime.heartbeat().await.map(|heartbeat| heartbeat.next_deadline) {
                Ok(None) if !self.has_nodes => {
                    self.uptime.wait_for_running_clock().await;
                    continue;
                }
                Ok(Some(deadline)) if deadline < time => _ = timeout_at(next_heartbeat, self.wake_overdue(time)).await,
                _ => {}
            }
            sleep_until(next_heartbeat).await;
        }
    }

    /// Loads each room whose deadline comes before this time. Loading a room stores whatever its clocks call for.
    pub(crate) async fn wake_overdue(&self, time: i64) {
        const AT_ONCE: usize = 64;
        let mut overdue = self.index.overdue(time).await.unwrap_or_default();
        overdue.retain(|room| !self.newer_rooms.lock().contains(room));
        stream::iter(overdue).for_each_concurrent(AT_ONCE, |room| self.wake(room, time)).await;
    }

    /// Loads one overdue room. One that cannot be replayed is set aside, or it would be loaded and logged every second.
    async fn wake(&self, room: RoomId, time: i64) {
        if self.rooms.read(room, |_, _| ()).await.is_ok() {
            return;
        }
        match inspect(&*self.logs, room).await {
            Inspection::Newer => _ = self.newer_rooms.lock().insert(room),
            Inspection::Damaged => _ = self.index.clear_deadline(room, time).await,
            Inspection::Sound { .. } | Inspection::Unavailable => {}
        }
    }
}
