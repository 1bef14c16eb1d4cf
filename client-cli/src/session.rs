//! Being in one room: the latest state, the request in flight, and the seat's ticket.

use std::fs::File;

use oddclusters_protocol::{
    ClientMessage, Description, Event, Offer, PlayerKind, Refusal, RoomId, Seat, ServerMessage, State, Welcome,
};

use crate::book::{Place, Ticket};
use crate::listing::Summary;
use crate::net::{self, Link, Signal};
use crate::reach::Reach;
use crate::{Error, RoomAddress};

/// Something to tell the player. The session's state already includes it.
#[derive(Debug)]
pub(crate) enum Notice {
    Update(Vec<Event>),
    Refused(Refusal),
    /// The connection broke for this reason, and is being mended.
    Lost(String),
    /// The connection is back.
    Back,
    /// The terminal that hosted the room has gone, and this one has taken its port.
    Hosting,
}

/// A client in a room.
pub(crate) struct Session {
    pub(crate) room: RoomId,
    pub(crate) seats: Vec<Seat>,
    pub(crate) state: State,
    pub(crate) description: Description,
    link: Link,
    reach: Reach,
    ticket: Option<Ticket>,
    /// Tells other terminals that this seat is in use.
    _occupied: Option<File>,
    /// Sent, and not yet seen to be done or refused. It is sent again after a break.
    in_flight: Option<ClientMessage>,
    /// The saved game, once the game is over.
    final_record: Option<String>,
}

impl Session {
    /// Records the welcome in the ticket.
    pub(crate) fn new(link: Link, welcome: Welcome, reach: Reach, ticket: Option<Ticket>) -> Result<Self, Error> {
        let mut session = Self {
            room: welcome.room,
            seats: welcome.seats,
            state: welcome.state,
            description: welcome.description,
            link,
            reach,
            _occupied: ticket.as_ref().and_then(Ticket::occupy),
            ticket,
            in_flight: None,
            final_record: None,
        };
        session.remember()?;
        Ok(session)
    }

    /// Writes the game as it stands into the ticket.
    pub(crate) fn remember(&mut self) -> Result<(), Error> {
        let Some(ticket) = &mut self.ticket else { return Ok(()) };
        (ticket.room, ticket.request, ticket.place) = (Some(self.room), None, self.reach.place.clone());
        ticket.seats.clone_from(&self.seats);
        ticket.summary = Some(Summary::new(&self.description.title, &self.state, &self.seats));
        ticket.touch()
    }

    /// Where the room lives.
    pub(crate) fn place(&self) -> &Place {
        &self.reach.place
    }

    /// The room as this machine would name it again.
    pub(crate) fn address(&self) -> RoomAddress {
        self.reach.address(self.room)
    }

    /// The seat to move, if it is played from here.
    pub(crate) fn own_turn(&self) -> Option<Seat> {
        self.state.to_move.filter(|seat| self.seats.contains(seat))
    }

    /// Whether the server's computer is to move.
    pub(crate) fn is_computer_to_move(&self) -> bool {
        let mover = self.state.to_move.and_then(|seat| self.state.players[seat].as_ref());
        mover.is_some_and(|player| player.kind == PlayerKind::Computer)
    }

    /// An offer that awaits an answer from here. One from a later version is left to lapse.
    pub(crate) fn offer_to_answer(&self) -> Option<Offer> {
        let is_known = |offer: &Offer| offer.what != oddclusters_protocol::Proposal::Unknown;
        self.state.offers.iter().copied().filter(is_known).find(|offer| self.seats.contains(&offer.seat.other()))
    }

    /// Whether the last request is still unanswered.
    pub(crate) fn is_busy(&self) -> bool {
        self.in_flight.is_some()
    }

    /// Sends a request, and sees to it that it happens once even if the connection breaks.
    pub(crate) fn send(&mut self, message: ClientMessage) {
        self.link.send(message.clone());
        self.in_flight = Some(message);
    }

    /// Waits for the next thing to tell. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Result<Notice, Error> {
        loop {
            let signal = tokio::select! {
                signal = self.link.next() => signal,
                () = self.reach.take_over() => {
                    self.link.redirect(self.reach.server.clone());
                    return Ok(Notice::Hosting);
                }
            };
            match signal {
                Signal::Message(ServerMessage::Update(update)) => {
                    self.advance(update.state, &update.events);
                    return Ok(Notice::Update(update.events));
                }
                Signal::Message(ServerMessage::Welcome(welcome)) => {
                    self.advance(welcome.state, &[]);
                    self.in_flight.iter().for_each(|message| self.link.send(message.clone()));
                    return Ok(Notice::Back);
                }
                Signal::Message(ServerMessage::Error(refusal)) => {
                    self.in_flight = None;
                    return Ok(Notice::Refused(refusal));
                }
                Signal::Message(_) => {}
                Signal::Lost(cause) => return Ok(Notice::Lost(cause)),
                Signal::Failed(error) => return Err(error),
            }
        }
    }

    /// The saved game. A finished one is kept, so that it can still be saved after its host has gone.
    pub(crate) async fn record(&mut self) -> Result<String, Error> {
        if let Some(record) = &self.final_record {
            return Ok(record.clone());
        }
        let saver = if let [seat] = self.seats[..] { format!("?seat={}", u8::from(seat)) } else { String::new() };
        let record = net::get(&self.reach.server, &format!("/api/v1/rooms/{}/record{saver}", self.room)).await?;
        self.final_record = self.state.result.map(|_| record.clone());
        Ok(record)
    }

    /// Takes a new state, and lets go of the request in flight if it is done or has lost its point.
    fn advance(&mut self, state: State, events: &[Event]) {
        self.state = state;
        let is_open = |what, is_own: bool| {
            let by = |seat: Seat| self.seats.contains(&if is_own { seat } else { seat.other() });
            self.state.offers.iter().any(|offer| offer.what == what && by(offer.seat))
        };
        let is_current = |step| Some(self.state.step) == step;
        let is_still_needed = |message: &ClientMessage| match *message {
            _ if self.state.result.is_some() => false,
            ClientMessage::Move { step, .. } => is_current(Some(step)),
            ClientMessage::Offer { what, step } => {
                let is_made = |event: &Event| matches!(event, Event::Offered { seat, .. } if self.seats.contains(seat));
                is_current(step) && !is_open(what, true) && !events.iter().any(is_made)
            }
            ClientMessage::Accept { what, step } | ClientMessage::Decline { what, step } => {
                is_current(step) && is_open(what, false)
            }
            _ => true,
        };
        self.in_flight = self.in_flight.take().filter(is_still_needed);
    }
}
