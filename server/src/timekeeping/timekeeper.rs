//! Finds out, before each decision in a room, whether its clocks call for a refund, a pause or a timeout.

use std::sync::Arc;

use oddclusters_protocol::RoomId;

use super::uptime::Uptime;
use crate::presence::RoomPresence;
use crate::room::{Context, Entry, Room};
use crate::store::{NodeStatus, PresenceStore, ReadError, WriteError};

/// What a room's clocks call for at this moment.
pub(crate) enum ClockCheck {
    /// Nothing is due, so a command may be decided in this context.
    Clear(Context),
    /// These entries, decided at this time, must be stored first. Check again afterwards.
    Due { entries: Vec<Entry>, at: i64 },
    /// The deadline has passed, but the mover's node may have died before it. That will be known in a moment.
    Undecided,
}

/// Why the clocks could not be checked.
pub(crate) enum ClockError {
    /// No heartbeat could be stored, so an outage may have gone unnoticed.
    Heartbeat(WriteError),
    /// It could not be read where the mover is connected.
    Presence(ReadError),
}

/// Gathers the facts that the clocks depend on: the time, the outages, and the fate of the mover's node.
pub(crate) struct Timekeeper {
    uptime: Arc<Uptime>,
    presence: Arc<dyn PresenceStore>,
    has_rate_limits: bool,
}

impl Timekeeper {
    /// `has_rate_limits` is passed on in every context.
    pub(crate) fn new(uptime: Arc<Uptime>, presence: Arc<dyn PresenceStore>, has_rate_limits: bool) -> Self {
        Self { uptime, presence, has_rate_limits }
    }

    /// The time that all nodes share, in milliseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.uptime.now()
    }

    /// The context of a decision that is made now, from what is already known. It reads nothing from the store.
    pub(crate) fn context(&self, presence: &RoomPresence) -> Context {
        let heartbeat = self.uptime.last_heartbeat();
        presence.add_to(Context {
            at: self.now(),
            downtime: heartbeat.downtime,
            back_at: heartbeat.back_at,
            has_rate_limits: self.has_rate_limits,
            random: rand::random(),
            ..Context::default()
        })
    }

    /// Says what a room's clocks call for, after making sure that no outage is unknown.
    pub(crate) async fn check(
        &self,
        id: RoomId,
        room: &Room,
        presence: &mut RoomPresence,
    ) -> Result<ClockCheck, ClockError> {
        if room.is_on_the_clock() {
            self.uptime.ensure_recent_heartbeat().await.map_err(ClockError::Heartbeat)?;
        }
        let mut context = self.context(presence);
        if let Some((seat, deadline)) = room.overdue_seat(context.at) {
            presence.remote = self.presence.remote_presence(id).await.map_err(ClockError::Presence)?;
            let may_have_died = |node| matches!(node, NodeStatus::Alive { last_alive_at } if last_alive_at <= deadline);
            if presence.nodes_of(seat).any(may_have_died) {
                return Ok(ClockCheck::Undecided);
            }
            context = presence.add_to(context);
        }
        let entries = room.due(&context);
        Ok(if entries.is_empty() { ClockCheck::Clear(context) } else { ClockCheck::Due { entries, at: context.at } })
    }

    /// Makes sure that heartbeats are being stored, if this room has a deadline.
    pub(crate) fn watch(&self, room: &Room) {
        if room.deadline().is_some() {
            self.uptime.note_running_clock();
        }
    }
}
