//! The lobby's list, which refreshes itself while it is on the screen.

use std::time::Duration;

use oddclusters_protocol::Lobby;

use crate::error::Error;
use crate::tui::message::Effect;
use crate::tui::state::{App, Dialog, Item, Menu, MenuKind, Screen};

/// Shows a fetched lobby. If the list is on the screen already, the selection stays on its room.
pub(super) fn show(app: &mut App, lobby: &Lobby) {
    let mut new = Menu::lobby(lobby, app.preferences.server.as_ref());
    if let Screen::List(old @ Menu { kind: MenuKind::Lobby, .. }) = &app.screen {
        let room = old.items.get(old.selected).and_then(Item::room);
        let same_place = old.selected.min(new.items.len().saturating_sub(1));
        new.selected = new.items.iter().position(|item| item.room() == room).unwrap_or(same_place);
        app.status_message = None;
    } else {
        app.dialog = None;
    }
    app.screen = Screen::List(new);
    plan_refresh(app);
}

/// Says that the lobby could not be fetched. A list that is on the screen stays, and is asked for again.
pub(super) fn on_failure(app: &mut App, error: &Error) {
    if is_shown(app) {
        app.status_message = Some("The server does not answer, so this list may be out of date.".into());
        plan_refresh(app);
    } else {
        app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
    }
}

/// Asks for the lobby again, if it is on the screen and that is due.
pub(super) fn refresh_if_due(app: &mut App) -> Vec<Effect> {
    let (now, is_shown) = (app.now, is_shown(app));
    app.lobby_refresh_at.take_if(|at| is_shown && *at <= now).map(|_| Effect::ListLobby).into_iter().collect()
}

/// Whether the screen is the lobby.
fn is_shown(app: &App) -> bool {
    matches!(app.screen, Screen::List(Menu { kind: MenuKind::Lobby, .. }))
}

/// Sets the time of the next request. It counts from an answer, so that requests never pile up.
fn plan_refresh(app: &mut App) {
    app.lobby_refresh_at = Some(app.now + Duration::from_secs(3));
}
