//! Entering a room: finds its server, starts one if need be, and stores the seat's token before sending it.

use std::cmp::Reverse;
use std::net::SocketAddr;
use std::time::Duration;

use oddclusters_protocol::{ClientMessage, Code, Create, HandoffCode, RoomId};

use super::Client;
use super::my_game::MyGame;
use super::my_games::fetch_state;
use super::new_game::needs_lasting_server;
use super::request::{Resume, RoomRequest};
use crate::error::Error;
use crate::net::{Connection, RoomAddress, ServerUrl};
use crate::session::{ServerHandle, Session};
use crate::storage::{Account, Place, SavedSeat};

impl Client {
    /// Enters a room in the way that was asked for.
    pub(crate) async fn enter(&self, request: RoomRequest) -> Result<Session, Error> {
        match request {
            RoomRequest::Create(create, host) => self.create(*create, host).await,
            RoomRequest::Join(address) => self.join(&address).await,
            RoomRequest::Resume(resume) => self.resume(&resume).await,
            RoomRequest::Watch(address) => self.watch(&address).await,
            RoomRequest::Quick(seek) => self.quick(*seek).await,
        }
    }

    /// Repeats a request to return to a seat in `room`, until the room's server is back and answers it.
    pub(crate) async fn enter_when_back(&self, mut request: RoomRequest, room: RoomId) -> Result<Session, Error> {
        const PAUSE: Duration = Duration::from_secs(1);
        if let RoomRequest::Resume(resume) = &mut request {
            resume.room.get_or_insert(RoomAddress { room, server: None, code: None });
        }
        loop {
            tokio::time::sleep(PAUSE).await;
            match self.enter(request.clone()).await {
                Err(Error::ServerAway { .. }) => {}
                entered => return entered,
            }
        }
    }

    /// Makes a room on the player's server, or hosts one here.
    async fn create(&self, mut create: Create, host: Option<SocketAddr>) -> Result<Session, Error> {
        create.name = create.name.or_else(|| self.settings.preferences.name.clone());
        let place = match host {
            Some(listen) => Place::Hosted(listen),
            None if needs_lasting_server(&create) => self.lasting_place(),
            None => self.usual_place(),
        };
        if create.rated || create.invite.is_some() || create.days.is_some() {
            let Place::Remote(server) = &place else {
                let advice = "Rated games, slow games and challenges need a lasting server. Use `play` with --server.";
                return Err(Error::Other(advice.into()));
            };
            self.accounts_at(server).await?;
        }
        if let (Place::Remote(server), true) = (&place, create.random_opening)
            && !self.offering_at(server).await?.has_study
        {
            return Err(Error::Other(format!("{server} is too old to have random openings. Choose the usual start.")));
        }
        let handle = self.open_server(&place)?;
        let saved = self.seat_store().create(handle.place.clone(), |saved| saved.request = Some(create.into()))?;
        self.enter_with_new(saved, handle).await
    }

    /// Takes a room's free seat. If none is free and the player has one there, returns to that. A link with a handoff
    /// code takes over the seat that the code opens.
    pub(crate) async fn join(&self, address: &RoomAddress) -> Result<Session, Error> {
        if let Some(code) = address.code {
            return self.redeem(address, code).await;
        }
        let address = &self.with_accounts_server(address).await?;
        let (place, mut saved_seats) = self.locate(address)?;
        let handle = self.open_server(&place)?;
        // A player has one seat in a room, whereas a guest may take the other too.
        let is_reused = |saved: &SavedSeat| {
            (saved.is_players || saved.seats.is_empty() && handle.server.session.is_none()) && saved.is_at(&place)
        };
        let attempt = match saved_seats.iter().position(is_reused) {
            Some(reused) => self.enter_with(saved_seats.remove(reused), handle).await,
            None => {
                let saved = self.seat_store().create(place, |saved| saved.room = Some(address.room))?;
                self.enter_with_new(saved, handle).await
            }
        };
        match attempt {
            Err(Error::Refused(refusal)) if matches!(refusal.code, Code::RoomFull | Code::GameOver) => {
                if saved_seats.is_empty() {
                    return Err(Error::RoomFull { room: address.room, address: address.to_string() });
                }
                self.resume(&Resume { room: Some(address.clone()), ..Resume::default() }).await
            }
            Err(Error::Unreachable { authority, cause }) if !saved_seats.is_empty() => {
                Err(Error::ServerAway { room: address.room, authority, cause })
            }
            other => other,
        }
    }

