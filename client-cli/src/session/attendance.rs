//! Who is in the room, and what this client may do about an opponent who is not.

use std::time::Duration;

use oddclusters_protocol::{Presence, Seat, State};
use tokio::time::Instant;

/// Who is away or watching, from this client's point of view. By default nobody is away, and nobody watches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attendance {
    /// Whether each seat is taken by somebody else who is not connected.
    pub(crate) is_away: [bool; 2],
    pub(crate) watchers: u32,
    /// The wait until this client may claim the win.
    pub(crate) claim: Wait,
    /// The wait until this client may start paused clocks alone.
    pub(crate) start_clocks: Wait,
}

/// How long a player must wait for an absent opponent before acting without them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Wait {
    /// There is nothing to wait for.
    #[default]
    None,
    Until(Instant),
    /// The player may act.
    Over,
}

impl Wait {
    /// The wait that the server gives in milliseconds.
    fn of(ms: Option<u64>) -> Self {
        match ms {
            None => Self::None,
            Some(0) => Self::Over,
            Some(ms) => Instant::now().checked_add(Duration::from_millis(ms)).map_or(Self::None, Self::Until),
        }
    }

    /// When it ends, if it is under way.
    pub(crate) fn end(self) -> Option<Instant> {
        if let Self::Until(end) = self { Some(end) } else { None }
    }
}

impl Attendance {
    /// The attendance that a `presence` message gives. `own` holds this client's seats, which never count as away.
    pub(super) fn of(presence: Presence, state: &State, own: &[Seat]) -> Self {
        let is_away = |seat: Seat| state.players[seat].is_some() && !presence.connected[seat] && !own.contains(&seat);
        let wait = |ms: Option<u64>| Wait::of(ms.filter(|_| own.len() == 1));
        Self {
            is_away: Seat::BOTH.map(is_away),
            watchers: presence.watchers,
            claim: wait(presence.claim_in_ms),
            start_clocks: wait(presence.start_clocks_in_ms),
        }
    }

    /// Drops the waits that no longer apply in a state: a claim needs running clocks, and starting needs paused ones.
    pub(super) fn follow(&mut self, state: &State) {
        let is_paused = state.clock.is_some_and(|clocks| clocks.paused);
        if is_paused || state.result.is_some() {
            self.claim = Wait::None;
        }
        if !is_paused || state.result.is_some() {
            self.start_clocks = Wait::None;
        }
    }
}
