//! Every way into a room: finds its server, starts one if need be, and keeps the seat's token safe.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Code, Create, HandoffCode, RoomId};

use crate::book::{Book, Place, Ticket};
use crate::listing::{Listed, peek};
use crate::net::{Link, is_passing};
use crate::reach::Reach;
use crate::session::Session;
use crate::{Backend, Error, Preferences, Resume, RoomAddress, ServerUrl};

/// What holds for every command.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the seats and the private server's database are.
    pub data_dir: PathBuf,
    /// Where the preferences are kept. A user with no home folder may have no such file.
    pub config_file: Option<PathBuf>,
    /// The preferences in force: flags beat the environment, which beats the file.
    pub preferences: Preferences,
    /// Whether the server was typed for this command. A mere default yields to the server that a room remembers.
    pub is_server_typed: bool,
    /// Whether to talk line by line, and not take over the screen.
    pub is_plain: bool,
    /// How often to ping. A link with no sign of life for three beats counts as lost.
    pub heartbeat: Duration,
    /// How the player starts this program, for the commands that it prints.
    pub program: String,
    /// The options that such a command needs in order to find the same data.
    pub options: String,
}

/// The client, before it is in any room.
#[derive(Clone)]
pub struct Client {
    pub(crate) settings: Settings,
    pub(crate) backend: Rc<dyn Backend>,
}

impl Client {
    /// Touches neither the disk nor the network.
    pub fn new(settings: Settings, backend: Box<dyn Backend>) -> Self {
        Self { settings, backend: backend.into() }
    }

    /// The seats that this user holds.
    pub(crate) fn book(&self) -> Book {
        Book::new(&self.settings.data_dir)
    }

    /// Makes a room on the player's server, or hosts one here.
    pub(crate) async fn create(&self, mut create: Create, host: Option<SocketAddr>) -> Result<Session, Error> {
        create.name = create.name.or_else(|| self.settings.preferences.name.clone());
        let reach = self.reach(&host.map_or_else(|| self.usual_place(), Place::Hosted))?;
        let ticket = self.book().issue(reach.place.clone(), |ticket| ticket.request = Some(create.into()))?;
        self.take_new(ticket, reach).await
    }

    /// Takes the free seat, or with none free returns to the player's own. A code takes the seat that it opens.
    pub(crate) async fn join(&self, address: &RoomAddress) -> Result<Session, Error> {
        if let Some(code) = address.code {
            return self.redeem(address, code).await;
        }
        let (place, mut tickets) = self.locate(address)?;
        let reach = self.reach(&place)?;
        let attempt = match tickets.iter().position(|ticket| ticket.seats.is_empty() && ticket.is_at(&place)) {
            Some(unanswered) => self.take(tickets.remove(unanswered), reach).await,
            None => self.take_new(self.book().issue(place, |ticket| ticket.room = Some(address.room))?, reach).await,
        };
        match attempt {
            Err(Error::Refused(refusal)) if matches!(refusal.code, Code::RoomFull | Code::GameOver) => {
                if tickets.is_empty() {
                    return Err(Error::RoomFull { room: address.room, address: address.to_string() });
                }
                self.resume(&Resume { room: Some(address.clone()), ..Resume::default() }).await
            }
            other => other,
        }
    }

    /// Returns to a seat. A room that was hosted is hosted again.
    pub(crate) async fn resume(&self, resume: &Resume) -> Result<Session, Error> {
        let mut ticket = match &resume.room {
            Some(address @ RoomAddress { code: Some(code), .. }) => return self.redeem(address, *code).await,
            Some(address) => self.choose_seat(address.room, resume).await?,
            None => match self.listing().await?.into_iter().find(Listed::is_unfinished).map(|game| game.ticket) {
                Some(Ticket { room: Some(room), .. }) => self.choose_seat(room, resume).await?,
                unanswered => unanswered.ok_or(Error::NothingToResume)?,
            },
        };
        let named = resume.room.as_ref().and_then(|address| self.named_server(address));
        if let (Some(room), Some(new)) = (ticket.room, named)
            && !ticket.is_at(&Place::Remote(new.clone()))
        {
            if !resume.moved {
                return Err(Error::NewAddress { room, old: ticket.place.to_string(), new });
            }
            ticket.place = Place::Remote(new);
        }
        match (&ticket.place, resume.host) {
            (Place::Remote(server), Some(_)) => {
                return Err(Error::Said(format!("That room is on {server}, so leave out --listen.")));
            }
            (_, Some(listen)) => ticket.place = Place::Hosted(listen),
            (_, None) => {}
        }
        let reach = self.reach_again(&ticket).await?;
        self.take(ticket, reach).await
    }

