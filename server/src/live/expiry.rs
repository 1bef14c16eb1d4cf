//! Deletes the rooms that nobody ever joined, once they are old.

use std::time::Duration;

use futures_util::future::join_all;
use oddclusters_protocol::RoomId;

use super::Hub;
use super::chores::Condition;
use crate::store::{Deletion, WriteError, days_before};

impl Hub {
    /// Sweeps once an hour, for ever.
    pub(crate) async fn expire_rooms(&self) {
        const PERIOD: Duration = Duration::from_secs(3_600);
        // Whoever started a private server may be on their way to just such a room.
        if self.settings().is_private {
            tokio::time::sleep(Duration::from_secs(60)).await;
        }
        loop {
            self.sweep().await;
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// Deals with every candidate, a few at a time. Whatever fails is left for the next sweep.
    pub(super) async fn sweep(&self) {
        const AT_ONCE: u32 = 32;
        let before = days_before(self.vigil().now(), self.settings().limits.unjoined_days);
        while let Ok(rooms) = self.store().unjoined(before, AT_ONCE).await
            && join_all(rooms.into_iter().map(|room| self.expire(room, before))).await.contains(&true)
        {}
    }

    /// Deletes a candidate or sets it aside, as its log decides, and says whether either was done.
    async fn expire(&self, id: RoomId, before: i64) -> bool {
        let done = match self.condition_of(id).await {
            Condition::Sound { room, active_at } if room.is_unplayed() && active_at < before => {
                let deleted = self.store().delete(Deletion { room: id, seq: room.seq(), even_if_open: false }).await;
                deleted.inspect(|()| tracing::info!(room = %id, "a room that nobody joined has expired"))
            }
            Condition::Sound { room, .. } if room.is_unplayed() => Err(WriteError::Conflict),
            Condition::Sound { .. } | Condition::Damaged => self.store().set_aside(id, i64::MIN).await,
            Condition::Unknown => return false,
        };
        done.is_ok()
    }
}
