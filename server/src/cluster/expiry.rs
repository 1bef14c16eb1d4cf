//! Deletes the rooms that nobody ever joined, once they are old.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use oddclusters_protocol::RoomId;

use super::inspection::{Inspection, inspect};
use crate::config::Settings;
use crate::store::{Deletion, LogStore, RetentionStore, days_before};
use crate::timekeeping::Uptime;

/// The background job that deletes unjoined rooms.
pub(crate) struct Expiry {
    pub(crate) settings: Arc<Settings>,
    pub(crate) uptime: Arc<Uptime>,
    pub(crate) logs: Arc<dyn LogStore>,
    pub(crate) rooms: Arc<dyn RetentionStore>,
}

impl Expiry {
    /// Sweeps at the start and then once an hour, for ever.
    pub(crate) async fn run(&self) {
        const PERIOD: Duration = Duration::from_secs(3_600);
        // Whoever started a private server may be on their way to just such a room.
        if self.settings.is_private {
            tokio::time::sleep(Duration::from_secs(60)).await;
        }
        loop {
            self.sweep().await;
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// Goes through all the old rooms that may be unjoined, a few at a time. Whatever fails waits for the next sweep.
    pub(crate) async fn sweep(&self) {
        const AT_ONCE: u32 = 32;
        let before = days_before(self.uptime.now(), self.settings.limits.unjoined_days);
        let mut newer_rooms = HashSet::new();
        while let Ok(mut candidates) = self.rooms.unjoined(before, AT_ONCE + newer_rooms.len() as u32).await {
            candidates.retain(|room| !newer_rooms.contains(room));
            let outcomes = join_all(candidates.iter().map(|&room| self.delete_or_exempt(room, before))).await;
            if outcomes.iter().all(|outcome| *outcome == Outcome::Postponed) {
                break;
            }
            let outcomes = candidates.into_iter().zip(outcomes);
            newer_rooms.extend(outcomes.filter(|(_, outcome)| *outcome == Outcome::Newer).map(|(room, _)| room));
        }
    }

    /// Deletes a room if its log shows it to be unplayed and old, or exempts it if it can never expire.
    async fn delete_or_exempt(&self, id: RoomId, before: i64) -> Outcome {
        let is_settled = match inspect(&*self.logs, id).await {
            Inspection::Sound { room, active_at } if room.is_unplayed() => {
                let deletion = Deletion { room: id, seq: room.seq(), even_if_open: false };
                let is_deleted = active_at < before && self.rooms.delete(deletion).await.is_ok();
                if is_deleted {
                    tracing::info!(room = %id, "a room that nobody joined has expired");
                }
                is_deleted
            }
            Inspection::Sound { .. } | Inspection::Damaged => self.rooms.exempt_from_expiry(id).await.is_ok(),
            Inspection::Newer => return Outcome::Newer,
            Inspection::Unavailable => false,
        };
        if is_settled { Outcome::Settled } else { Outcome::Postponed }
    }
}

/// What a sweep did with one room.
#[derive(PartialEq)]
enum Outcome {
    /// The room was deleted or exempted.
    Settled,
    /// A newer version wrote to the room, which is left to that version.
    Newer,
    /// The room has changed, or the store failed.
    Postponed,
}
