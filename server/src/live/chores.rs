//! What a server does in the background: it follows other processes, and calls time in rooms that nobody has open.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::RoomId;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::Hub;
use super::ledger::off_thread;
use super::table::Request;
use crate::room::Room;
use crate::store::{Pulse, ReadError};

/// What a stored log comes to.
pub(super) enum Condition {
    Sound {
        room: Box<Room>,
        active_at: i64,
    },
    Damaged,
    /// It cannot be read now, or is gone.
    Unknown,
}

impl Hub {
    /// Tells the rooms in memory of other processes' commits, for ever. With no room in memory it sleeps.
    pub(crate) async fn follow_other_processes(&self) {
        loop {
            self.wait_for_a_room().await;
            for room in self.store().changed_elsewhere(&|| self.tables().keys().copied().collect()).await {
                let mailbox = self.tables().get(&room).cloned();
                if let Some(mailbox) = mailbox {
                    _ = mailbox.send(Request::Changed).await;
                }
            }
        }
    }

    /// Takes a pulse and looks for overdue rooms once a second. A lone server sleeps while no clock runs.
    pub(crate) async fn keep_time(self: &Arc<Self>) {
        const BEAT: Duration = Duration::from_millis(Pulse::BEAT_MS as u64);
        // A private server that was killed left clocks running, which must be paused before they are charged.
        let mut horizon = if self.settings().is_private { i64::MAX } else { 0 };
        loop {
            let next_beat = Instant::now() + BEAT;
            let time = std::mem::take(&mut horizon).max(self.vigil().now());
            match self.vigil().pulse().await.map(|pulse| pulse.next_deadline) {
                Ok(None) if !self.store().has_nodes() => {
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
        let call = async |room| {
            // A damaged room would otherwise be loaded, and logged, every second.
            if self.read(room, |_, _| ()).await.is_err() && matches!(self.condition_of(room).await, Condition::Damaged)
            {
                _ = self.store().set_aside(room, time).await;
            }
        };
        let rooms = stream::iter(self.store().overdue(time).await.unwrap_or_default());
        rooms.for_each_concurrent(AT_ONCE, call).await;
    }

    /// Replays a room without bringing it into memory, so that nothing is committed or logged.
    pub(super) async fn condition_of(&self, room: RoomId) -> Condition {
        let rows = match self.store().read(room, 0).await {
            Err(ReadError::Broken(_)) => return Condition::Damaged,
            read => read.unwrap_or_default(),
        };
        let Some(active_at) = rows.last().map(|row| row.at) else { return Condition::Unknown };
        match off_thread(move || Ok(Room::replay(rows.iter().map(|row| row.entries.as_str())))).await {
            Ok(Ok(room)) => Condition::Sound { room: room.into(), active_at },
            _ => Condition::Damaged,
        }
    }
}