    /// Returns to a seat. A room that was hosted is hosted again, and a quick match that found nobody is asked for
    /// again.
    pub(crate) async fn resume(&self, resume: &Resume) -> Result<Session, Error> {
        let mut saved = match &resume.room {
            Some(address @ RoomAddress { code: Some(code), .. }) => return self.redeem(address, *code).await,
            Some(address) => self.find_seat(address, resume).await?,
            None => {
                let latest = self.latest_game().await?;
                match latest.address() {
                    Some(address) => self.find_seat(&address, resume).await?,
                    None => latest.saved_seat.ok_or(Error::NothingToResume)?,
                }
            }
        };
        let named = resume.room.as_ref().and_then(|address| self.named_server(address));
        if let (Some(room), Some(new)) = (saved.room, named)
            && !saved.is_at(&Place::Remote(new.clone()))
        {
            if saved.is_players {
                let old = &saved.place;
                return Err(Error::Other(format!(
                    "Room {room} was played on {old}. To go on at {new}, sign in there."
                )));
            }
            if !resume.moved {
                return Err(Error::NewAddress { room, old: saved.place.to_string(), new: new.to_string() });
            }
            saved.place = Place::Remote(new);
        }
        match (&saved.place, resume.host) {
            (Place::Remote(server), Some(_)) => {
                return Err(Error::Other(format!("That room is on {server}, so leave out --listen.")));
            }
            (_, Some(listen)) => saved.place = Place::Hosted(listen),
            (_, None) => {}
        }
        let handle = self.reopen_server(&saved).await?;
        let mut session = self.enter_with(saved, handle).await?;
        if session.room.is_searching() { self.search_again(&mut session).await } else { Ok(session) }
    }

    /// The unfinished game that was last played on this device, or else the first that awaits the player elsewhere.
    async fn latest_game(&self) -> Result<MyGame, Error> {
        let games =
            self.my_games().await?.games.into_iter().filter(|game| game.is_unfinished() && !game.is_challenge());
        games
            .min_by_key(|game| Reverse(game.saved_seat.as_ref().map(|saved| saved.played_at)))
            .ok_or(Error::NothingToResume)
    }

    /// The saved seat with which to return to a room. On a device that has none, a player who is signed in gets a new
    /// one, which their session makes good.
    async fn find_seat(&self, address: &RoomAddress, resume: &Resume) -> Result<SavedSeat, Error> {
        let room = address.room;
        let (place, saved_seats) = self.locate(&self.with_accounts_server(address).await?)?;
        let is_signed_in = matches!(&place, Place::Remote(server) if self.accounts().at(server).is_some());
        if !is_signed_in || saved_seats.iter().any(|saved| !saved.is_players || saved.is_at(&place)) {
            return self.choose_seat(room, resume).await;
        }
        self.seat_store().create(place, |saved| {
            saved.room = Some(room);
            saved.entry = Some(ClientMessage::Resume { room, token: saved.token });
        })
    }

    /// Completes a bare ID that this device has never played with the server that lists it among an account's games or
    /// challenges, if one does. An ID on the player's own server needs no such search.
    async fn with_accounts_server(&self, address: &RoomAddress) -> Result<RoomAddress, Error> {
        let (place, saved_seats) = self.locate(address)?;
        let is_elsewhere =
            |account: &Account| !matches!(&place, Place::Remote(server) if server.is_same(&account.server));
        if self.named_server(address).is_some()
            || !saved_seats.is_empty()
            || !self.accounts().all().iter().any(is_elsewhere)
        {
            return Ok(address.clone());
        }
        let games = self.my_games().await?.games;
        let listed = games.iter().find(|game| game.room == Some(address.room)).and_then(MyGame::address);
        Ok(listed.unwrap_or_else(|| address.clone()))
    }