    /// Takes the seat of another device. A code that this machine has used before leads to the same seat.
    async fn redeem(&self, address: &RoomAddress, code: HandoffCode) -> Result<Session, Error> {
        let ((place, tickets), room) = (self.locate(address)?, address.room);
        let entry = |ticket: &Ticket| Some(ClientMessage::Redeem { room, code, token: Some(ticket.token) });
        let reach = self.reach(&place)?;
        if let Some(used) = tickets.into_iter().find(|ticket| ticket.entry == entry(ticket) && ticket.is_at(&place)) {
            return self.take(used, reach).await;
        }
        let ticket = self.book().issue(place, |ticket| (ticket.room, ticket.entry) = (Some(room), entry(ticket)))?;
        self.take_new(ticket, reach).await
    }

    /// Follows a game without a seat.
    pub(crate) async fn watch(&self, address: &RoomAddress) -> Result<Session, Error> {
        let reach = self.reach(&self.locate(address)?.0)?;
        let (link, welcome) =
            Link::open(&reach.server, &ClientMessage::Watch { room: address.room }, None, self.settings.heartbeat)
                .await?;
        Session::new(link, welcome, reach, None)
    }

    /// Deletes the tokens of a room.
    pub(crate) fn forget(&self, room: RoomId) -> Result<(), Error> {
        let tickets = self.book().tickets_for(room)?;
        if tickets.is_empty() {
            return Err(Error::Said(format!("Room {room} is not in your list. `oddclusters rooms` shows what is.")));
        }
        tickets.iter().try_for_each(Ticket::forget)
    }

    /// What to say on leaving a room: how to come back, if there is anything to come back to.
    pub(crate) fn farewell(&self, session: &Session) -> Vec<String> {
        let Session { state, seats, .. } = session;
        let standing = match session.place() {
            _ if state.offers.iter().any(|offer| state.result.is_some() && seats.contains(&offer.seat)) => {
                "Your offer stands. If it is accepted, this takes you to the rematch:"
            }
            _ if state.result.is_some() => return Vec::new(),
            _ if seats.is_empty() => "To watch again:",
            Place::Hosted(_) => "The game is stored, and paused until you host it again with:",
            Place::Remote(_) if state.clock.is_some() => "The game is stored, but its clocks do not wait. To return:",
            Place::Private if state.clock.is_some() => {
                "The game is stored, and paused while nobody is in it. To go on:"
            }
            _ => "The game is stored. To go on with it:",
        };
        vec![standing.to_owned(), format!("  {}", self.way_back(session))]
    }

    /// The command that returns to a session's room.
    fn way_back(&self, session: &Session) -> String {
        let Settings { program, options, .. } = &self.settings;
        let holds_both = self.book().tickets_for(session.room).is_ok_and(|tickets| tickets.len() > 1);
        match session.seats[..] {
            [] => self.way_to_watch(&session.address(session.room)),
            [seat] if holds_both => format!("{program} resume {} --player {}{options}", session.room, seat as u8 + 1),
            _ => format!("{program} resume {}{options}", session.room),
        }
    }

    /// The command that follows a room.
    pub(crate) fn way_to_watch(&self, address: &RoomAddress) -> String {
        format!("{} watch {address}{}", self.settings.program, self.settings.options)
    }

    /// Starts the server of a place that is on this machine.
    pub(crate) fn reach(&self, place: &Place) -> Result<Reach, Error> {
        Reach::new(&*self.backend, place)
    }

    /// Like [`reach`](Self::reach), but a hosted room's port may be held by another terminal that serves it.
    async fn reach_again(&self, ticket: &Ticket) -> Result<Reach, Error> {
        match (self.reach(&ticket.place), &ticket.place, ticket.room) {
            (Err(_), &Place::Hosted(listen), Some(room)) if peek(&listen.into(), room).await.is_ok() => {
                Reach::standing_by(&self.backend, listen)
            }
            (reach, ..) => reach,
        }
    }

