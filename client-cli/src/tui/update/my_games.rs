//! The keys of the player's unfinished games and of their history, which are two tabs of one screen.

use crossterm::event::KeyCode::{self, Char, Enter, Left, Right, Tab};
use oddclusters_protocol::Opponent;

use super::menus::{refresh_home, step};
use super::navigation::open;
use crate::client::{GameResult, HistoryFilter, HistoryPages, MyGame};
use crate::storage::Place;
use crate::tui::message::{Effect, PlayersEffect};
use crate::tui::state::{App, Choice, Field, HistoryScreen, Screen, UnfinishedGames};

/// Changes the list of unfinished games. The selection stays on its game, wherever that moves to.
pub(super) fn change(app: &mut App, change: impl FnOnce(&mut UnfinishedGames)) {
    let Screen::MyGames(selected) = &mut app.screen else {
        change(&mut app.unfinished);
        return refresh_home(app);
    };
    let room = app.unfinished.all().get(*selected).map(|game| game.room);
    change(&mut app.unfinished);
    let games = app.unfinished.all();
    let same_place = (*selected).min(games.len().saturating_sub(1));
    *selected = games.iter().position(|game| Some(game.room) == room).unwrap_or(same_place);
}

/// Shows one of the two tabs. The other is not kept to go back to.
pub(super) fn show_tab(app: &mut App, tab: Screen) {
    if matches!(app.screen, Screen::MyGames(_) | Screen::History(_)) {
        app.screen = tab;
    } else {
        open(app, tab);
    }
}

/// Shows the history under a filter, and asks for its first page.
pub(super) fn show_history(app: &mut App, filter: HistoryFilter) -> Vec<Effect> {
    show_tab(app, Screen::History(HistoryScreen::new(filter.clone()).into()));
    vec![Effect::Players(PlayersEffect::FetchHistory(HistoryPages::new(filter).into()))]
}

/// Adds a page to the history and turns to it, unless the filter has changed since it was asked for.
pub(super) fn add_page(app: &mut App, games: Vec<MyGame>, rest: Box<HistoryPages>) {
    let Screen::History(history) = &mut app.screen else { return };
    if rest.filter != history.filter || rest.pages_read != history.pages.len() + 1 {
        return;
    }
    history.rest = rest.has_more().then_some(rest);
    if history.pages.is_empty() || !games.is_empty() {
        history.page = history.pages.len();
        history.selected = 0;
        history.pages.push(games);
    }
}

/// Takes a key in the list of unfinished games.
pub(super) fn press(app: &mut App, code: KeyCode) -> Option<Choice> {
    let Screen::MyGames(selected) = &mut app.screen else { return None };
    if code == Tab {
        return Some(Choice::History(Box::default()));
    }
    let games = app.unfinished.all();
    *selected = step(*selected, games.len(), code);
    let game = *games.get(*selected)?;
    match code {
        Enter | Char(' ') => Some(Choice::open(game)),
        Char('p') => opponents_profile(app, game),
        _ => None,
    }
}

/// Takes a key in the history.
pub(super) fn press_in_history(app: &mut App, code: KeyCode) -> Option<Choice> {
    let Screen::History(history) = &mut app.screen else { return None };
    let mut filter = history.filter.clone();
    match code {
        Tab => return Some(Choice::MyGames),
        Enter | Char(' ') => {
            let game = history.games().get(history.selected)?.clone();
            return Some(Choice::wait_for(PlayersEffect::Replay(game.into())));
        }
        Char('p') => {
            let game = history.games().get(history.selected)?.clone();
            return opponents_profile(app, &game);
        }
        Left | Char('h') => {
            history.page = history.page.checked_sub(1)?;
            history.selected = 0;
        }
        Right | Char('l') if history.page + 1 < history.pages.len() => {
            history.page += 1;
            history.selected = 0;
        }
        Right | Char('l') => {
            return history.rest.clone().map(|rest| Choice::players(PlayersEffect::FetchHistory(rest)));
        }
        Char('n') => return Some(Choice::Type(Field::Opponent)),
        Char('g') => filter.game = after(filter.game, app.games.iter().map(|game| game.game.clone())),
        Char('r') => filter.result = after(filter.result, [GameResult::Won, GameResult::Drawn, GameResult::Lost]),
        Char('o') => filter.against = after(filter.against, [Opponent::Human, Opponent::Computer]),
        Char('t') if app.account.is_some() => filter.rated = after(filter.rated, [true, false]),
        _ => history.selected = step(history.selected, history.games().len(), code),
    }
    (filter != history.filter).then(|| Choice::History(filter.into()))
}

/// The choice that shows the profile of a game's opponent, if that is a player of the user's server.
fn opponents_profile(app: &App, game: &MyGame) -> Option<Choice> {
    let is_here = matches!((&game.place, app.server()), (Place::Remote(one), Some(other)) if one.is_same(other));
    Some(match game.opponent()?.player.clone().filter(|_| is_here) {
        Some(name) => Choice::wait_for(PlayersEffect::FetchProfile(name)),
        None => Choice::Explain("Only a player who is signed in to your server has a profile.".into()),
    })
}

/// A filter's next value: from none to the first, and from the last back to none.
fn after<T: PartialEq>(present: Option<T>, values: impl IntoIterator<Item = T>) -> Option<T> {
    let mut values = values.into_iter();
    match present {
        None => values.next(),
        Some(present) => values.skip_while(|value| *value != present).nth(1),
    }
}
