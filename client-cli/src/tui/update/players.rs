//! The keys of a ladder and of a profile.

use crossterm::event::KeyCode::{self, Char, Enter};
use oddclusters_protocol::{Ladder, Profile};

use super::menus::{cycle, step};
use super::navigation::open;
use crate::client::{HistoryFilter, NewGame};
use crate::tui::message::{Effect, LadderPage, PlayersEffect};
use crate::tui::state::{App, Choice, Dialog, Field, Form, LadderScreen, ProfileScreen, Screen};

/// Shows the ladder of the game with this index, and asks for its first page.
pub(super) fn show_ladder(app: &mut App, game: usize) -> Vec<Effect> {
    let Some(description) = app.games.get(game) else { return Vec::new() };
    let page = LadderPage { game: description.game.clone(), after: None };
    let ladder = LadderScreen { game, entries: Vec::new(), awaited: Some(page.clone()), next: None, selected: 0 };
    match &mut app.screen {
        Screen::Ladder(shown) => *shown = ladder,
        _ => open(app, Screen::Ladder(ladder)),
    }
    vec![Effect::Players(PlayersEffect::FetchLadder(page))]
}

/// Adds a page to the ladder, if it is the one that is awaited.
pub(super) fn extend_ladder(app: &mut App, page: &LadderPage, fetched: Ladder) {
    if let Screen::Ladder(ladder) = &mut app.screen
        && ladder.awaited.take_if(|awaited| awaited == page).is_some()
    {
        ladder.entries.extend(fetched.players);
        ladder.next = fetched.next.map(|next| LadderPage { game: page.game.clone(), after: Some(next) });
    }
}

/// Takes a key on a ladder. Nearing the end of what has been fetched asks for more.
pub(super) fn press_on_ladder(app: &mut App, code: KeyCode) -> Option<Choice> {
    const LOOKAHEAD: usize = 20;
    let Screen::Ladder(ladder) = &mut app.screen else { return None };
    ladder.selected = step(ladder.selected, ladder.entries.len(), code);
    match code {
        Enter => Some(Choice::wait_for(PlayersEffect::FetchProfile(ladder.entries.get(ladder.selected)?.name.clone()))),
        Char('f') => Some(Choice::Type(Field::Profile)),
        _ if let Some(game) = cycle(ladder.game, app.games.len(), code) => Some(Choice::Ladder(game)),
        _ => {
            let next = ladder.next.take_if(|_| ladder.selected + LOOKAHEAD >= ladder.entries.len())?;
            ladder.awaited = Some(next.clone());
            Some(Choice::players(PlayersEffect::FetchLadder(next)))
        }
    }
}

/// Shows a profile that was waited for, or refreshes the one on the screen. A new one opens at the ladder's game, or
/// else at the game that the player has played most.
pub(super) fn show_profile(app: &mut App, profile: Profile) {
    if app.dialog.take_if(|dialog| matches!(dialog, Dialog::Wait(_))).is_none() {
        if let Screen::Profile(shown) = &mut app.screen {
            shown.profile = profile;
        }
        return;
    }
    let played = |index: &usize| profile.ratings.get(&app.games[*index].game).map(|rating| rating.games);
    let game = match &app.screen {
        Screen::Ladder(ladder) => ladder.game,
        _ => (0..app.games.len()).rev().max_by_key(played).unwrap_or(0),
    };
    open(app, Screen::Profile(ProfileScreen { profile, game }.into()));
}

/// Takes a key on a profile. Challenging and blocking are for a player who is signed in, on another's profile.
pub(super) fn press_on_profile(app: &mut App, code: KeyCode) -> Option<Choice> {
    let Screen::Profile(shown) = &mut app.screen else { return None };
    let name = shown.profile.name.clone();
    let is_another = app.account.as_ref().is_some_and(|account| account.player != name);
    match code {
        Char('c') if is_another => {
            let mut draft = NewGame::from_last_choice(&app.games, &app.preferences, true);
            draft.set_game(app.games.get(shown.game)?);
            draft.set_invited(name);
            open(app, Screen::NewGame(Form { draft, selected: 0 }));
            Some(Choice::Do(Effect::FetchOffering))
        }
        Char('b') if is_another => Some(Choice::players(PlayersEffect::SetBlocked(name, !shown.profile.blocked))),
        Char('g') if is_another => {
            Some(Choice::History(HistoryFilter { opponent: Some(name), ..Default::default() }.into()))
        }
        _ => {
            let forward = step(shown.game, app.games.len(), code);
            shown.game = cycle(shown.game, app.games.len(), code).unwrap_or(forward);
            None
        }
    }
}
