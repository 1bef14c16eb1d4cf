//! The keys of lists, forms, the guide and the invitation, and what each choice leads to.

use std::net::Ipv4Addr;

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use oddclusters_protocol::{Create, First, Opponent};

use super::{Effects, dialog, game, review};
use crate::ServerUrl;
use crate::listing::Listed;
use crate::tui::message::{Effect, Entry, Target};
use crate::tui::state::{App, Choice, Dialog, Field, Form, Item, Menu, Row, Screen};

/// Takes a key on any screen but the game and the review.
pub(super) fn press(app: &mut App, code: KeyCode) -> Effects {
    let choice = match (&mut app.screen, code) {
        (_, Char('q')) => return game::quit(app),
        (Screen::Home(_), Esc) => None,
        (_, Esc) => return back(app),
        (Screen::List(Menu { title: "Lobby", .. }), Char('r')) => Some(Choice::Lobby),
        (Screen::Home(menu) | Screen::List(menu), _) => pick(menu, code),
        (Screen::NewGame(form), Enter) => {
            let draft = form.draft.clone();
            return start(app, draft);
        }
        (Screen::NewGame(form), _) => vary(form.rows(&app.games, app.preferences.server.is_some()), form, code),
        (Screen::Settings(form), _) => match vary(form.rows(), form, if code == Enter { Right } else { code }) {
            None if form.draft != app.preferences => Some(Choice::Do(Effect::Store(form.draft.clone().into()))),
            typed => typed,
        },
        (Screen::Guide(page), _) => {
            *page = turn(*page, app.games.len(), code).unwrap_or(*page);
            None
        }
        (Screen::Invitation(invitation), Char('c')) => {
            let text = invitation.link.as_ref().unwrap_or(&invitation.commands[0]).clone();
            app.remark = Some("Copied, if your terminal allows that.".into());
            Some(Choice::Do(Effect::Copy(text)))
        }
        (Screen::Invitation(_), Enter | Char('i')) => return back(app),
        _ => None,
    };
    choice.map_or_else(Vec::new, |choice| choose(app, choice))
}

/// Does what a choice stands for.
pub(super) fn choose(app: &mut App, choice: Choice) -> Effects {
    match choice {
        Choice::Do(effect) => {
            match &effect {
                Effect::Enter(_) => app.dialog = Some(Dialog::Wait("Connecting")),
                Effect::Store(preferences) => app.preferences = (**preferences).clone(),
                _ => {}
            }
            return vec![effect];
        }
        Choice::Home => {
            (app.game, app.screen) = (None, Screen::Home(Menu::home(&[])));
            return vec![Effect::Leave, Effect::ListGames];
        }
        Choice::QuickMatch | Choice::Lobby if app.preferences.server.is_none() => {
            let question = "Strangers meet on a lasting server, and you have chosen none. Anybody can run one with \
                            `oddclusters serve`.";
            let answers = vec![Item::keyed('s', "choose a server", Choice::Type(Field::Server))];
            app.dialog = Some(Dialog::Ask(question.into(), answers));
        }
        Choice::Lobby => {
            app.dialog = Some(Dialog::Wait("Asking the server"));
            return vec![Effect::ListLobby];
        }
        Choice::QuickMatch => app.screen = Screen::List(Menu::quick(&app.games)),
        Choice::NewGame => app.screen = Screen::NewGame(Form::new_game(&app.preferences, &app.games)),
        Choice::Settings => app.screen = Screen::Settings(Form { draft: app.preferences.clone(), selected: 0 }),
        Choice::Guide => {
            let playing = app.game.as_ref().map(|game| &game.room.description.game);
            app.screen = Screen::Guide(app.games.iter().position(|game| Some(&game.game) == playing).unwrap_or(0));
        }
        Choice::Type(field) => app.dialog = Some(dialog::input(app, field)),
        Choice::Open(game, continues) => return review::open(app, game, continues),
        Choice::Explain(why) => app.dialog = Some(Dialog::Ask(why, Vec::new())),
        Choice::Nothing => {}
    }
    Vec::new()
}

/// Returns to the game if there is one, and otherwise home.
pub(super) fn back(app: &mut App) -> Effects {
    if app.game.is_none() {
        return choose(app, Choice::Home);
    }
    app.screen = Screen::Game;
    Vec::new()
}

/// Selects what the mouse points at, and says whether that is something on this screen.
pub(super) fn point(app: &mut App, target: Target) -> bool {
    match (&mut app.screen, &mut app.game, target) {
        (Screen::Home(menu) | Screen::List(menu), _, Target::Row(row)) if row < menu.items.len() => menu.selected = row,
        (Screen::NewGame(Form { selected, .. }) | Screen::Settings(Form { selected, .. }), _, Target::Row(row)) => {
            *selected = row;
        }
        (Screen::Game, Some(game), Target::Square(square)) if game.draft.is_none() => game.aim.point(square),
        _ => return false,
    }
    true
}

/// Adds the player's games to the home screen. The selection stays on the line that it was on.
pub(super) fn refresh_home(app: &mut App, games: &[Listed]) {
    if let Screen::Home(old) = &mut app.screen {
        let mut new = Menu::home(games);
        new.selected = (old.selected + new.items.len()).saturating_sub(old.items.len());
        *old = new;
    }
}

/// Remembers a new game's options, and creates its room. With no server, a game for two machines is hosted here.
fn start(app: &mut App, mut create: Create) -> Effects {
    let mut preferences = app.preferences.clone();
    preferences.last_game = Some(create.clone());
    if create.opponent == Some(Opponent::Local) {
        create.first = Some(First::Me);
    }
    let is_hosted = create.opponent == Some(Opponent::Human) && preferences.server.is_none();
    let host = is_hosted.then(|| (Ipv4Addr::UNSPECIFIED, ServerUrl::DEFAULT_PORT).into());
    let effects = [Effect::Store(preferences.into()), Effect::Enter(Entry::Create(create.into(), host))];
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

/// Moves through a form, or changes its selected row. A row that is typed asks for that instead.
fn vary<T: Clone + PartialEq>(mut rows: Vec<Row<T>>, form: &mut Form<T>, code: KeyCode) -> Option<Choice> {
    form.selected = step(form.selected, rows.len(), code);
    let row = rows.get_mut(form.selected)?;
    let next = turn(row.chosen(&form.draft), row.options.len(), code)?;
    form.draft = row.options.swap_remove(next).1;
    row.field.map(Choice::Type)
}

/// The line that a key moves to.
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

/// The value that a sideways key turns to.
fn turn(at: usize, count: usize, code: KeyCode) -> Option<usize> {
    match code {
        Left | Char('h') => (at + count - 1).checked_rem(count),
        Right | Char('l' | ' ') => (at + 1).checked_rem(count),
        _ => None,
    }
}