    /// Takes over a seat from another device, with its handoff code. Using the same code again returns to that seat.
    async fn redeem(&self, address: &RoomAddress, code: HandoffCode) -> Result<Session, Error> {
        let (place, saved_seats) = self.locate(address)?;
        let room = address.room;
        let entry = |saved: &SavedSeat| Some(ClientMessage::Redeem { room, code, token: Some(saved.token) });
        let handle = self.open_server(&place)?;
        if let Some(used) = saved_seats.into_iter().find(|saved| saved.entry == entry(saved) && saved.is_at(&place)) {
            return self.enter_with(used, handle).await;
        }
        let saved = self.seat_store().create(place, |saved| {
            saved.room = Some(room);
            saved.entry = entry(saved);
        })?;
        self.enter_with_new(saved, handle).await
    }

    /// Follows a game without a seat.
    pub(crate) async fn watch(&self, address: &RoomAddress) -> Result<Session, Error> {
        let handle = self.open_server(&self.locate(address)?.0)?;
        let entry = ClientMessage::Watch { room: address.room };
        let (connection, welcome) = Connection::open(&handle.server, &entry, None, self.settings.heartbeat).await?;
        Session::new(connection, welcome, handle, None)
    }

    /// Opens the server of a saved seat. If another terminal is hosting the room on its port, this one serves it
    /// privately and waits to take the port over.
    async fn reopen_server(&self, saved: &SavedSeat) -> Result<ServerHandle, Error> {
        match (self.open_server(&saved.place), &saved.place, saved.room) {
            (Err(_), &Place::Hosted(listen), Some(room))
                if fetch_state(&self.guest_endpoint(&listen.into()), room).await.is_ok() =>
            {
                ServerHandle::standby(&self.backend, &self.surroundings.network, listen)
            }
            (handle, ..) => handle,
        }
    }

    /// Where new rooms are created: on the player's server if they have one, and otherwise on the private one.
    pub(super) fn usual_place(&self) -> Place {
        self.settings.preferences.server.clone().map_or(Place::Private, Place::Remote)
    }

    /// Where rooms that need a lasting server are created. With no such server, that is still the private one.
    fn lasting_place(&self) -> Place {
        self.lasting_server().map_or(Place::Private, Place::Remote)
    }

    /// The server that the player named for this room, by a link or on this command line. To a visitor every link means
    /// their one server, which may go by several names.
    fn named_server(&self, address: &RoomAddress) -> Option<ServerUrl> {
        if let Some(only) = self.surroundings.network.only_server() {
            return Some(only.clone());
        }
        address
            .server
            .clone()
            .or_else(|| self.settings.preferences.server.clone().filter(|_| self.settings.is_server_typed))
    }

    /// Where to look for a room without hosting it, and the player's saved seats in it.
    pub(super) fn locate(&self, address: &RoomAddress) -> Result<(Place, Vec<SavedSeat>), Error> {
        let saved_seats = self.seat_store().for_room(address.room)?;
        let place = match (self.named_server(address), saved_seats.first().map(|saved| &saved.place)) {
            (Some(server), _) => Place::Remote(server),
            (None, Some(Place::Hosted(_))) => Place::Private,
            (None, Some(place)) => place.clone(),
            (None, None) => self.usual_place(),
        };
        Ok((place, saved_seats))
    }

