//! Being in one room: its state, the connection to it, and the saved seat. Every interface is built on this.
//!
//! An interface awaits [`Session::next`], shows [`Session::room`], and calls [`Session::act`].

mod absence;
mod action;
mod attendance;
mod catch_up;
mod clocks;
mod delivery;
mod history;
mod listening;
mod notice;
mod outbox;
mod room;
mod server_handle;
mod timer;
mod unseen;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::rc::Rc;

use oddclusters_protocol::{ChatLine, ClientMessage, PlayerKind, Presence, RoomId, Welcome};
use tokio::time::Instant;

pub(crate) use self::absence::{Absence, Serving};
pub(crate) use self::action::Action;
pub(crate) use self::attendance::{Attendance, Wait};
pub(crate) use self::clocks::Countdown;
pub(crate) use self::delivery::Undelivered;
pub(crate) use self::history::HistoryFetcher;
pub(crate) use self::notice::Notice;
use self::outbox::Outbox;
pub(crate) use self::room::{Entrance, Room};
pub(crate) use self::server_handle::ServerHandle;
use self::unseen::Unseen;
use crate::error::Error;
use crate::net::{Connection, RoomAddress};
use crate::storage::{Lock, Pending, Place, SavedSeat, Seen, Summary};

/// A client in a room.
pub(crate) struct Session {
    pub(crate) room: Room,
    connection: Connection,
    handle: ServerHandle,
    /// Where the server says that others reach it.
    advertised: Option<Place>,
    saved_seat: Option<SavedSeat>,
    /// Tells other terminals that this seat is in use.
    seat_lock: Option<Lock>,
    /// The outbox as it was last written to disk, or read from there.
    stored_outbox: Option<Pending>,
    /// What [`Self::next`] has yet to return, the oldest first.
    notices: VecDeque<Notice>,
    /// Whether the server no longer has the room, or the player has given it up.
    is_room_gone: bool,
    /// Whether each seat has been told, in this game, that its time is low.
    is_warned_of_time: [bool; 2],
    /// Whether a rematch has begun, and the welcome to it is still to come.
    awaits_rematch_welcome: bool,
    /// At the start of a rematch: until when `presence` is held back, and the latest one. The players arrive one after
    /// the other, and the later one should not be reported as away.
    held_presence: Option<(Instant, Presence)>,
    /// What happened before the latest welcome, until [`Self::catch_up`] takes it.
    unseen: Unseen,
    /// The saved game, once the game is over.
    final_record: Rc<OnceCell<String>>,
}

impl Session {
    /// Starts a session from its first welcome, and records the room in the saved seat. A watcher has no saved seat.
    /// Actions that an earlier run left unanswered are sent again.
    pub(crate) fn new(
        connection: Connection,
        welcome: Welcome,
        handle: ServerHandle,
        saved_seat: Option<SavedSeat>,
    ) -> Result<Self, Error> {
        let mut session = Self {
            room: Room::new(welcome.room, Vec::new(), Default::default(), Default::default(), Instant::now()),
            connection,
            handle,
            advertised: None,
            saved_seat,
            seat_lock: None,
            stored_outbox: None,
            notices: VecDeque::new(),
            is_room_gone: false,
            is_warned_of_time: [false; 2],
            awaits_rematch_welcome: false,
            held_presence: None,
            unseen: Unseen::default(),
            final_record: Rc::default(),
        };
        session.follow_rematch(welcome.room);
        let mut seen = None;
        let mut entrance = Entrance::Usual;
        if let Some(saved) = &session.saved_seat {
            session.room.is_muted = saved.is_muted;
            entrance = match saved.entry {
                Some(ClientMessage::Quick { .. } | ClientMessage::Seek(_)) => Entrance::QuickMatch,
                Some(ClientMessage::Redeem { .. }) if saved.seats.is_empty() => Entrance::Handoff,
                _ => Entrance::Usual,
            };
            seen = saved.seen;
        }
        session.restore_outbox();
        session.enter(welcome)?;
        session.room.entrance = entrance;
        session.take_up_from(seen);
        Ok(session)
    }

    /// Exchanges the saved seat for that of a rematch, if `room` is not the one that it was saved for.
    fn follow_rematch(&mut self, room: RoomId) {
        if let Some(saved_seat) = self.saved_seat.as_mut().filter(|saved| saved.room.is_some_and(|old| old != room)) {
            *saved_seat = saved_seat.for_rematch(room);
        }
    }

