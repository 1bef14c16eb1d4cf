//! The state of the screens about a server's players: a ladder, and a profile.

use oddclusters_protocol::{LadderEntry, Profile};

use crate::tui::message::LadderPage;

/// One game's ladder, as far down as it has been fetched.
pub(crate) struct LadderScreen {
    /// The index of the game.
    pub(crate) game: usize,
    pub(crate) entries: Vec<LadderEntry>,
    /// The page that is being fetched.
    pub(crate) awaited: Option<LadderPage>,
    /// The page to fetch when the selection nears the end.
    pub(crate) next: Option<LadderPage>,
    pub(crate) selected: usize,
}

/// A player's profile, with one game's graph.
pub(crate) struct ProfileScreen {
    pub(crate) profile: Profile,
    /// The index of that game.
    pub(crate) game: usize,
}
