//! Opening saved games, and the keys of the review.

use crossterm::event::KeyCode::{
    self, Backspace, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Up,
};
use oddclusters_protocol::{Create, First, Level, Opponent, PlayerKind, Seat, Verdict};

use super::navigation::{back, choose, continuing, quit};
use crate::client::RoomRequest;
use crate::text::analysis;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Menu, Review, Screen};

/// Opens a file's only game, or lists its games.
pub(super) fn offer(app: &mut App, games: Menu) -> Vec<Effect> {
    if let [only] = &games.items[..] {
        return choose(app, only.choice.clone());
    }
    app.screen = Screen::List(games);
    Vec::new()
}

/// Gives the review its verdicts, unless the player has left it.
pub(super) fn set_verdicts(app: &mut App, verdicts: Vec<Verdict>) {
    if let Screen::Review(review) = &mut app.screen
        && let Some(awaited) = &mut review.verdicts
    {
        *awaited = verdicts;
    }
}

/// The options for playing on from the position shown, as the side to move. The opponent is the saved game's computer,
/// or else a medium one.
fn playing_on(review: &Review) -> Box<Create> {
    let mut create = continuing(&*review.game);
    let state = &review.shown.state;
    let has_computer = state.players.iter().flatten().any(|player| player.kind == PlayerKind::Computer);
    create.at = Some(state.moves);
    create.opponent = Some(Opponent::Computer);
    create.first = Some(if state.to_move == Some(Seat::Second) { First::Opponent } else { First::Me });
    create.level = (!has_computer).then_some(Level::Medium);
    create
}

/// The position just before the next of the costliest moves. After the last, it wraps round to the first.
fn next_costly(review: &Review) -> Option<u32> {
    let costliest = Seat::BOTH.map(|seat| analysis::worst(review.verdicts.as_deref().unwrap_or_default(), seat));
    let befores = || costliest.iter().flatten().map(|verdict| verdict.number - 1);
    befores().filter(|&before| before > review.shown.state.moves).min().or_else(|| befores().min())
}

/// Steps through the game, plays on from the position shown, or leaves.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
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
            let request = RoomRequest::Create(playing_on(review), None);
            return choose(app, Choice::Do(Effect::Enter(request)));
        }
        Char('n') => next_costly(review).unwrap_or(at),
        KeyCode::Tab => {
            review.shows_analysis ^= review.verdicts.is_some();
            at
        }
        Char('q') => return quit(app),
        Esc => return [Effect::Analyse(None)].into_iter().chain(back(app)).collect(),
        _ => at,
    };
    review.shown = review.game.update_at(next);
    Vec::new()
}
