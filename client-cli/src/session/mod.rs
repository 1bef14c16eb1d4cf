//! Being in one room: its state, the connection to it, and the saved seat. Every interface is built on this.
//!
//! An interface awaits [`Session::next`], shows [`Session::room`], and calls [`Session::act`].

mod action;
mod attendance;
mod catch_up;
mod history;
mod notice;
mod outbox;
mod room;
mod server_handle;
mod unseen;

use std::cell::OnceCell;
use std::fs::File;
use std::rc::Rc;

use oddclusters_protocol::{PlayerKind, Presence, RoomId, Welcome};
use tokio::time::Instant;

pub(crate) use self::action::Action;
pub(crate) use self::attendance::Attendance;
pub(crate) use self::history::HistoryFetcher;
pub(crate) use self::notice::Notice;
use self::outbox::Outbox;
pub(crate) use self::room::Room;
pub(crate) use self::server_handle::ServerHandle;
use self::unseen::Unseen;
use crate::error::Error;
use crate::net::{Connection, RoomAddress};
use crate::storage::{Place, SavedSeat, Seen, Summary};

/// A client in a room.
pub(crate) struct Session {
    pub(crate) room: Room,
    connection: Connection,
    handle: ServerHandle,
    /// Where the server says that others reach it.
    advertised: Option<Place>,
    saved_seat: Option<SavedSeat>,
    /// Tells other terminals that this seat is in use.
    seat_lock: Option<File>,
    outbox: Outbox,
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
            outbox: Outbox::default(),
            awaits_rematch_welcome: false,
            held_presence: None,
            unseen: Unseen::default(),
            final_record: Rc::default(),
        };
        session.room.is_muted = session.saved_seat.as_ref().is_some_and(|saved| saved.is_muted);
        session.enter(welcome)?;
        Ok(session)
    }

    /// Resets the session to the room of a welcome. A rematch gets a saved seat of its own.
    fn enter(&mut self, welcome: Welcome) -> Result<(), Error> {
        if let Some(saved_seat) = self.saved_seat.as_mut().filter(|it| it.room.is_some_and(|room| room != welcome.room))
        {
            *saved_seat = saved_seat.for_rematch(welcome.room);
        }
        self.seat_lock = self.saved_seat.as_ref().and_then(SavedSeat::lock);
        self.advertised = welcome.link.and_then(|link| link.parse::<RoomAddress>().ok()?.server).map(Place::Remote);
        self.unseen = Unseen::new(self.saved_seat.as_ref().and_then(|saved| saved.seen), welcome.chat.clone());
        let entered = Room::new(welcome.room, welcome.seats, welcome.state, welcome.description, Instant::now());
        self.room = Room { chat: welcome.chat, is_muted: self.room.is_muted, ..entered };
        self.outbox = Outbox::default();
        self.final_record = Rc::default();
        self.save_seat()
    }

    /// Writes the game as it stands into the seat's file. For a watcher it does nothing.
    pub(crate) fn save_seat(&mut self) -> Result<(), Error> {
        let Some(saved_seat) = &mut self.saved_seat else { return Ok(()) };
        saved_seat.room = Some(self.room.id);
        saved_seat.request = None;
        saved_seat.place = self.handle.place.clone();
        saved_seat.seen = Some(Seen::of(&self.room.state));
        saved_seat.is_muted = self.room.is_muted;
        saved_seat.seats.clone_from(&self.room.seats);
        let mut summary = Summary::new(&self.room.description.title, &self.room.state, &self.room.seats);
        summary.awaits_rematch |= self.outbox.asks_for_rematch();
        saved_seat.summary = Some(summary);
        saved_seat.mark_played()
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

    /// Whether a request is still unanswered.
    pub(crate) fn is_busy(&self) -> bool {
        self.outbox.current().is_some()
    }

    /// Whether an update is due without anybody acting: a request is unanswered, a rematch is starting, or the computer
    /// is to move. A prompt shown now would be out of date at once.
    pub(crate) fn expects_update(&self) -> bool {
        let mover = self.room.state.to_move.and_then(|seat| self.room.state.players[seat].as_ref());
        let is_computer_to_move = mover.is_some_and(|player| player.kind == PlayerKind::Computer);
        self.room.lost_at.is_none() && (self.is_busy() || self.awaits_rematch_welcome || is_computer_to_move)
    }
}
