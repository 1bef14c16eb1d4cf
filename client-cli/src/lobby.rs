//! Meeting strangers: a server's public rooms, and quick pairing.

use oddclusters_protocol::{ClientMessage, Listing, Lobby};

use crate::book::{Place, Ticket};
use crate::listing::Standing;
use crate::session::Session;
use crate::{Client, Error, ServerUrl, net};

impl Client {
    /// The public rooms of the player's server.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Error> {
        net::get_json(self.meeting_place()?, "/api/v1/lobby").await
    }

    /// Joins a stranger who waits for this game, or else waits for one.
    pub(crate) async fn quick(&self, game: String) -> Result<Session, Error> {
        const MAX_AVOIDED: usize = 64;
        let place = Place::Remote(self.meeting_place()?.clone());
        let is_waiting = |it: &&Ticket| it.summary.as_ref().is_some_and(|seen| seen.standing == Standing::Waiting);
        let tickets = self.book().contents()?.tickets;
        let avoid = tickets.iter().filter(is_waiting).filter(|ticket| ticket.is_at(&place)).filter_map(|it| it.room);
        let (name, avoid) = (self.settings.preferences.name.clone(), avoid.take(MAX_AVOIDED).collect());
        let reach = self.reach(&place)?;
        let ticket = self.book().issue(place, |ticket| {
            ticket.entry = Some(ClientMessage::Quick { game, name, token: Some(ticket.token), avoid });
        })?;
        self.take_new(ticket, reach).await
    }

    /// The player's server. No stranger could reach a private one.
    pub(crate) fn meeting_place(&self) -> Result<&ServerUrl, Error> {
        self.settings.preferences.server.as_ref().ok_or(Error::NoLobby)
    }
}

/// One room's ID, title, terms and players.
pub(crate) fn cells(listing: &Listing) -> Vec<String> {
    let names: Vec<_> = listing.players.iter().flatten().map(|player| player.name.as_str()).collect();
    let terms = [listing.clock.map(|clock| clock.to_string()), listing.turns.map(|turns| turns.to_string())];
    let [clock, turns] = terms.map(|term| term.unwrap_or_else(|| "-".to_owned()));
    vec![listing.room.to_string(), listing.title.clone(), clock, turns, names.join(" v ")]
}
