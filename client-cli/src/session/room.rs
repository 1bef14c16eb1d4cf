//! A room as this client knows it. This is plain data, which an interface may copy and draw.

use oddclusters_protocol::{
    ChatLine, ClientMessage, Description, Feature, Offer, PlayerKind, Proposal, RoomId, Seat, Square, State, Welcome,
};
use tokio::time::Instant;

use super::absence::Serving;
use super::attendance::Attendance;
use super::outbox::Outbox;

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
    /// Whether the latest break began with the server saying that it stops, which stops its clocks too.
    pub(crate) has_server_stopped: bool,
    /// What the player has asked for, and the server has not yet answered.
    pub(crate) outbox: Outbox,
    pub(crate) serving: Serving,
    /// Whether the server answers an action's ID, and takes the messages that came with that feature.
    pub(crate) has_delivery: bool,
    /// Whether the server has chat switched on.
    pub(crate) allows_chat: bool,
    /// The latest lines of chat, muted or not.
    pub(crate) chat: Vec<ChatLine>,
    /// Whether what others say is hidden.
    pub(crate) is_muted: bool,
}

impl Room {
    /// A room that has just been entered: connected, with no chat, and with nobody known to be away.
    pub(crate) fn new(id: RoomId, seats: Vec<Seat>, state: State, description: Description, arrived: Instant) -> Self {
        Self {
            id,
            seats,
            state,
            description,
            attendance: Attendance::default(),
            arrived,
            lost_at: None,
            has_server_stopped: false,
            outbox: Outbox::default(),
            serving: Serving::No,
            has_delivery: true,
            allows_chat: true,
            chat: Vec::new(),
            is_muted: false,
        }
    }

    /// Notes what the server of a welcome can do. After a break, it may be another version or have other settings.
    pub(super) fn read_features(&mut self, welcome: &Welcome) {
        self.has_delivery = welcome.features.contains(&Feature::Delivery);
        self.allows_chat = !welcome.no_chat;
    }

    /// The move that has been chosen in the present position, and that the server has not yet made.
    pub(crate) fn pending_move(&self) -> Option<Square> {
        self.outbox.actions().find_map(|message| match *message {
            ClientMessage::Move { step, square } if step == self.state.step => Some(square),
            _ => None,
        })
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
        self.allows_chat && (!self.is_muted || self.seats.contains(&speaker))
    }

    /// Whether a seat is held by a person at another keyboard.
    pub(crate) fn is_remote(&self, seat: Seat) -> bool {
        !self.seats.contains(&seat)
            && self.state.players[seat].as_ref().is_some_and(|it| it.kind != PlayerKind::Computer)
    }

    /// Whether chat is allowed and of any use: somebody else plays or watches, or something has been said.
    pub(crate) fn has_chat_partners(&self) -> bool {
        let has_listener = Seat::BOTH.into_iter().any(|seat| self.is_remote(seat)) || self.attendance.watchers > 0;
        self.allows_chat && has_listener || self.visible_chat().next().is_some()
    }

    /// A seat's remaining time in milliseconds, in a timed game. A clock runs on while the connection is down, as the
    /// server's does, unless the server has said that it stops.
    pub(crate) fn time_left(&self, seat: Seat, now: Instant) -> Option<u64> {
        let until = self.lost_at.filter(|_| self.has_server_stopped).unwrap_or(now);
        Some(self.state.clock?.left_after(seat, (until - self.arrived).as_millis() as u64))
    }
}
