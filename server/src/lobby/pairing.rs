//! Quick match: seats a player opposite a stranger who is waiting, or has them wait for one.

use std::sync::Arc;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Create, First, Name, Opponent, Refusal, RoomId, TimeControl, Token};
use tokio::sync::Mutex;

use super::listings::{Listings, unreadable};
use crate::room::{JoinMethod, SecretHash};
use crate::rooms::{EntryRequest, Failure, LobbySection, Membership, Registry};
use crate::store::{LogStore, PresenceStore};

/// Pairs strangers, one request at a time across all nodes.
pub(crate) struct Pairing {
    rooms: Arc<Registry>,
    listings: Listings,
    logs: Arc<dyn LogStore>,
    /// Gives the lock that keeps other nodes from pairing.
    presence: Arc<dyn PresenceStore>,
    /// Held while this node pairs.
    lock: Mutex<()>,
}

impl Pairing {
    /// Finds waiting players in `listings`, and seats players in `rooms`.
    pub(crate) fn new(
        rooms: Arc<Registry>,
        listings: Listings,
        logs: Arc<dyn LogStore>,
        presence: Arc<dyn PresenceStore>,
    ) -> Self {
        Self { rooms, listings, logs, presence, lock: Mutex::default() }
    }

    /// Seats a player opposite whoever has waited longest for this game, outside the rooms in `avoid`.
    ///
    /// If nobody waits, the player gets a new public room. A token that was paired before returns to its room.
    pub(crate) async fn quick(
        &self,
        game: &str,
        name: Option<Name>,
        token: Token,
        avoid: &[RoomId],
    ) -> Result<Membership, Failure> {
        let kind = game.parse::<Kind>().map_err(|unknown| Refusal::new(Code::BadMessage, unknown.to_string()))?;
        // Two who ask at the same moment must not both end up waiting.
        let _only_one_here = self.lock.lock().await;
        let _only_one_anywhere = self.presence.lock_pairing().await;
        let key = SecretHash::of(token).as_str().to_owned();
        if let Some(earlier) = self.logs.room_of_key(key).await.map_err(unreadable)? {
            return self.rooms.enter(earlier, EntryRequest::Seat(token, JoinMethod::Resume)).await;
        }
        let waiting = self.listings.in_sections([LobbySection::Quick(kind)]).await?;
        for listing in waiting.iter().filter(|listing| !avoid.contains(&listing.room)) {
            match self.rooms.enter(listing.room, EntryRequest::Seat(token, JoinMethod::Pair(name.clone()))).await {
                Err(Failure::Refused(_)) => {}
                seated_or_unknown => return seated_or_unknown,
            }
        }
        let mut create = Create::default();
        create.game = Some(kind.id().to_owned());
        create.opponent = Some(Opponent::Human);
        create.first = Some(First::Random);
        create.clock = Some(TimeControl::QUICK);
        create.turns = LobbySection::quick_turns(kind);
        create.public = true;
        create.name = name;
        create.token = Some(token);
        self.rooms.create(create).await
    }
}
