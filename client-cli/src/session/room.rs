//! A room as this client knows it. This is plain data, which an interface may copy and draw.

use oddclusters_protocol::{ChatLine, Description, Offer, PlayerKind, Proposal, RoomId, Seat, State};
use tokio::time::Instant;

use super::attendance::Attendance;

/// What the server last said of a room, and this client's part in it.
#[derive(Clone)]
pub(crate) struct Room {
    pub(crate) id: RoomId,
    /// The seats that are played from here. A watcher has none.
    pub(crate) seats: Vec<Seat>,
    pub(crate) state: State,
    pub(crate) description: Description,
    pub(crate) attendance: Attendance,
    /// When the state came, which is when its clocks were right.
    pub(crate) arrived: Instant,
    /// Since when the connection has been down.
    pub(crate) lost_at: Option<Instant>,
    /// The latest lines of chat, muted or not.
    pub(crate) chat: Vec<ChatLine>,
    /// Whether what others say is hidden.
    pub(crate) is_muted: bool,
}

impl Room {
    /// A room that has just been entered: connected, with no chat, and with nobody known to be away.
    pub(crate) fn new(id: RoomId, seats: Vec<Seat>, state: State, description: Description, arrived: Instant) -> Self {
        let attendance = Attendance::default();
        Self { id, seats, state, description, attendance, arrived, lost_at: None, chat: Vec::new(), is_muted: false }
    }

    /// The seat to move, if it is played from here.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        self.state.to_move.filter(|seat| self.seats.contains(seat))
    }

    /// The offer that this client should accept or decline. A kind that this version does not know is ignored.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let is_known = |offer: &Offer| offer.what != Proposal::Unknown;
        self.state.offers.iter().copied().filter(is_known).find(|offer| self.seats.contains(&offer.seat.other()))
    }

    /// The latest lines of chat that are not muted.
    pub(crate) fn visible_chat(&self) -> impl DoubleEndedIterator<Item = &ChatLine> {
        self.chat.iter().filter(|line| self.shows_chat_of(line.seat))
    }

    /// Whether a seat's chat is shown.
    pub(super) fn shows_chat_of(&self, speaker: Seat) -> bool {
        !self.is_muted || self.seats.contains(&speaker)
    }

    /// Whether a seat is held by a person at another keyboard.
    pub(crate) fn is_remote(&self, seat: Seat) -> bool {
        !self.seats.contains(&seat)
            && self.state.players[seat].as_ref().is_some_and(|it| it.kind != PlayerKind::Computer)
    }

    /// Whether chat is of any use: somebody else plays or watches, or something has been said.
    pub(crate) fn has_chat_partners(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_remote(seat))
            || self.attendance.watchers > 0
            || self.visible_chat().next().is_some()
    }

    /// A seat's remaining time in milliseconds, in a timed game. While the connection is down, the clocks are shown
    /// stopped.
    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<u64> {
        Some(self.state.clock?.left_after(seat, (self.lost_at.unwrap_or(now) - self.arrived).as_millis() as u64))
    }
}
