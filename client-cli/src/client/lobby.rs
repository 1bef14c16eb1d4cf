//! Meeting strangers: a server's public rooms, and quick pairing.

use oddclusters_protocol::{ClientMessage, Listing, Lobby, Player, Seek, TimeControl};

use super::Client;
use crate::error::Error;
use crate::net::ServerUrl;
use crate::session::Session;
use crate::storage::{Place, SavedSeat, Standing};
use crate::text::{players, wording};

impl Client {
    /// The public rooms of the player's server.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Error> {
        self.endpoint(&self.lobby_server()?).get_json("/api/v1/lobby").await
    }

    /// Joins a stranger who waits for these terms on the player's server, or else waits for one.
    pub(super) async fn quick(&self, seek: Seek) -> Result<Session, Error> {
        let server = self.lobby_server()?;
        if !is_usual(&seek) && !self.offering_at(&server).await?.has_subscriptions() {
            let advice = "Leave out --clock and --rated.";
            return Err(Error::Other(format!("{server} pairs strangers only at {}. {advice}", TimeControl::QUICK)));
        }
        self.quick_at(Place::Remote(server), seek).await
    }

    /// Gives up a quick match's waiting room, and asks afresh. A room is not offered while its player is disconnected,
    /// so a stranger who came meanwhile waits in another.
    pub(crate) async fn search_again(&self, session: &mut Session) -> Result<Session, Error> {
        session.prepare_to_leave().await;
        self.quick_at(session.place().clone(), session.room.seek()).await
    }

    /// Asks the server at a place for a quick match.
    async fn quick_at(&self, place: Place, mut seek: Seek) -> Result<Session, Error> {
        const MAX_AVOIDED: usize = 64;
        let is_waiting = |it: &&SavedSeat| it.summary.as_ref().is_some_and(|seen| seen.standing == Standing::Waiting);
        let saved_seats = self.seat_store().contents()?.saved_seats;
        let avoid = saved_seats.iter().filter(is_waiting).filter(|saved| saved.is_at(&place)).filter_map(|it| it.room);
        seek.name.clone_from(&self.settings.preferences.name);
        seek.avoid = avoid.take(MAX_AVOIDED).collect();
        let handle = self.open_server(&place)?;
        let saved = self.seat_store().create(place, |saved| {
            seek.token = Some(saved.token);
            saved.entry = Some(if is_usual(&seek) {
                ClientMessage::Quick { game: seek.game, name: seek.name, token: seek.token, avoid: seek.avoid }
            } else {
                ClientMessage::Seek(seek.into())
            });
        })?;
        self.enter_with_new(saved, handle).await
    }

    /// The server on which the player meets strangers. With none chosen this fails, since nobody can reach the private
    /// one.
    pub(crate) fn lobby_server(&self) -> Result<ServerUrl, Error> {
        self.lasting_server().ok_or(Error::NoLobby)
    }
}

/// Whether these are the terms of `quick`, which every server takes.
fn is_usual(seek: &Seek) -> bool {
    !seek.rated && seek.clock.is_none_or(|clock| clock == TimeControl::QUICK)
}

/// A lobby entry as a table's cells: room ID, game, clock, turns and players. Only a server that `has_players` has
/// guests.
pub(crate) fn cells(listing: &Listing, has_players: bool) -> Vec<String> {
    let name = |player: &Player| {
        let name = if player.unnamed { "(no name)" } else { &player.name };
        players::in_list(name, players::tag(player, has_players))
    };
    let names: Vec<_> = listing.players.iter().flatten().map(name).collect();
    let rating = listing.rating.map(|rating| format!(" {}", players::rating(rating))).unwrap_or_default();
    let terms = [wording::pace(listing.clock, listing.days), listing.turns.map(|turns| turns.to_string())];
    let [pace, turns] = terms.map(|term| term.unwrap_or_else(|| "-".to_owned()));
    let pace = if listing.rated { format!("{pace} rated") } else { pace };
    vec![listing.room.to_string(), listing.title.clone(), pace, turns, names.join(" v ") + &rating]
}
