//! Where the lobby lists a room, if it does.

use std::num::NonZeroU32;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Listing, RoomId, Status, TimeControl};

use crate::room::Room;
use crate::store::LobbyEntry;

/// A part of the lobby's list of public rooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LobbySection {
    /// Waiting for a player, from the start of a game and on terms that quick match offers.
    Quick(QuickTerms),
    /// Waiting for a player, on other terms.
    Open,
    Playing,
}

/// One of the queues of quick match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct QuickTerms {
    pub(crate) kind: Kind,
    pub(crate) clock: TimeControl,
    pub(crate) is_rated: bool,
}

impl QuickTerms {
    /// The time controls that quick match offers: 3+2, 5+3 and 10+5.
    pub(crate) const CLOCKS: [TimeControl; 3] = [
        TimeControl { initial_ms: 180_000, increment_ms: 2_000 },
        TimeControl::QUICK,
        TimeControl { initial_ms: 600_000, increment_ms: 5_000 },
    ];

    /// Every queue.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let of_game = |kind| Self::CLOCKS.map(|clock| [false, true].map(|is_rated| Self { kind, clock, is_rated }));
        Kind::ALL.iter().copied().flat_map(of_game).flatten()
    }

    /// The turn limit of a quick match. A game has one only if it needs one in order to end.
    pub(crate) fn turns(kind: Kind) -> Option<NonZeroU32> {
        kind.description().match_turns.and_then(NonZeroU32::new)
    }

    /// The queue that a waiting room is in. A bot's room is in none, since whoever asks for a match expects a person.
    fn of(room: &Room) -> Option<Self> {
        let has_bot = room.accounts().iter().flatten().any(|account| account.is_bot);
        let clock = room.clock_of_fresh_game(Self::turns(room.kind())).filter(|clock| Self::CLOCKS.contains(clock))?;
        (!has_bot).then(|| Self { kind: room.kind(), clock, is_rated: room.is_rated() })
    }
}

impl LobbySection {
    /// The section that a room belongs in, or `None` if it is private or over.
    pub(super) fn of(room: &Room) -> Option<Self> {
        match room.status() {
            _ if !room.is_public() => None,
            Status::Playing => Some(Self::Playing),
            Status::Waiting => Some(QuickTerms::of(room).map_or(Self::Open, Self::Quick)),
            _ => None,
        }
    }

    /// What the store keeps for a room that is listed in this section.
    pub(super) fn entry(self, id: RoomId, room: &Room) -> LobbyEntry {
        let listing = Listing::new(id, room.kind().description().title, room.state(0));
        LobbyEntry { section: self.name(), listing: serde_json::to_string(&listing).expect("a listing is valid JSON") }
    }

    /// The section's name in the store.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Quick(QuickTerms { kind, clock, is_rated }) => {
                format!("quick {} {clock} {}", kind.id(), if is_rated { "rated" } else { "casual" })
            }
            Self::Open => "open".to_owned(),
            Self::Playing => "playing".to_owned(),
        }
    }
}
