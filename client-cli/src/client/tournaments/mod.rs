//! Tournaments: finding them, announcing one, and reading one. All of it happens on the client's lasting server, so a
//! link's server is chosen first, with [`Client::on_server`].

mod change;
mod followed;

use oddclusters_protocol::{Code, NewTournament, Tournament, TournamentId, TournamentList, TournamentSummary};

pub use self::change::TournamentChange;
pub(crate) use self::followed::Followed;
use super::{Client, RoomRequest};
use crate::error::Error;
use crate::net::{Endpoint, TournamentAddress};

/// What somebody comes to a tournament for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// To enter it, and to play.
    Entrant,
    /// To follow it. Somebody who has entered before still plays.
    Follower,
}

/// The tournaments that a player may want to open.
#[derive(Default)]
pub(crate) struct ListedTournaments {
    /// Those that they organise or have entered, the unfinished ones first.
    pub(crate) own: Vec<TournamentSummary>,
    /// The lobby's others.
    pub(crate) public: Vec<TournamentSummary>,
}

impl Client {
    /// Announces a tournament, with the player as its organiser.
    pub(crate) async fn create_tournament(&self, mut new: NewTournament) -> Result<TournamentSummary, Error> {
        let account = self.signed_in()?;
        new.key = self.settings.preferences.key.clone().map(Into::into);
        account.endpoint().post("/api/v1/tournaments", &new).await.map_err(|error| match error {
            Error::Refused(why) if why.code == Code::BadKey => Error::KeyRequired(why),
            error => error,
        })
    }

    /// The player's tournaments, and the public ones.
    pub(crate) async fn tournaments(&self) -> Result<ListedTournaments, Error> {
        let own = match self.account() {
            Some(account) => account.endpoint().get_json::<TournamentList>("/api/v1/me/tournaments").await?.tournaments,
            None => Vec::new(),
        };
        let mut public = self.lobby().await?.tournaments;
        public.retain(|listed| own.iter().all(|it| it.id != listed.id));
        Ok(ListedTournaments { own, public })
    }

    /// A tournament with all its rounds and standings. That may be large, so whoever follows one subscribes instead.
    pub(crate) async fn tournament(&self, id: TournamentId) -> Result<Tournament, Error> {
        self.tournament_server()?.parse(&self.download_tournament(id, "").await?)
    }

    /// The text of one of a tournament's routes. `tail` is empty for the tournament itself.
    pub(crate) async fn download_tournament(&self, id: TournamentId, tail: &str) -> Result<String, Error> {
        let server = self.tournament_server()?;
        let answer = server.download(&route(id, tail)).await;
        if let Err(Error::Refused(_) | Error::WrongService { .. }) = answer {
            self.accounts_at(&server.url).await?;
        }
        answer
    }

    /// After a failure to join or watch a bare ID: the tournament that has that ID, if there is one.
    pub(crate) async fn tournament_meant_by(
        &self,
        request: &RoomRequest,
        error: &Error,
    ) -> Option<(TournamentAddress, Role)> {
        let (address, role) = match request {
            RoomRequest::Join(address) => (address, Role::Entrant),
            RoomRequest::Watch(address) => (address, Role::Follower),
            _ => return None,
        };
        if address.server.is_some() || !matches!(error, Error::Refused(_) | Error::Other(_)) {
            return None;
        }
        let id = self.tournament(TournamentId::from_bits(address.room.bits())).await.ok()?.summary.id;
        Some((TournamentAddress { id, server: None }, role))
    }

    /// The server that has the player's tournaments, as they reach it.
    pub(crate) fn tournament_server(&self) -> Result<Endpoint, Error> {
        let advice = "Tournaments are held on a lasting server. Give the tournament's link, or --server.";
        Ok(self.endpoint(&self.lasting_server().ok_or_else(|| Error::Other(advice.into()))?))
    }
}

/// The path of one of a tournament's routes.
fn route(id: TournamentId, tail: &str) -> String {
    format!("/api/v1/tournaments/{id}{tail}")
}
