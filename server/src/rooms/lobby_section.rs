//! Where the lobby lists a room, if it does.

use std::num::NonZeroU32;

use oddclusters_engine::Kind;
use oddclusters_protocol::{Listing, RoomId, Status, TimeControl};

use crate::room::Room;
use crate::store::LobbyEntry;

/// A part of the lobby's list of public rooms.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LobbySection {
    /// Waiting for a player, from the start of this game and on the terms of quick match.
    Quick(Kind),
    /// Waiting for a player, on other terms.
    Open,
    Playing,
}

impl LobbySection {
    /// The section that a room belongs in, or `None` if it is private or over.
    pub(super) fn of(room: &Room) -> Option<Self> {
        match room.status() {
            _ if !room.is_public() => None,
            Status::Playing => Some(Self::Playing),
            Status::Waiting if room.is_fresh_game_of(TimeControl::QUICK, Self::quick_turns(room.kind())) => {
                Some(Self::Quick(room.kind()))
            }
            Status::Waiting => Some(Self::Open),
            _ => None,
        }
    }

    /// The turn limit of a quick match. A game has one only if it needs one in order to end.
    pub(crate) fn quick_turns(kind: Kind) -> Option<NonZeroU32> {
        kind.description().match_turns.and_then(NonZeroU32::new)
    }

    /// What the store keeps for a room that is listed in this section.
    pub(super) fn entry(self, id: RoomId, room: &Room) -> LobbyEntry {
        let listing = Listing::new(id, room.kind().description().title, room.state(0));
        LobbyEntry { section: self.name(), listing: serde_json::to_string(&listing).expect("a listing is valid JSON") }
    }

    /// The section's name in the store.
    pub(crate) fn name(self) -> String {
        match self {
            Self::Quick(kind) => format!("quick {}", kind.id()),
            Self::Open => "open".to_owned(),
            Self::Playing => "playing".to_owned(),
        }
    }
}
