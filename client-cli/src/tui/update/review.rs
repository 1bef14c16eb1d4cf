//! Opening saved games, and the keys of the review.

use std::rc::Rc;

use crossterm::event::KeyCode::{
    self, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};

use oddclusters_protocol::{Create, First, Level, Opponent, PlayerKind, Seat, Verdict};

use super::Effects;
use super::game::quit;
use super::menus::{back, choose};
use crate::tui::message::{Effect, Entry};
use crate::tui::state::{App, Choice, Menu, Review, Screen};
use crate::{SavedGame, analysis};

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
        return choose(app, Choice::Do(Effect::Enter(Entry::Create(continuing(&*game), None))));
    }
    let list =
        if let Screen::List(list) = std::mem::replace(&mut app.screen, Screen::Game) { Some(list) } else { None };
    let mut review = Review::new(Rc::clone(&game), if app.game.is_some() { u32::MAX } else { 0 }, list);
    let is_live = app.game.as_ref().is_some_and(|game| game.room.state.result.is_none());
    review.verdicts = (!is_live).then(Vec::new);
    app.screen = Screen::Review(review.into());
    vec![Effect::Analyse((!is_live).then_some(game))]
}

/// Adds a verdict to the review. If the player has left that, the work is stopped.
pub(super) fn judge(app: &mut App, verdict: Verdict) -> Effects {
    let Screen::Review(review) = &mut app.screen else { return vec![Effect::Analyse(None)] };
    review.verdicts.iter_mut().for_each(|verdicts| verdicts.push(verdict));
    Vec::new()
}

/// The options that continue a saved game as it was.
fn continuing(game: &dyn SavedGame) -> Box<Create> {
    let mut create = Box::<Create>::default();
    create.record = Some(game.record());
    create
}

/// The options that give the player the side to move in the position shown, against the game's computer or a fair one.
fn playing_on(review: &Review) -> Box<Create> {
    let (mut create, state) = (continuing(&*review.game), &review.shown.state);
    let has_computer = state.players.iter().flatten().any(|player| player.kind == PlayerKind::Computer);
    (create.at, create.opponent) = (Some(state.moves), Some(Opponent::Computer));
    create.first = Some(if state.to_move == Some(Seat::Second) { First::Opponent } else { First::Me });
    create.level = (!has_computer).then_some(Level::Medium);
    create
}

/// The move before the next of both players' costliest, or before the first again.
fn next_costly(review: &Review) -> Option<u32> {
    let costliest = Seat::BOTH.map(|seat| analysis::costliest(review.verdicts.as_deref().unwrap_or_default(), seat));
    let befores = || costliest.iter().flatten().map(|verdict| verdict.number - 1);
    befores().filter(|&before| before > review.shown.state.moves).min().or_else(|| befores().min())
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
            let entry = Entry::Create(playing_on(review), None);
            return choose(app, Choice::Do(Effect::Enter(entry)));
        }
        Char('n') => next_costly(review).unwrap_or(at),
        KeyCode::Tab => {
            review.shows_analysis ^= review.verdicts.is_some();
            at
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
