//! The game screen's state: the room, and what the player is doing in it.

use std::time::Duration;

use tokio::time::Instant;

use super::SquarePicker;
use super::animation::Animation;
use super::moves::MoveList;
use crate::client::Invitation;
use crate::session::Room;

/// The game screen's state: a copy of the session's room, and the cursor, animation and drafts that go with it.
pub(crate) struct Game {
    pub(crate) room: Room,
    pub(crate) invitation: Invitation,
    pub(crate) picker: SquarePicker,
    pub(crate) animation: Animation,
    pub(crate) list: MoveList,
    /// The line of chat that is being typed.
    pub(crate) draft: Option<String>,
}

impl Game {
    /// Shows a room that has just been entered.
    pub(crate) fn new(room: Room, invitation: Invitation) -> Self {
        let picker = SquarePicker::new(&room.description);
        let animation = Animation::new(&room.state);
        Self { room, invitation, picker, animation, list: MoveList::default(), draft: None }
    }

    /// When the screen must next be drawn without a message: for an animation's next scene, or a clock's next digit.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let is_stopped = self.room.lost_at.is_some() && self.room.has_server_stopped;
        let running = self.room.state.clock.and_then(|clocks| clocks.running).filter(|_| !is_stopped);
        let left = running.and_then(|seat| self.room.time_left(seat, now)).filter(|&left| left > 0);
        // While a clock is held, its face does not say when it will move. Looking ten times a second is enough.
        let is_held =
            self.room.state.clock.is_some_and(|it| now < self.room.arrived + Duration::from_millis(it.hold_ms));
        let tick = left.map(|left| if is_held { 100 } else { left % if left < 10_000 { 100 } else { 1000 } + 1 });
        self.animation.next_change().into_iter().chain(tick.map(|ms| now + Duration::from_millis(ms))).min()
    }
}
