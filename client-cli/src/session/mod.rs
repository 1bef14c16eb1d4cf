//! Being in one room: the latest state, who is there, and the seat's ticket. Every interface is built on this.
//!
//! An interface awaits [`Session::next`], shows the session's fields, and calls [`Session::act`].

mod absence;
mod action;
mod attendance;
mod notice;
mod outbox;
mod past;

use std::cell::OnceCell;
use std::fs::File;
use std::rc::Rc;

use oddclusters_protocol::{
    ChatLine, Description, Offer, PlayerKind, Presence, Proposal, RoomId, Seat, State, Welcome,
};
use tokio::time::Instant;

use self::absence::Absence;
pub(crate) use self::absence::Seen;
pub(crate) use self::action::Action;
pub(crate) use self::attendance::Attendance;
pub(crate) use self::notice::Notice;
use self::outbox::Outbox;
pub(crate) use self::past::Past;
use crate::book::{Place, Ticket};
use crate::listing::Summary;
use crate::net::Link;
use crate::reach::Reach;
use crate::{Error, RoomAddress};

/// A client in a room.
pub(crate) struct Session {
    pub(crate) room: RoomId,
    pub(crate) seats: Vec<Seat>,
    pub(crate) state: State,
    pub(crate) description: Description,
    pub(crate) attendance: Attendance,
    /// When the state came, which is when its clocks were right.
    pub(crate) arrived: Instant,
    /// Since when the connection has been down.
    pub(crate) lost_at: Option<Instant>,
    link: Link,
    reach: Reach,
    /// Where the server says that others reach it.
    advertised: Option<Place>,
    ticket: Option<Ticket>,
    /// Tells other terminals that this seat is in use.
    occupied: Option<File>,
    outbox: Outbox,
    pub(crate) is_muted: bool,
    /// The latest lines of chat, muted or not.
    chat: Vec<ChatLine>,
    /// Whether a rematch has begun, and the welcome to it is still to come.
    is_moving_on: bool,
    /// Until when to hold presence back, and the latest held: players reach a rematch one after the other.
    gathering: Option<(Instant, Presence)>,
    /// What happened out of sight, until it is told.
    absence: Absence,
    /// The saved game, once the game is over.
    final_record: Rc<OnceCell<String>>,
}

impl Session {
    /// Records the welcome in the ticket.
    pub(crate) fn new(link: Link, welcome: Welcome, reach: Reach, ticket: Option<Ticket>) -> Result<Self, Error> {
        let mut session = Self {
            room: welcome.room,
            seats: Vec::new(),
            state: State::default(),
            description: Description::default(),
            attendance: Attendance::default(),
            arrived: Instant::now(),
            lost_at: None,
            link,
            reach,
            advertised: None,
            is_muted: ticket.as_ref().is_some_and(|ticket| ticket.is_muted),
            ticket,
            occupied: None,
            outbox: Outbox::default(),
            is_moving_on: false,
            gathering: None,
            absence: Absence::default(),
            final_record: Rc::default(),
            chat: Vec::new(),
        };
        session.enter(welcome)?;
        Ok(session)
    }

    /// Starts afresh in the room of a welcome. A rematch gets a ticket of its own.
    fn enter(&mut self, welcome: Welcome) -> Result<(), Error> {
        if let Some(ticket) = self.ticket.as_mut().filter(|it| it.room.is_some_and(|room| room != welcome.room)) {
            *ticket = ticket.for_rematch(welcome.room);
        }
        self.occupied = self.ticket.as_ref().and_then(Ticket::occupy);
        self.advertised = welcome.link.and_then(|link| link.parse::<RoomAddress>().ok()?.server).map(Place::Remote);
        self.chat.clone_from(&welcome.chat);
        self.absence = Absence::new(self.ticket.as_ref().and_then(|ticket| ticket.seen), welcome.chat);
        (self.room, self.seats, self.description) = (welcome.room, welcome.seats, welcome.description);
        (self.state, self.arrived, self.attendance) = (welcome.state, Instant::now(), Attendance::default());
        (self.outbox, self.final_record) = (Outbox::default(), Rc::default());
        self.remember()
    }

    /// Writes the game as it stands into the ticket.
    pub(crate) fn remember(&mut self) -> Result<(), Error> {
        let Some(ticket) = &mut self.ticket else { return Ok(()) };
        (ticket.room, ticket.request, ticket.place) = (Some(self.room), None, self.reach.place.clone());
        (ticket.seen, ticket.is_muted) = (Some(Seen::of(&self.state)), self.is_muted);
        ticket.seats.clone_from(&self.seats);
        let mut summary = Summary::new(&self.description.title, &self.state, &self.seats);
        summary.awaits_rematch |= self.outbox.asks_for_rematch();
        ticket.summary = Some(summary);
        ticket.touch()
    }

    /// Hides or shows what others say, for the rest of the series.
    pub(crate) fn mute(&mut self, is_muted: bool) -> Result<(), Error> {
        self.is_muted = is_muted;
        self.remember()
    }

    /// The latest lines of chat that are not muted.
    pub(crate) fn chat(&self) -> impl Iterator<Item = &ChatLine> {
        self.chat.iter().filter(|line| self.hears(line.seat))
    }

    /// A way to fetch the room's history.
    pub(crate) fn past(&self) -> Past {
        Past {
            server: self.reach.server.clone(),
            room: self.room,
            saver: if let [seat] = self.seats[..] { Some(seat) } else { None },
            final_record: self.state.result.map(|_| Rc::clone(&self.final_record)),
        }
    }

    /// Where the room lives.
    pub(crate) fn place(&self) -> &Place {
        &self.reach.place
    }

    /// Where an invitation leads: to the server's public address if it has one, or else to where the room lives.
    pub(crate) fn public_place(&self) -> &Place {
        self.advertised.as_ref().unwrap_or(&self.reach.place)
    }

    /// A room of this server, as this machine would name it again.
    pub(crate) fn address(&self, room: RoomId) -> RoomAddress {
        self.reach.address(room)
    }

    /// The seat to move, if it is played from here.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        self.state.to_move.filter(|seat| self.seats.contains(seat))
    }

    /// An offer that awaits an answer from here. One from a later version is left to lapse.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let is_known = |offer: &Offer| offer.what != Proposal::Unknown;
        self.state.offers.iter().copied().filter(is_known).find(|offer| self.seats.contains(&offer.seat.other()))
    }

    /// Whether a request is still unanswered.
    pub(crate) fn is_busy(&self) -> bool {
        self.outbox.current().is_some()
    }

    /// Whether the server is about to change the room with no person's help, so that it is too early to ask anything.
    pub(crate) fn is_settling(&self) -> bool {
        let mover = self.state.to_move.and_then(|seat| self.state.players[seat].as_ref());
        let is_computer_to_move = mover.is_some_and(|player| player.kind == PlayerKind::Computer);
        self.lost_at.is_none() && (self.is_busy() || self.is_moving_on || is_computer_to_move)
    }

    /// Whether a seat's chat is shown.
    fn hears(&self, speaker: Seat) -> bool {
        !self.is_muted || self.seats.contains(&speaker)
    }
}
