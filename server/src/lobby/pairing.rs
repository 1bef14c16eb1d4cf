//! Quick match: seats a player opposite a stranger who is waiting, or has them wait for one.

use std::sync::Arc;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Code, Create, First, Listing, Opponent, Refusal, Seek, TimeControl};
use tokio::sync::Mutex;

use super::listings::{Listings, host, unreadable};
use crate::players::Ratings;
use crate::room::{Entrant, JoinMethod, NewRoom};
use crate::rooms::{EntryRequest, Failure, LobbySection, Membership, QuickTerms, Registry};
use crate::store::{LogStore, PresenceStore};

/// Pairs strangers, one request at a time across all nodes.
pub(crate) struct Pairing {
    rooms: Arc<Registry>,
    listings: Listings,
    ratings: Ratings,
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
        ratings: Ratings,
        logs: Arc<dyn LogStore>,
        presence: Arc<dyn PresenceStore>,
    ) -> Self {
        Self { rooms, listings, ratings, logs, presence, lock: Mutex::default() }
    }

    /// Seats somebody opposite a stranger who waits on the same terms. If nobody does, they get a new public room.
    ///
    /// A token that was paired before returns to its room.
    pub(crate) async fn seek(&self, seek: Seek, entrant: Entrant) -> Result<Membership, Failure> {
        let terms = terms(&seek, &entrant)?;
        // Two who ask at the same moment must not both end up waiting.
        let _only_one_here = self.lock.lock().await;
        let _only_one_anywhere = self.presence.lock_pairing().await;
        if let Some(earlier) = self.logs.room_of_key(entrant.idempotency_key()).await.map_err(unreadable)? {
            return self.rooms.enter(earlier, EntryRequest::Seat(entrant, JoinMethod::Resume)).await;
        }
        for listing in self.candidates(terms, &entrant).await?.iter().filter(|it| !seek.avoid.contains(&it.room)) {
            let request = EntryRequest::Seat(entrant.clone(), JoinMethod::Pair(seek.name.clone()));
            match self.rooms.enter(listing.room, request).await {
                Err(Failure::Refused(_)) => {}
                seated_or_unknown => return seated_or_unknown,
            }
        }
        let mut create = Create::default();
        create.game = Some(terms.kind.id().to_owned());
        create.opponent = Some(Opponent::Human);
        create.first = Some(First::Random);
        create.clock = Some(terms.clock);
        create.turns = QuickTerms::turns(terms.kind);
        create.rated = terms.is_rated;
        create.public = true;
        create.name = seek.name;
        self.rooms.create(NewRoom { create, creator: entrant, invited: None }).await
    }

    /// The rooms that wait on these terms, the best first. For a guest, that is the one that has waited longest. For a
    /// player it is the nearest in rating, where a guest counts as a new player, and never their own.
    async fn candidates(&self, terms: QuickTerms, entrant: &Entrant) -> Result<Vec<Listing>, Refusal> {
        let mut waiting = self.listings.waiting_in([LobbySection::Quick(terms)]).await?;
        if let Some(account) = entrant.account() {
            let name = account.name.as_str();
            let own = self.ratings.by_name([name]).await?.get(name, terms.kind.id()).rating;
            waiting.retain(|listing| host(listing) != Some(name));
            waiting.sort_by_key(|listing| listing.rating.unwrap_or_else(Ratings::initial).rating.abs_diff(own));
        }
        Ok(waiting)
    }
}

/// The queue that somebody asks for, if there is one and they may join it.
fn terms(seek: &Seek, entrant: &Entrant) -> Result<QuickTerms, Refusal> {
    let kind = seek.game.parse::<Kind>()?;
    let clock = seek.clock.unwrap_or(TimeControl::QUICK);
    if !QuickTerms::CLOCKS.contains(&clock) {
        let offered = QuickTerms::CLOCKS.map(|clock| clock.to_string()).join(", ");
        return Err(Refusal::new(Code::BadMessage, format!("Quick match has these clocks: {offered}. Choose one.")));
    }
    if seek.rated && entrant.account().is_none() {
        return Err(Refusal::new(Code::NotAllowed, "A rated game is between players. Sign in first."));
    }
    if entrant.account().is_some_and(|account| account.is_bot) {
        return Err(Refusal::new(Code::NotAllowed, "Quick match is for people. A bot waits in a public room."));
    }
    Ok(QuickTerms { kind, clock, is_rated: seek.rated })
}
