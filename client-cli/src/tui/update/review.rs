//! Opening saved games, and the keys of the review.

use std::rc::Rc;

use crossterm::event::KeyCode::{
    self, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

use super::Effects;
use super::game::quit;
use super::menus::{back, choose};
use crate::SavedGame;
use crate::tui::message::{Effect, Entry};
use crate::tui::state::{App, Choice, Menu, Review, Screen};

/// Opens a file's only game, or lists its games.
pub(super) fn offer(app: &mut App, games: Menu) -> Effects {
    if let [only] = &games.items[..] {
        return choose(app, only.choice.clone());
    }
    app.screen = Screen::List(games);
    Vec::new()
}

/// Continues an unfinished game if asked to, and otherwise reviews it: a room's from its end, a file's from its start.
pub(super) fn open(app: &mut App, game: Rc<dyn SavedGame>, continues: bool) -> Effects {
    if continues && game.update_at(u32::MAX).state.result.is_none() {
        return choose(app, Choice::Do(Effect::Enter(Entry::Continue(game.record(), u32::MAX))));
    }
    let list =
        if let Screen::List(list) = std::mem::replace(&mut app.screen, Screen::Game) { Some(list) } else { None };
    app.screen = Screen::Review(Review::new(game, if app.game.is_some() { u32::MAX } else { 0 }, list).into());
    Vec::new()
}

/// Steps through the game, plays on from the position shown, or leaves.
pub(super) fn press(app: &mut App, code: KeyCode) -> Effects {
    const PAGE: u32 = 10;
    let Screen::Review(review) = &mut app.screen else { return Vec::new() };
    let at = review.shown.state.moves;
    let next = match code {
        Left | Up | Backspace | Char('h' | 'k') => at.saturating_sub(1),
        Right | Down | Enter | Char('l' | 'j' | ' ') => at + 1,
        PageUp => at.saturating_sub(PAGE),
        PageDown => at + PAGE,
        Home | Char('0') => 0,
        End | Char('$') => u32::MAX,
        Char('p') if app.game.as_ref().is_none_or(|game| game.room.state.result.is_some()) => {
            let entry = Entry::Continue(review.game.record(), at);
            return choose(app, Choice::Do(Effect::Enter(entry)));
        }
        Char('q') => return quit(app),
        Esc => {
            let Some(list) = review.list.take() else { return back(app) };
            app.screen = Screen::List(list);
            return Vec::new();
        }
        _ => at,
    };
    review.shown = review.game.update_at(next);
    Vec::new()
}