    /// Where new rooms go.
    fn usual_place(&self) -> Place {
        self.settings.preferences.server.clone().map_or(Place::Private, Place::Remote)
    }

    /// The server that the player named for this room, by a link or on this command line.
    fn named_server(&self, address: &RoomAddress) -> Option<ServerUrl> {
        address
            .server
            .clone()
            .or_else(|| self.settings.preferences.server.clone().filter(|_| self.settings.is_server_typed))
    }

    /// Where a room is to be found by a guest, and the player's tickets for it.
    fn locate(&self, address: &RoomAddress) -> Result<(Place, Vec<Ticket>), Error> {
        let tickets = self.book().tickets_for(address.room)?;
        let place = match (self.named_server(address), tickets.first().map(|ticket| &ticket.place)) {
            (Some(server), _) => Place::Remote(server),
            (None, Some(Place::Hosted(_))) => Place::Private,
            (None, Some(place)) => place.clone(),
            (None, None) => self.usual_place(),
        };
        Ok((place, tickets))
    }

    /// Of two seats in one room: the one asked for, or else one that no other terminal has, or else the one to move.
    async fn choose_seat(&self, room: RoomId, resume: &Resume) -> Result<Ticket, Error> {
        let mut tickets = self.book().tickets_for(room)?;
        tickets.retain(|ticket| resume.seat.is_none_or(|seat| ticket.seats.contains(&seat)));
        if let [first, _, ..] = &tickets[..] {
            let place = if let Place::Hosted(_) = first.place { &Place::Private } else { &first.place };
            let mover = peek(&self.reach(place)?.server, room).await.ok().and_then(|state| state.to_move);
            tickets.sort_by_cached_key(|ticket| {
                (ticket.seats.is_empty(), ticket.occupy().is_none(), ticket.seats.first() != mover.as_ref())
            });
        }
        tickets.into_iter().next().ok_or_else(|| self.book().missing(room))
    }

    /// Uses a ticket for the first time, and discards it if it certainly opened nothing.
    pub(crate) async fn take_new(&self, ticket: Ticket, reach: Reach) -> Result<Session, Error> {
        let taken = self.take(ticket.clone(), reach).await;
        if let Err(Error::Refused(_) | Error::Unreachable { .. } | Error::Untrusted { .. } | Error::Stranger { .. }) =
            taken
        {
            _ = ticket.forget();
        }
        taken
    }

    /// Enters with a ticket. Until it has had a welcome, that repeats the request that takes its seat.
    async fn take(&self, ticket: Ticket, reach: Reach) -> Result<Session, Error> {
        let token = ticket.token;
        let entry = match (ticket.room, &ticket.entry) {
            (Some(room), _) if !ticket.seats.is_empty() => ClientMessage::Resume { room, token },
            (_, Some(entry)) => entry.clone(),
            (Some(room), None) => {
                ClientMessage::Join { room, name: self.settings.preferences.name.clone(), token: Some(token) }
            }
            (None, None) => {
                let mut create = ticket.request.clone().unwrap_or_default();
                create.token = Some(token);
                ClientMessage::Create(create)
            }
        };
        let key = self.settings.preferences.key.as_deref().filter(|_| ticket.is_at(&self.usual_place()));
        let opened = Link::open(&reach.server, &entry, key, self.settings.heartbeat).await;
        if ticket.seats.is_empty() && opened.as_ref().is_err_and(|error| !is_passing(error)) {
            _ = ticket.forget();
        }
        let (link, welcome) = opened.map_err(|error| match (error, ticket.room, &reach.place) {
            (Error::Refused(why), Some(room), Place::Private) if why.code == Code::UnknownRoom => Error::Said(format!(
                "This machine has no room {room}. Check the ID. For a room elsewhere, give its link, or --server."
            )),
            (Error::Refused(why), Some(room), _) if why.code == Code::BadToken => {
                Error::TokenRefused { room, address: reach.address(room).to_string() }
            }
            (Error::Refused(why), ..) if why.code == Code::BadKey => Error::Locked(why),
            (error, ..) => error,
        })?;
        Session::new(link, welcome, reach, Some(ticket))
    }
}
