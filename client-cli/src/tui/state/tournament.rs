//! The state of a tournament's screen, and the lists that lead to one.

use std::time::Duration;

use oddclusters_protocol::{Description, TournamentId, TournamentSummary};
use tokio::time::Instant;

use super::{Choice, Item, Menu, MenuKind};
use crate::client::{Followed, ListedTournaments, Role};
use crate::text::{table, tournaments};

/// One tournament, as its subscription keeps it up to date.
pub(crate) struct TournamentScreen {
    pub(crate) id: TournamentId,
    /// `None` until the server has answered.
    pub(crate) followed: Option<Followed>,
    /// What the player came for. An entrant is entered once the server has answered.
    pub(crate) role: Role,
    pub(crate) tab: TournamentTab,
    /// The index of the selected line. Until the player moves it, the selection follows their own line.
    pub(crate) selected: Option<usize>,
}

/// Which table a tournament's screen shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TournamentTab {
    Standings,
    /// The latest round's pairings.
    Boards,
}

impl TournamentScreen {
    /// Opens on the standings, which are still to come.
    pub(crate) fn new(id: TournamentId, role: Role) -> Self {
        Self { id, followed: None, role, tab: TournamentTab::Standings, selected: None }
    }

    /// How many lines of the table can be selected.
    pub(crate) fn line_count(&self) -> usize {
        self.followed.as_ref().map_or(0, |followed| match self.tab {
            TournamentTab::Standings => followed.standings(usize::MAX).len(),
            TournamentTab::Boards => followed.pairings().len(),
        })
    }

    /// The index of the selected line. By default that is the player's own standing, or a game that is under way.
    pub(crate) fn selection(&self) -> usize {
        let usual = |followed: &Followed| match self.tab {
            TournamentTab::Standings => {
                followed.standings(usize::MAX).into_iter().position(|it| Some(it) == followed.own_standing())
            }
            TournamentTab::Boards => followed.pairings().iter().position(|it| it.points.is_none()),
        };
        let selected = self.selected.or_else(|| usual(self.followed.as_ref()?));
        selected.unwrap_or(0).min(self.line_count().saturating_sub(1))
    }

    /// When the wait for the next round will next read differently.
    pub(crate) fn next_change(&self, now: Instant) -> Option<Instant> {
        let left = self.followed.as_ref()?.pause_left(now).filter(|left| !left.is_zero())?;
        Some(now + Duration::from_millis(u64::from(left.subsec_millis()) + 1))
    }
}

impl Menu {
    /// The player's tournaments, and the public ones.
    pub(crate) fn tournaments(listed: &ListedTournaments, games: &[Description]) -> Self {
        let mut items = Item::tournaments(&[&listed.own[..], &listed.public].concat(), "Public", games);
        for item in &mut items[..listed.own.len()] {
            item.group = Some("Yours");
        }
        Self { kind: MenuKind::Tournaments, items, selected: 0 }
    }
}

impl Item {
    /// A line for each tournament, which opens it.
    pub(super) fn tournaments(listed: &[TournamentSummary], group: &'static str, games: &[Description]) -> Vec<Self> {
        let cells = |summary| tournaments::summary_cells(summary, games).split_off(1);
        let labels = table(&listed.iter().map(cells).collect::<Vec<_>>());
        let item = |(summary, label): (&TournamentSummary, String)| Self {
            key: None,
            label,
            group: Some(group),
            choice: Choice::Tournament(summary.id, Role::Follower),
        };
        listed.iter().zip(labels).map(item).collect()
    }

    /// The tournament that this line leads to, if it does.
    pub(crate) fn tournament(&self) -> Option<TournamentId> {
        if let Choice::Tournament(id, _) = self.choice { Some(id) } else { None }
    }
}
