//! Reads the public rooms. A room is listed only while one of its players is connected.

use std::sync::Arc;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Listing, Lobby, Refusal};

use crate::rooms::LobbySection;
use crate::store::{PresenceStore, ReadError};

/// Reads the listings that the rooms of all nodes have published.
#[derive(Clone)]
pub(crate) struct Listings(Arc<dyn PresenceStore>);

impl Listings {
    /// The most rooms that one read gives.
    const LIMIT: u32 = 100;

    /// Reads from this store.
    pub(crate) fn new(store: Arc<dyn PresenceStore>) -> Self {
        Self(store)
    }

    /// The open public rooms, and the public games to watch.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Refusal> {
        let quick = Kind::ALL.iter().copied().map(LobbySection::Quick);
        let mut lobby = Lobby::default();
        lobby.open = self.in_sections(quick.chain([LobbySection::Open])).await?;
        lobby.playing = self.in_sections([LobbySection::Playing]).await?;
        // A room that filled between the two reads is no longer open.
        lobby.open.retain(|open| lobby.playing.iter().all(|playing| playing.room != open.room));
        Ok(lobby)
    }

    /// The rooms in these sections, the one that has been listed longest first.
    pub(super) async fn in_sections(
        &self,
        sections: impl IntoIterator<Item = LobbySection>,
    ) -> Result<Vec<Listing>, Refusal> {
        let sections = sections.into_iter().map(LobbySection::name).collect();
        let listings = self.0.listings(sections, Self::LIMIT).await.map_err(unreadable)?;
        Ok(listings.iter().filter_map(|listing| serde_json::from_str(listing).ok()).collect())
    }
}

/// The refusal that a player gets when the lobby cannot be read.
pub(super) fn unreadable(error: ReadError) -> Refusal {
    Refusal::new(Code::Unavailable, format!("The server cannot read its lobby now ({error}). Try again soon."))
}
