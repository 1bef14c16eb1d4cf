//! The public rooms, and pairing strangers. A room is on a shelf only while one of its players is connected.

use std::num::NonZeroU32;
use std::sync::Arc;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Create, Listing, Lobby, Name, Opponent, Refusal, RoomId, Status, TimeControl, Token};

use super::{Entrance, Hub, Membership};
use crate::room::{Key, Room, Way};
use crate::store::{Card, ReadError};

/// Where the lobby keeps a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shelf {
    /// Waiting, from the start of a game and on the terms of quick pairing.
    Quick(Kind),
    /// Waiting, on other terms.
    Open,
    Playing,
}

impl Shelf {
    /// The most rooms that one look at the lobby gives, of each kind.
    const LIMIT: u32 = 100;

    /// The shelf of a room, unless it is unlisted or over.
    pub(super) fn of(room: &Room) -> Option<Self> {
        match room.is_public().then(|| room.status())? {
            Status::Playing => Some(Self::Playing),
            Status::Waiting if room.is_fresh_game_of(TimeControl::QUICK, quick_turns(room.kind())) => {
                Some(Self::Quick(room.kind()))
            }
            Status::Waiting => Some(Self::Open),
            _ => None,
        }
    }

    /// What the store keeps of a room on this shelf.
    pub(super) fn card(self, id: RoomId, room: &Room) -> Card {
        let listing = Listing::new(id, room.kind().description().title, room.state(0));
        Card { shelf: self.name(), listing: serde_json::to_string(&listing).expect("a listing is valid JSON") }
    }

    /// The name in the store.
    fn name(self) -> String {
        match self {
            Self::Quick(kind) => format!("quick {}", kind.id()),
            Self::Open => "open".to_owned(),
            Self::Playing => "playing".to_owned(),
        }
    }
}

/// A quick game has a turn limit only if it needs one in order to end.
fn quick_turns(kind: Kind) -> Option<NonZeroU32> {
    kind.description().match_turns.and_then(NonZeroU32::new)
}

impl Hub {
    /// The open public rooms, and the public games to watch.
    pub(crate) async fn lobby(&self) -> Result<Lobby, Refusal> {
        let mut lobby = Lobby::default();
        lobby.open = self.listings(Kind::ALL.iter().copied().map(Shelf::Quick).chain([Shelf::Open])).await?;
        lobby.playing = self.listings([Shelf::Playing]).await?;
        // A room that filled between the two reads is no longer open.
        lobby.open.retain(|open| lobby.playing.iter().all(|playing| playing.room != open.room));
        Ok(lobby)
    }

    /// Seats a player opposite whoever has waited longest for this game, or else has them wait.
    ///
    /// `None` means that it is unknown whether a seat was taken.
    pub(crate) async fn quick(
        self: &Arc<Self>,
        game: &str,
        name: Option<Name>,
        token: Token,
        avoid: &[RoomId],
    ) -> Option<Result<Membership, Refusal>> {
        // Two who ask at the same moment must not both end up waiting.
        let _first_here = self.pairing().lock().await;
        let _first_anywhere = self.store().lock_pairing().await;
        let looked = async {
            let kind = game.parse::<Kind>().map_err(|unknown| Refusal::new(Code::BadMessage, unknown.to_string()))?;
            let earlier = self.store().room_of(Key::of(token).as_str().to_owned()).await.map_err(unreadable)?;
            Ok((kind, earlier, self.listings([Shelf::Quick(kind)]).await?))
        };
        let (kind, waiting) = match looked.await {
            Ok((_, Some(earlier), _)) => return self.enter(earlier, Entrance::Seat(token, Way::Resume)).await,
            Ok((kind, None, waiting)) => (kind, waiting),
            Err(refusal) => return Some(Err(refusal)),
        };
        for listing in waiting.iter().filter(|listing| !avoid.contains(&listing.room)) {
            if let Ok(seated) = self.enter(listing.room, Entrance::Seat(token, Way::Pair(name.clone()))).await? {
                return Some(Ok(seated));
            }
        }
        let mut create = Create::default();
        (create.game, create.opponent, create.public) = (Some(kind.id().to_owned()), Some(Opponent::Human), true);
        (create.clock, create.turns) = (Some(TimeControl::QUICK), quick_turns(kind));
        (create.first, create.name, create.token) = (Some(oddclusters_protocol::First::Random), name, Some(token));
        self.create(create).await
    }

    /// The rooms on some shelves, the longest there first.
    async fn listings(&self, shelves: impl IntoIterator<Item = Shelf>) -> Result<Vec<Listing>, Refusal> {
        let shelves = shelves.into_iter().map(Shelf::name).collect();
        let listings = self.store().shelved(shelves, Shelf::LIMIT).await.map_err(unreadable)?;
        Ok(listings.iter().filter_map(|listing| serde_json::from_str(listing).ok()).collect())
    }
}

/// Words a failed read for a player.
fn unreadable(error: ReadError) -> Refusal {
    Refusal::new(Code::Unavailable, format!("The server cannot read its lobby now ({error}). Try again soon."))
}
