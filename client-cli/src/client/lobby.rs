//! Meeting strangers: a server's public rooms, and quick pairing.

use oddclusters_protocol::{ClientMessage, Listing, Lobby};

use super::Client;
use crate::error::Error;
use crate::net::{self, ServerUrl};
use crate::session::Session;
use crate::storage::{Place, SavedSeat, Standing};

impl Client {
    /// The public rooms of the player's server.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Error> {
        net::get_json(self.lobby_server()?, "/api/v1/lobby").await
    }

    /// Joins a stranger who waits for this game on the player's server, or else waits for one.
    pub(super) async fn quick(&self, game: String) -> Result<Session, Error> {
        self.quick_at(Place::Remote(self.lobby_server()?.clone()), game).await
    }

    /// Gives up a quick match's waiting room, and asks afresh. A room is not offered while its player is disconnected,
    /// so a stranger who came meanwhile waits in another.
    pub(crate) async fn search_again(&self, session: &mut Session) -> Result<Session, Error> {
        session.prepare_to_leave().await;
        self.quick_at(session.place().clone(), session.room.state.game.clone()).await
    }

    /// Asks the server at a place for a quick match.
    async fn quick_at(&self, place: Place, game: String) -> Result<Session, Error> {
        const MAX_AVOIDED: usize = 64;
        let is_waiting = |it: &&SavedSeat| it.summary.as_ref().is_some_and(|seen| seen.standing == Standing::Waiting);
        let saved_seats = self.seat_store().contents()?.saved_seats;
        let avoid = saved_seats.iter().filter(is_waiting).filter(|saved| saved.is_at(&place)).filter_map(|it| it.room);
        let name = self.settings.preferences.name.clone();
        let avoid = avoid.take(MAX_AVOIDED).collect();
        let handle = self.open_server(&place)?;
        let saved = self.seat_store().create(place, |saved| {
            saved.entry = Some(ClientMessage::Quick { game, name, token: Some(saved.token), avoid });
        })?;
        self.enter_with_new(saved, handle).await
    }

    /// The server on which the player meets strangers. With none chosen this fails, since nobody can reach the private
    /// one.
    pub(crate) fn lobby_server(&self) -> Result<&ServerUrl, Error> {
        self.settings.preferences.server.as_ref().ok_or(Error::NoLobby)
    }
}

/// A lobby entry as a table's cells: room ID, game, clock, turns and players.
pub(crate) fn cells(listing: &Listing) -> Vec<String> {
    let players = listing.players.iter().flatten();
    let names: Vec<_> = players.map(|player| if player.unnamed { "(no name)" } else { &player.name }).collect();
    let terms = [listing.clock.map(|clock| clock.to_string()), listing.turns.map(|turns| turns.to_string())];
    let [clock, turns] = terms.map(|term| term.unwrap_or_else(|| "-".to_owned()));
    vec![listing.room.to_string(), listing.title.clone(), clock, turns, names.join(" v ")]
}
