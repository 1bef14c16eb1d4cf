//! The keys of lists, forms, the guide and the invitation, and what each choice leads to.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use oddclusters_protocol::Presets;

use super::navigation::{back, choose, quit};
use crate::client::{MyGame, NewGame};
use crate::tui::message::{Effect, Target};
use crate::tui::state::{App, Choice, Form, Menu, Row, Screen};

/// Takes a key on any screen but the game and the review.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let choice = match (&mut app.screen, code) {
        (_, Char('q')) => return quit(app),
        (Screen::Home(_), Esc) => None,
        (Screen::Searching, Esc) => Some(Choice::Home),
        (_, Esc) => return back(app),
        (Screen::Home(menu) | Screen::List(menu), _) => pick(menu, code),
        (Screen::NewGame(form), Enter) => {
            let draft = form.draft.clone();
            return start(app, &draft);
        }
        (Screen::NewGame(form), _) => edit_form(form.rows(&app.games, &app.presets), form, code),
        (Screen::Settings(form), _) => match edit_form(form.rows(), form, if code == Enter { Right } else { code }) {
            None if form.draft != app.preferences => Some(Choice::Do(Effect::Store(form.draft.clone().into()))),
            typed => typed,
        },
        (Screen::Guide(page), _) => {
            *page = cycle(*page, app.games.len(), code).unwrap_or(*page);
            None
        }
        (Screen::Invitation(invitation), Char('c')) => {
            let text = invitation.link.as_ref().unwrap_or(&invitation.commands[0]).clone();
            app.status_message = Some("Copied, if your terminal allows that.".into());
            Some(Choice::Do(Effect::Copy(text)))
        }
        (Screen::Invitation(_), Enter | Char('i')) => return back(app),
        _ => None,
    };
    choice.map_or_else(Vec::new, |choice| choose(app, choice))
}

/// Selects the row or square under the mouse. Returns whether this screen has such a thing.
pub(super) fn point(app: &mut App, target: Target) -> bool {
    match (&mut app.screen, &mut app.game, target) {
        (Screen::Home(menu) | Screen::List(menu), _, Target::Row(row)) if row < menu.items.len() => menu.selected = row,
        (Screen::NewGame(Form { selected, .. }) | Screen::Settings(Form { selected, .. }), _, Target::Row(row)) => {
            *selected = row;
        }
        (Screen::Game, Some(game), Target::Square(square)) if game.draft.is_none() => game.picker.point(square),
        _ => return false,
    }
    true
}

/// Adds the player's games to the home screen. The selection stays on the line that it was on.
pub(super) fn refresh_home(app: &mut App, games: &[MyGame]) {
    if let Screen::Home(old) = &mut app.screen {
        let mut new = Menu::home(games);
        new.selected = (old.selected + new.items.len()).saturating_sub(old.items.len());
        *old = new;
    }
}

/// Takes in what the player's server offers, for the new-game form or for the next level after a win.
pub(super) fn set_presets(app: &mut App, presets: Presets) {
    if let Screen::NewGame(form) = &mut app.screen {
        form.draft.keep_within(&presets);
    }
    if let Some(game) = &mut app.game {
        game.next_level = NewGame::at_next_level(&game.room, &presets, &app.preferences);
    }
    app.presets = presets;
}

/// Remembers a new game's options, and creates its room.
pub(super) fn start(app: &mut App, new: &NewGame) -> Vec<Effect> {
    let mut preferences = app.preferences.clone();
    preferences.last_game = Some(new.options().clone());
    let effects = [Effect::Store(preferences.into()), Effect::Enter(new.request())];
    effects.into_iter().flat_map(|effect| choose(app, Choice::Do(effect))).collect()
}

/// Moves through a list, or chooses from it.
fn pick(menu: &mut Menu, code: KeyCode) -> Option<Choice> {
    menu.selected = step(menu.selected, menu.items.len(), code);
    let chosen = match code {
        Enter | Char(' ') => menu.items.get(menu.selected),
        Char(key) => menu.items.iter().find(|item| item.key == Some(key)),
        _ => None,
    };
    chosen.map(|item| item.choice.clone())
}

/// Moves through a form's rows, or changes the selected row's value. For a typed row, returns the choice that opens its
/// dialog.
fn edit_form<T: Clone + PartialEq>(mut rows: Vec<Row<T>>, form: &mut Form<T>, code: KeyCode) -> Option<Choice> {
    form.selected = step(form.selected, rows.len(), code);
    let row = rows.get_mut(form.selected)?;
    let next = cycle(row.chosen(&form.draft), row.options.len(), code)?;
    form.draft = row.options.swap_remove(next).1;
    row.field.map(Choice::Type)
}

/// The index of the selected line after a key, in a list of `count` lines.
fn step(at: usize, count: usize, code: KeyCode) -> usize {
    const PAGE: usize = 15;
    let last = count.saturating_sub(1);
    match code {
        Up | BackTab | Char('k') => at.checked_sub(1).unwrap_or(last),
        Down | Tab | Char('j') => (at + 1) % count.max(1),
        PageUp => at.saturating_sub(PAGE),
        PageDown => (at + PAGE).min(last),
        Home => 0,
        End => last,
        _ => at.min(last),
    }
}

/// The index of the next or previous of `count` values, wrapping round. `None` unless the key is a sideways one.
fn cycle(at: usize, count: usize, code: KeyCode) -> Option<usize> {
    match code {
        Left | Char('h') => (at + count - 1).checked_rem(count),
        Right | Char('l' | ' ') => (at + 1).checked_rem(count),
        _ => None,
    }
}
