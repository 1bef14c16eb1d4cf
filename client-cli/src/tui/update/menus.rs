//! The keys of lists, forms, the guide and the invitation, and what each choice leads to.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use oddclusters_protocol::TimeControl;

use super::navigation::{back, choose, quit};
use super::{my_games, players, study, tournament};
use crate::client::{NewGame, Offering};
use crate::tui::message::{Effect, Target};
use crate::tui::state::{App, Choice, Field, Form, Item, Menu, MenuKind, Row, Screen};

/// Takes a key on any screen but the game and the study board's.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let choice = match (&mut app.screen, code) {
        (_, Char('q')) => return quit(app),
        (Screen::Home(_), Esc) => None,
        (Screen::Searching, Esc) => Some(Choice::Home),
        (_, Esc) => return back(app),
        (Screen::List(Menu { kind: MenuKind::QuickMatch, .. }), Left | Right | Char('h' | 'l' | 'r')) => {
            change_quick_terms(app, code);
            None
        }
        (Screen::Tournament(_), _) => return tournament::press(app, code),
        (Screen::MyGames(_), _) => my_games::press(app, code),
        (Screen::History(_), _) => my_games::press_in_history(app, code),
        (Screen::Ladder(_), _) => players::press_on_ladder(app, code),
        (Screen::Profile(_), _) => players::press_on_profile(app, code),
        (Screen::NewGame(form), Enter) if form.draft.options().invite.as_ref().is_some_and(String::is_empty) => {
            Some(Choice::Type(Field::Invited))
        }
        (Screen::Home(menu) | Screen::List(menu), _) => pick(menu, code),
        (Screen::NewGame(form), Enter) => {
            let draft = form.draft.clone();
            return start(app, &draft);
        }
        (Screen::NewGame(form), _) => edit_form(form.rows(&app.games, &app.offering.presets), form, code),
        (Screen::Settings(form), _) => {
            match edit_form(form.rows(&app.network), form, if code == Enter { Right } else { code }) {
                None if form.draft != app.preferences => Some(Choice::Do(Effect::Store(form.draft.clone().into()))),
                typed => typed,
            }
        }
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
        (Screen::MyGames(selected), _, Target::Row(row)) => *selected = row,
        (Screen::History(history), _, Target::Row(row)) => history.selected = row,
        (Screen::Tournament(shown), _, Target::Row(row)) if row < shown.line_count() => shown.selected = Some(row),
        (Screen::Ladder(ladder), _, Target::Row(row)) => ladder.selected = row,
        (Screen::Game, Some(game), Target::Square(square)) if game.draft.is_none() => game.picker.point(square),
        _ => return study::point(app, target),
    }
    true
}

/// Brings the home screen up to date, if it is shown.
pub(super) fn refresh_home(app: &mut App) {
    if matches!(app.screen, Screen::Home(_)) {
        let new = app.home_menu();
        if let Screen::Home(old) = &mut app.screen {
            replace(old, new);
        }
    }
}

/// Puts a newer list in place of one. The selection stays on its room, its tournament or its action, or else where it was.
pub(super) fn replace(old: &mut Menu, new: Menu) {
    let identity = |item: &Item| (item.room(), item.tournament(), item.key.filter(|_| item.group.is_none()));
    let selected = old.items.get(old.selected).map(identity).filter(|selected| *selected != (None, None, None));
    let same_place = old.selected.min(new.items.len().saturating_sub(1));
    let selected = new.items.iter().position(|item| Some(identity(item)) == selected).unwrap_or(same_place);
    *old = Menu { selected, ..new };
}

/// Takes in what the player's server offers: for the new-game form, the next level after a win, and the home screen.
pub(super) fn set_offering(app: &mut App, offering: Offering) {
    if let Screen::NewGame(form) = &mut app.screen {
        form.draft.keep_within(&offering.presets);
    }
    if let Some(game) = &mut app.game {
        game.next_level = NewGame::at_next_level(&game.room, &offering.presets, &app.preferences);
    }
    app.offering = offering;
    refresh_home(app);
}

/// Changes a quick match's clock with a sideways key, or with `r` whether a player who is signed in has it rated.
fn change_quick_terms(app: &mut App, code: KeyCode) {
    let clocks = &app.offering.presets.quick_clocks;
    let terms = &mut app.quick_terms;
    let present = clocks.iter().position(|&clock| clock == terms.clock.unwrap_or(TimeControl::QUICK));
    match cycle(present.unwrap_or(0), clocks.len().max(1), code) {
        Some(next) => terms.clock = clocks.get(next).copied(),
        None => terms.rated ^= app.account.is_some(),
    }
    if let Screen::List(menu) = &mut app.screen {
        replace(menu, Menu::quick(&app.games, terms));
    }
}

/// Remembers a new game's options, unless it goes on from a position, and creates its room.
pub(super) fn start(app: &mut App, new: &NewGame) -> Vec<Effect> {
    if new.is_from_position() {
        return choose(app, Choice::Do(Effect::Enter(new.request())));
    }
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
pub(super) fn step(at: usize, count: usize, code: KeyCode) -> usize {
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
pub(super) fn cycle(at: usize, count: usize, code: KeyCode) -> Option<usize> {
    match code {
        Left | Char('h') => (at + count - 1).checked_rem(count),
        Right | Char('l' | ' ') => (at + 1).checked_rem(count),
        _ => None,
    }
}
