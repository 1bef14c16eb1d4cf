//! The player's own games: the unfinished ones, and the pages of their history.

use std::time::Duration;

use tokio::time::Instant;

use crate::client::{HistoryFilter, HistoryPages, MyGame};
use crate::storage::Place;

/// The player's challenges and unfinished games, from two sources that are refreshed apart.
#[derive(Default)]
pub(crate) struct UnfinishedGames {
    /// Every game, as it was when the list was last asked for.
    pub(crate) listed: Vec<MyGame>,
    /// The games of the account on the player's server, as its subscription last sent them. They replace that account's
    /// among `listed`.
    pub(crate) live: Option<(Place, Vec<MyGame>)>,
}

impl UnfinishedGames {
    /// Every game: first the challenges, then those that await the player's move, and then the rest.
    pub(crate) fn all(&self) -> Vec<&MyGame> {
        let is_replaced =
            |game: &MyGame| game.is_players() && self.live.as_ref().is_some_and(|(at, _)| *at == game.place);
        let listed = self.listed.iter().filter(|game| !is_replaced(game));
        let mut games: Vec<_> = self.live_games().iter().chain(listed).filter(|game| game.is_unfinished()).collect();
        games.sort_by_key(|game| (!game.is_challenge(), !game.awaits_player()));
        games
    }

    /// The games that the subscription last sent.
    pub(crate) fn live_games(&self) -> &[MyGame] {
        self.live.as_ref().map_or(&[], |(_, games)| games)
    }

    /// The open challenges that the subscription last sent.
    pub(crate) fn challenges(&self) -> impl Iterator<Item = &MyGame> {
        self.live_games().iter().filter(|game| game.is_challenge())
    }

    /// When the time left in some game next reads differently: within the last hour each second, and before that each
    /// minute.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let lefts = self.all().into_iter().filter_map(|game| game.time_left(now)).filter(|&left| left > 0);
        lefts.map(|left| now + Duration::from_millis(left % if left > 3_600_000 { 60_000 } else { 1000 } + 1)).min()
    }
}

/// The history screen's state: the pages that have been read, and the game that is selected.
pub(crate) struct HistoryScreen {
    pub(crate) filter: HistoryFilter,
    pub(crate) pages: Vec<Vec<MyGame>>,
    /// What follows those pages. `None` while a page is being fetched, and after the last.
    pub(crate) rest: Option<Box<HistoryPages>>,
    /// The index of the page in view.
    pub(crate) page: usize,
    pub(crate) selected: usize,
}

impl HistoryScreen {
    /// A history whose first page is still to come.
    pub(crate) fn new(filter: HistoryFilter) -> Self {
        Self { filter, pages: Vec::new(), rest: None, page: 0, selected: 0 }
    }

    /// The games of the page in view.
    pub(crate) fn games(&self) -> &[MyGame] {
        self.pages.get(self.page).map_or(&[], Vec::as_slice)
    }

    /// Whether a page follows the one in view.
    pub(crate) fn has_next(&self) -> bool {
        self.page + 1 < self.pages.len() || self.rest.is_some()
    }
}
