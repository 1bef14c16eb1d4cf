//! Finds out, before each decision in a room, whether its clocks call for a refund, a pause or a timeout.

use std::sync::Arc;

use oddclusters_protocol::RoomId;

use super::turn_delay::TurnDelay;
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
    /// The deadline has passed, but the mover's node may have died before it, or may hold a move that came in time.
    /// That will be known in a moment.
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
    /// How long past a deadline other nodes leave it to the mover's own node to call time.
    const DEFER_MS: i64 = 30_000;

    /// `has_rate_limits` is passed on in every context.
    pub(crate) fn new(uptime: Arc<Uptime>, presence: Arc<dyn PresenceStore>, has_rate_limits: bool) -> Self {
        Self { uptime, presence, has_rate_limits }
    }

    /// The time that all nodes share, in milliseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        self.uptime.now()
    }

    /// The context in which a request that came at `received_at` is decided now. It reads nothing from the store.
    pub(crate) fn context(&self, presence: &RoomPresence, delay: &TurnDelay, received_at: i64) -> Context {
        let at = self.now();
        let heartbeat = self.uptime.last_heartbeat();
        presence.add_to(Context {
            at,
            queued_ms: (at - received_at).max(0),
            delay_ms: delay.ms(),
            downtime: heartbeat.downtime,
            back_at: heartbeat.back_at,
            has_rate_limits: self.has_rate_limits,
            random: rand::random(),
            ..Context::default()
        })
    }

    /// The context in which rooms open with a clock already running, after making sure that no outage is unknown.
    pub(crate) async fn opening_context(&self) -> Result<Context, WriteError> {
        self.uptime.ensure_recent_heartbeat().await?;
        Ok(Context { at: self.now(), downtime: self.uptime.last_heartbeat().downtime, ..Context::default() })
    }

    /// Says what a room's clocks call for as of `received_at`, after making sure that no outage is unknown.
    pub(crate) async fn check(
        &self,
        id: RoomId,
        room: &Room,
        presence: &mut RoomPresence,
        delay: &TurnDelay,
        received_at: i64,
    ) -> Result<ClockCheck, ClockError> {
        if room.is_on_the_clock() {
            self.uptime.ensure_recent_heartbeat().await.map_err(ClockError::Heartbeat)?;
        }
        let mut context = self.context(presence, delay, received_at);
        if let Some((seat, deadline)) = room.overdue_seat(context.charged_until()) {
            presence.remote = self.presence.remote_presence(id).await.map_err(ClockError::Presence)?;
            let must_defer = !presence.is_here(seat) && context.charged_until() <= deadline + Self::DEFER_MS;
            let knows_better =
                |node| matches!(node, NodeStatus::Alive { last_alive_at } if must_defer || last_alive_at <= deadline);
            if presence.nodes_of(seat).any(knows_better) {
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
