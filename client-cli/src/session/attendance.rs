//! Who is in the room.

use std::time::Duration;

use oddclusters_protocol::{Presence, Seat, State};
use tokio::time::Instant;

/// Who is away or watching, from this client's point of view. By default nobody is away, and nobody watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attendance {
    /// Whether each seat is taken by somebody else who is not connected.
    pub(crate) is_away: [bool; 2],
    pub(crate) watchers: u32,
    /// When this client may claim the win, until that time has come.
    pub(crate) claim_at: Option<Instant>,
    /// Whether that time has come.
    pub(crate) may_claim: bool,
}

impl Attendance {
    /// The attendance after a `presence` message. `own` holds this client's seats, which never count as away.
    pub(super) fn updated(self, presence: Presence, state: &State, own: &[Seat]) -> Self {
        let is_away = |seat: Seat| state.players[seat].is_some() && !presence.connected[seat] && !own.contains(&seat);
        let wait = presence.claim_in_ms.filter(|_| own.len() == 1).map(Duration::from_millis);
        let may_claim = self.may_claim && wait == Some(Duration::ZERO);
        let claim_at = wait.filter(|_| !may_claim).and_then(|wait| Instant::now().checked_add(wait));
        Self { is_away: Seat::BOTH.map(is_away), watchers: presence.watchers, claim_at, may_claim }
    }
}
