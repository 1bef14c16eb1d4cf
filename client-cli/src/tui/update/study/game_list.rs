//! The keys of the list of a file's games. Whatever is typed there goes into its search.

use crossterm::event::KeyCode::{self, Enter, Esc};

use super::opening::open_game;
use crate::tui::message::Effect;
use crate::tui::state::{App, Screen};
use crate::tui::update::menus::step;
use crate::tui::update::navigation::back;

/// Handles a key that does not edit the search.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let Screen::GameList(list) = &mut app.screen else { return Vec::new() };
    match code {
        Esc if list.search.value().is_empty() => return back(app),
        Esc => {
            list.search.reset();
            list.narrow();
        }
        Enter if let Some(entry) = list.entry(list.selected) => {
            let game = entry.game.clone();
            let origin = list.origin.clone();
            let purpose = list.purpose;
            return open_game(app, game, origin, purpose, 0);
        }
        _ => list.selected = step(list.selected, list.found.len(), code),
    }
    Vec::new()
}

/// Narrows the list to its search, if it is on the screen, after a line has been edited.
pub(crate) fn on_edit(app: &mut App) {
    if let Screen::GameList(list) = &mut app.screen {
        list.narrow();
    }
}
