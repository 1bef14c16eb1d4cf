//! Reads the public rooms. A room is listed only while one of its players is connected.

use std::sync::Arc;

use oddclusters_protocol::{Code, Listing, Lobby, Refusal};

use crate::players::Ratings;
use crate::rooms::{LobbySection, QuickTerms};
use crate::store::{PresenceStore, ReadError};
use crate::tournaments::TournamentLists;

/// Reads the listings that the rooms of all nodes have published.
#[derive(Clone)]
pub(crate) struct Listings {
    store: Arc<dyn PresenceStore>,
    ratings: Ratings,
    tournaments: TournamentLists,
}

impl Listings {
    /// The most rooms that one read gives.
    const LIMIT: u32 = 100;

    /// Reads from this store, and looks up the ratings of those who wait.
    pub(crate) fn new(store: Arc<dyn PresenceStore>, ratings: Ratings, tournaments: TournamentLists) -> Self {
        Self { store, ratings, tournaments }
    }

    /// The open public rooms, the public games to watch, and the public tournaments.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Refusal> {
        let quick = QuickTerms::all().map(LobbySection::Quick);
        let mut lobby = Lobby::default();
        lobby.open = self.waiting_in(quick.chain([LobbySection::Open])).await?;
        lobby.playing = self.in_sections([LobbySection::Playing]).await?;
        // A room that filled between the two reads is no longer open.
        lobby.open.retain(|open| lobby.playing.iter().all(|playing| playing.room != open.room));
        lobby.tournaments = self.tournaments.public().await?;
        Ok(lobby)
    }

    /// The open rooms in these sections, the longest waiting first, each with the rating of a player who waits there.
    pub(super) async fn waiting_in(
        &self,
        sections: impl IntoIterator<Item = LobbySection>,
    ) -> Result<Vec<Listing>, Refusal> {
        let mut listings = self.in_sections(sections).await?;
        let ratings = self.ratings.by_name(listings.iter().filter_map(host)).await?;
        for listing in &mut listings {
            listing.rating = host(listing).map(|name| ratings.get(name, &listing.game));
        }
        Ok(listings)
    }

    /// The rooms in these sections, the one that has been listed longest first.
    async fn in_sections(&self, sections: impl IntoIterator<Item = LobbySection>) -> Result<Vec<Listing>, Refusal> {
        let sections = sections.into_iter().map(LobbySection::name).collect();
        let listings = self.store.listings(sections, Self::LIMIT).await.map_err(unreadable)?;
        Ok(listings.iter().filter_map(|listing| serde_json::from_str(listing).ok()).collect())
    }
}

/// The name of the account that waits in an open room, unless a guest does.
pub(super) fn host(listing: &Listing) -> Option<&str> {
    listing.players.iter().flatten().find_map(|player| player.player.as_deref())
}

/// The refusal that a player gets when the lobby cannot be read.
pub(super) fn unreadable(error: ReadError) -> Refusal {
    Refusal::new(Code::Unavailable, format!("The server cannot read its lobby now ({error}). Try again soon."))
}
