//! The game screen's state: the room, and what the player is doing in it.

use std::time::Duration;

use oddclusters_protocol::{ChatLine, Description, Offer, PlayerKind, RoomId, Seat, State, Step};
use tokio::time::Instant;

use super::Aim;
use super::moves::MoveList;
use super::stage::Stage;
use crate::invitation::Invitation;
use crate::session::{Attendance, Session};

/// A session as it stood at its last notice.
#[derive(Clone)]
pub(crate) struct Room {
    pub(crate) id: RoomId,
    pub(crate) seats: Vec<Seat>,
    pub(crate) state: State,
    pub(crate) description: Description,
    pub(crate) attendance: Attendance,
    /// When the state's clocks were right.
    pub(crate) arrived: Instant,
    /// Since when the connection has been down.
    pub(crate) lost_at: Option<Instant>,
    /// The offer that awaits an answer from here.
    pub(crate) offer: Option<Offer>,
    pub(crate) chat: Vec<ChatLine>,
    pub(crate) is_muted: bool,
}

impl Room {
    /// Copies what the screen needs.
    pub(crate) fn of(session: &Session) -> Self {
        Self {
            id: session.room,
            seats: session.seats.clone(),
            state: session.state.clone(),
            description: session.description.clone(),
            attendance: session.attendance,
            arrived: session.arrived,
            lost_at: session.lost_at,
            offer: session.offer_to_answer(),
            chat: session.chat().cloned().collect(),
            is_muted: session.is_muted,
        }
    }

    /// The seat to move, if it is played from here.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        self.state.to_move.filter(|seat| self.seats.contains(seat))
    }

    /// Whether a seat is held by a person at another keyboard.
    pub(crate) fn is_remote(&self, seat: Seat) -> bool {
        !self.seats.contains(&seat)
            && self.state.players[seat].as_ref().is_some_and(|it| it.kind != PlayerKind::Computer)
    }

    /// Whether anybody is there to talk to, or to listen to.
    pub(crate) fn has_company(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_remote(seat)) || self.attendance.watchers > 0 || !self.chat.is_empty()
    }

    /// A seat's time. While the connection is down, nothing is known to run.
    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<u64> {
        Some(self.state.clock?.left_after(seat, (self.lost_at.unwrap_or(now) - self.arrived).as_millis() as u64))
    }
}

/// Being in a room.
pub(crate) struct Game {
    pub(crate) room: Room,
    pub(crate) invitation: Invitation,
    pub(crate) aim: Aim,
    pub(crate) stage: Stage,
    pub(crate) list: MoveList,
    /// The line of chat that is being typed.
    pub(crate) draft: Option<String>,
    /// The step at which a move was sent that has had no answer, so that a second Enter sends no second move.
    pub(crate) sent: Option<Step>,
}

impl Game {
    /// Shows a room that has just been entered.
    pub(crate) fn new(room: Room, invitation: Invitation) -> Self {
        let (aim, stage) = (Aim::new(&room.description), Stage::new(&room.state));
        Self { room, invitation, aim, stage, list: MoveList::default(), draft: None, sent: None }
    }

    /// The next frame of an animation, or the next change of a clock's face.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let running = self.room.state.clock.and_then(|clocks| clocks.running).filter(|_| self.room.lost_at.is_none());
        let left = running.and_then(|seat| self.room.time_left(seat, now)).filter(|&left| left > 0);
        // While a clock is held, its face does not say when it will move. Looking ten times a second is enough.
        let is_held =
            self.room.state.clock.is_some_and(|it| now < self.room.arrived + Duration::from_millis(it.hold_ms));
        let tick = left.map(|left| if is_held { 100 } else { left % if left < 10_000 { 100 } else { 1000 } + 1 });
        self.stage.next_change().into_iter().chain(tick.map(|ms| now + Duration::from_millis(ms))).min()
    }
}
