//! The games of a file or a text, as a list that can be searched.

use std::rc::Rc;

use tui_input::Input;

use crate::backend::SavedGame;
use crate::client::{ListedGame, Opened, Origin};
use crate::tui::message::OpenFor;

/// One game in the list.
pub(crate) struct ListEntry {
    /// Its number, and then the cells that describe it.
    pub(crate) cells: Vec<String>,
    /// The game, or the sentence that says why it cannot be read.
    pub(crate) game: Result<Rc<dyn SavedGame>, String>,
    /// Everything by which it can be found, in lower case.
    searched: String,
}

/// The state of the screen that lists them.
pub(crate) struct GameList {
    pub(crate) entries: Vec<ListEntry>,
    pub(crate) origin: Origin,
    pub(crate) purpose: OpenFor,
    /// The words that a game must have.
    pub(crate) search: Input,
    /// The indices of the entries that have them.
    pub(crate) found: Vec<usize>,
    /// An index into `found`.
    pub(crate) selected: usize,
}

impl GameList {
    /// Lists every game that was opened.
    pub(crate) fn new(Opened { games, origin, .. }: Opened, purpose: OpenFor) -> Self {
        let entry = |(number, ListedGame { cells, game }): (usize, ListedGame)| {
            let cells: Vec<_> = [number.to_string()].into_iter().chain(cells).collect();
            let tags = game.iter().flat_map(|game| game.tags()).map(|(_, value)| value);
            let searched = cells.iter().cloned().chain(tags).collect::<Vec<_>>().join("\n").to_lowercase();
            ListEntry { cells, game: game.map(Rc::from), searched }
        };
        let entries: Vec<_> = (1..).zip(games).map(entry).collect();
        Self { found: (0..entries.len()).collect(), entries, origin, purpose, search: Input::default(), selected: 0 }
    }

    /// Narrows the list to the games that have every word of the search, in any letter case. If that changes it, its
    /// first game is selected.
    pub(crate) fn narrow(&mut self) {
        let search = self.search.value().to_lowercase();
        let is_found =
            |&index: &usize| search.split_whitespace().all(|word| self.entries[index].searched.contains(word));
        let found: Vec<_> = (0..self.entries.len()).filter(is_found).collect();
        if found != self.found {
            self.found = found;
            self.selected = 0;
        }
    }

    /// The entry in a row of the narrowed list.
    pub(crate) fn entry(&self, row: usize) -> Option<&ListEntry> {
        self.entries.get(*self.found.get(row)?)
    }
}