    /// Chooses among the player's seats in a room: the one asked for, or else one that no other terminal is using, or
    /// else the one to move.
    async fn choose_seat(&self, room: RoomId, resume: &Resume) -> Result<SavedSeat, Error> {
        let mut saved_seats = self.seat_store().for_room(room)?;
        saved_seats.retain(|saved| resume.seat.is_none_or(|seat| saved.seats.contains(&seat)));
        if let [first, _, ..] = &saved_seats[..] {
            let place = if let Place::Hosted(_) = first.place { &Place::Private } else { &first.place };
            let mover = fetch_state(&self.open_server(place)?.server, room).await.ok().and_then(|state| state.to_move);
            saved_seats.sort_by_cached_key(|saved| {
                (saved.seats.is_empty(), saved.lock().is_none(), saved.seats.first() != mover.as_ref())
            });
        }
        saved_seats.into_iter().next().ok_or_else(|| self.seat_store().missing(room))
    }

    /// Enters with a seat that was just saved. Its file is deleted if the server certainly did not act on the request.
    pub(super) async fn enter_with_new(&self, saved: SavedSeat, handle: ServerHandle) -> Result<Session, Error> {
        let entered = self.enter_with(saved.clone(), handle).await;
        if let Err(
            Error::Refused(_) | Error::Unreachable { .. } | Error::Untrusted { .. } | Error::WrongService { .. },
        ) = entered
        {
            _ = saved.delete();
        }
        entered
    }

    /// Enters a room with a saved seat. If the seat has never been welcomed, this repeats the request that takes it.
    async fn enter_with(&self, saved: SavedSeat, mut handle: ServerHandle) -> Result<Session, Error> {
        // A guest's request is completed as a guest's, or a player's seat would have a file that outlasts signing out.
        if saved.seats.is_empty() && !saved.is_players {
            handle.server.session = None;
        }
        self.sync().await?;
        let token = saved.token;
        let entry = match (saved.room, &saved.entry) {
            (Some(room), _) if !saved.seats.is_empty() => ClientMessage::Resume { room, token },
            (_, Some(entry)) => entry.clone(),
            (Some(room), None) => {
                ClientMessage::Join { room, name: self.settings.preferences.name.clone(), token: Some(token) }
            }
            (None, None) => {
                let mut create = saved.request.clone().unwrap_or_default();
                create.token = Some(token);
                ClientMessage::Create(create)
            }
        };
        let key = self.settings.preferences.key.as_deref().filter(|_| saved.is_at(&self.lasting_place()));
        let opened = Connection::open(&handle.server, &entry, key, self.settings.heartbeat).await;
        // A player's `resume` takes nothing new, so there is nothing to complete later.
        let is_harmless = matches!(entry, ClientMessage::Resume { .. });
        if saved.seats.is_empty() && opened.as_ref().is_err_and(|error| is_harmless || !error.is_transient()) {
            _ = saved.delete();
        }
        let (connection, welcome) = opened.map_err(|error| match (error, saved.room, &handle.place) {
            (Error::Refused(why), Some(room), Place::Private) if why.code == Code::UnknownRoom => {
                Error::Other(format!(
                    "This machine has no room {room}. Check the ID. For a room elsewhere, give its link, or --server."
                ))
            }
            (Error::Unreachable { authority, cause }, Some(room), _) if !saved.seats.is_empty() => {
                Error::ServerAway { room, authority, cause }
            }
            (Error::Refused(why), Some(room), _) if why.code == Code::BadToken && saved.is_players => {
                Error::Other(format!("You have no seat in room {room}. Take a free one with `join`, or use `watch`."))
            }
            (Error::Refused(why), Some(room), _) if why.code == Code::BadToken => {
                Error::TokenRefused { room, address: handle.address(room).to_string() }
            }
            (Error::Refused(why), ..) if why.code == Code::BadKey => Error::KeyRequired(why),
            (error, ..) => error,
        })?;
        let is_new = saved.seats.is_empty();
        let session = Session::new(connection, welcome, handle, Some(saved))?;
        if is_new {
            // Other terminals must find the seat by its room's ID once that is shown. A failure loses no token.
            _ = self.sync().await;
        }
        Ok(session)
    }
}
