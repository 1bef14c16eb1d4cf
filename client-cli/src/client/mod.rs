//! What a player can do outside a room: sign in, enter one, list their games, look at the lobby and at other players,
//! and set up a new game.
//!
//! Plain mode, the full screen and bots are all built on [`Client`]. Entering a room gives them a `Session`.

mod account;
mod challenges;
mod entering;
mod files;
mod history;
mod invitation;
mod leaving;
pub(crate) mod lobby;
mod my_game;
mod my_games;
mod new_game;
mod offering;
mod players;
mod request;
mod settings;
mod study;
mod surroundings;
mod tournaments;

use std::sync::Arc;

pub(crate) use self::challenges::{Challenges, Rejection};
pub(crate) use self::files::{ListedGame, Saved};
pub(crate) use self::history::HistoryPages;
pub use self::history::{GameResult, HistoryFilter};
pub(crate) use self::invitation::{Invitation, SshInvitation};
pub(crate) use self::my_game::MyGame;
pub(crate) use self::new_game::{NewGame, OpponentChoice};
pub(crate) use self::offering::Offering;
pub use self::request::Resume;
pub(crate) use self::request::RoomRequest;
pub use self::settings::{Settings, SshAccess};
pub use self::study::Opening;
pub(crate) use self::study::{Answer, Opened, Origin, Question, StudiedGame, StudyServer};
pub use self::surroundings::Surroundings;
pub use self::tournaments::TournamentChange;
pub(crate) use self::tournaments::{Followed, ListedTournaments, Role};
use crate::backend::Backend;
use crate::error::Error;
use crate::net::{Endpoint, ServerUrl};
use crate::session::ServerHandle;
pub(crate) use crate::storage::Completion;
use crate::storage::{AccountStore, Place, Preferences, SeatStore};

/// The player's settings and surroundings, and the means to start a private server. Every command starts from one.
#[derive(Clone)]
pub struct Client {
    pub(crate) settings: Settings,
    pub(crate) surroundings: Surroundings,
    pub(crate) backend: Arc<dyn Backend>,
}

impl Client {
    /// Makes a client. It touches neither the disk nor the network until it is used.
    pub fn new(settings: Settings, surroundings: Surroundings, backend: Box<dyn Backend>) -> Self {
        Self { settings, surroundings, backend: backend.into() }
    }

    /// The seats that this user holds.
    pub(crate) fn seat_store(&self) -> SeatStore {
        SeatStore::new(self.accounts())
    }

    /// The accounts that this user is signed in to.
    pub(crate) fn accounts(&self) -> AccountStore {
        AccountStore::new(Arc::clone(&self.surroundings.data_dir), self.surroundings.network.clone())
    }

    /// Waits until the seats and sessions that were stored are durable, and takes in those of the player's other
    /// terminals.
    pub(crate) async fn sync(&self) -> Result<(), Error> {
        self.surroundings.data_dir.sync().await.map_err(Error::Other)
    }

    /// A server as a guest reaches it.
    pub(crate) fn guest_endpoint(&self, server: &ServerUrl) -> Endpoint {
        self.surroundings.network.endpoint(server.clone())
    }

    /// A server as this user reaches it: with their session, if they are signed in there.
    pub(crate) fn endpoint(&self, server: &ServerUrl) -> Endpoint {
        self.accounts().at(server).map_or_else(|| self.guest_endpoint(server), |account| account.endpoint())
    }

    /// The server for whatever the private one cannot do: the one that the player chose, or else the only one that they
    /// are signed in to.
    pub(crate) fn lasting_server(&self) -> Option<ServerUrl> {
        self.settings.preferences.server.clone().or_else(|| match &self.accounts().all()[..] {
            [only] => Some(only.server.clone()),
            _ => None,
        })
    }

    /// This client with the server of a link as its own, as if that were given with `--server`. With none, it is as it
    /// was. Another server's key is not taken along. To a visitor, every link means their one server.
    pub(crate) fn on_server(&self, server: Option<&ServerUrl>) -> Self {
        let mut client = self.clone();
        let own = self.lasting_server();
        let server = server.filter(|_| self.surroundings.network.only_server().is_none());
        if let Some(server) = server.filter(|server| !own.as_ref().is_some_and(|own| own.is_same(server))) {
            client.settings.preferences.key.take_if(|_| own.is_some());
            client.settings.preferences.server = Some(server.clone());
        }
        client
    }

    /// A handle on the server of a place. If the place is on this machine, this starts its server.
    pub(crate) fn open_server(&self, place: &Place) -> Result<ServerHandle, Error> {
        let mut handle = ServerHandle::open(&*self.backend, &self.surroundings.network, place)?;
        if let Place::Remote(server) = place {
            handle.server = self.endpoint(server);
        }
        Ok(handle)
    }

    /// Puts preferences in force, and stores those that changed.
    ///
    /// # Errors
    /// If they cannot be stored. They are in force all the same.
    pub(crate) fn set_preferences(&mut self, new: Preferences) -> Result<(), Error> {
        let settings = &mut self.settings;
        settings.is_server_typed &= new.server == settings.preferences.server;
        let old = std::mem::replace(&mut settings.preferences, new);
        settings.preferences.write_changes(&old, &self.surroundings.config_file, &*self.surroundings.data_dir)
    }
}