    /// Resets the session to the room of a welcome, but keeps its outbox and its chat.
    fn enter(&mut self, welcome: Welcome) -> Result<(), Error> {
        self.seat_lock = self.saved_seat.as_ref().and_then(SavedSeat::lock);
        self.advertised =
            welcome.link.as_ref().and_then(|link| link.parse::<RoomAddress>().ok()?.server).map(Place::Remote);
        self.unseen = Unseen::new(self.saved_seat.as_ref().and_then(|saved| saved.seen), welcome.chat.clone());
        let mut room = Room::new(
            welcome.room,
            welcome.seats.clone(),
            welcome.state.clone(),
            welcome.description.clone(),
            Instant::now(),
        );
        room.read_features(&welcome);
        room.chat = welcome.chat;
        let earlier = self.room.earlier_chat.iter().chain(&self.room.chat);
        room.earlier_chat = earlier.map(|line| ChatLine::new(line.seq, line.seat.other(), &line.text)).collect();
        room.earlier_chat.drain(..room.earlier_chat.len().saturating_sub(Room::KEPT_LINES));
        room.is_muted = self.room.is_muted;
        room.outbox = std::mem::take(&mut self.room.outbox);
        room.serving = self.handle.serving();
        if let Place::Remote(server) = &self.handle.place {
            room.server = Some(server.clone());
        }
        self.room = room;
        self.final_record = Rc::default();
        self.is_warned_of_time = [false; 2];
        self.save_seat()
    }

    /// Writes the game as it stands into the seat's file, and stores the outbox. For a watcher it does nothing.
    pub(crate) fn save_seat(&mut self) -> Result<(), Error> {
        let Some(saved_seat) = &mut self.saved_seat else { return Ok(()) };
        saved_seat.room = Some(self.room.id);
        saved_seat.request = None;
        saved_seat.place = self.handle.place.clone();
        saved_seat.seen = Some(Seen::of(&self.room.state));
        saved_seat.is_muted = self.room.is_muted;
        saved_seat.seats.clone_from(&self.room.seats);
        let Room { id, description, state, seats, has_players, .. } = &self.room;
        let mut summary = Summary::new(&description.title, *id, state, seats, *has_players);
        summary.awaits_rematch |= self.room.outbox.asks_for_rematch();
        saved_seat.summary = Some(summary);
        saved_seat.mark_played()?;
        self.store_outbox()
    }

    /// Hides or shows what others say, for the rest of the series.
    pub(crate) fn mute(&mut self, is_muted: bool) -> Result<(), Error> {
        self.room.is_muted = is_muted;
        self.save_seat()
    }

    /// A way to fetch the room's history.
    pub(crate) fn history(&self) -> HistoryFetcher {
        HistoryFetcher {
            server: self.handle.server.clone(),
            room: self.room.id,
            saver: if let [seat] = self.room.seats[..] { Some(seat) } else { None },
            final_record: self.room.state.result.map(|_| Rc::clone(&self.final_record)),
        }
    }

    /// Where the room lives.
    pub(crate) fn place(&self) -> &Place {
        &self.handle.place
    }

    /// Where an invitation leads: to the server's public address if it has one, or else to where the room lives.
    pub(crate) fn public_place(&self) -> &Place {
        self.advertised.as_ref().unwrap_or(&self.handle.place)
    }

    /// The address by which this machine finds a room on the same server.
    pub(crate) fn address(&self, room: RoomId) -> RoomAddress {
        self.handle.address(room)
    }

    /// Waits briefly for the answers to the waiting actions, so that leaving does not cut them off. A quick match that
    /// has found nobody is called off, and its seat is forgotten.
    pub(crate) async fn prepare_to_leave(&mut self) {
        let is_unmatched = self.room.entrance == Entrance::QuickMatch && self.room.state.players.contains(&None);
        if self.room.is_searching() && !self.is_room_gone {
            _ = self.act(Action::Abort);
        }
        let answered = async {
            while self.room.outbox.has_actions() && self.room.lost_at.is_none() && self.next().await.is_ok() {}
        };
        _ = tokio::time::timeout(Outbox::PATIENCE, answered).await;
        if is_unmatched {
            self.forget_seat();
        }
    }

    /// Deletes the seat's file, and writes it no more.
    pub(crate) fn forget_seat(&mut self) {
        if let Some(saved_seat) = self.saved_seat.take() {
            self.is_room_gone = true;
            _ = saved_seat.delete();
        }
    }

    /// Whether there is no room to come back to: its server no longer has it, or it was a search that is called off.
    pub(crate) fn is_room_gone(&self) -> bool {
        self.is_room_gone
    }

    /// Whether the player has been kept waiting for the answer to an action.
    pub(crate) fn is_late(&self) -> bool {
        self.room.outbox.is_late
    }

    /// Whether a request is still unanswered.
    pub(crate) fn is_busy(&self) -> bool {
        self.room.outbox.requests().next().is_some()
    }

    /// Whether a notice is due without anybody acting: one is queued, a request is unanswered, a rematch is starting,
    /// or the computer is to move. A prompt shown now would be out of date at once.
    pub(crate) fn expects_update(&self) -> bool {
        let mover = self.room.state.to_move.and_then(|seat| self.room.state.players[seat].as_ref());
        let is_computer_to_move = mover.is_some_and(|player| player.kind == PlayerKind::Computer);
        let is_due = self.is_busy() || self.awaits_rematch_welcome || is_computer_to_move;
        !self.notices.is_empty() || self.room.lost_at.is_none() && is_due
    }
}
