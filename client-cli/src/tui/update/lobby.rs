//! The lobby's list, which keeps up while it is on the screen: by subscription, or on an older server by asking.

use std::time::Duration;

use oddclusters_protocol::Lobby;

use super::menus;
use crate::error::Error;
use crate::tui::message::Effect;
use crate::tui::state::{App, Dialog, Menu, MenuKind, Screen};

/// Shows a fetched lobby. If the list is on the screen already, the selection stays on its room.
pub(super) fn show(app: &mut App, lobby: &Lobby) {
    let new = Menu::lobby(lobby, app.server(), app.has_players(), &app.games);
    if let Screen::List(old @ Menu { kind: MenuKind::Lobby, .. }) = &mut app.screen {
        menus::replace(old, new);
    } else {
        app.dialog = None;
        app.screen = Screen::List(new);
    }
    app.are_lists_lost = false;
    plan_refresh(app);
}

/// Shows a lobby that its subscription has sent, unless the player has left that screen.
pub(super) fn on_change(app: &mut App, lobby: &Lobby) {
    if is_shown(app) {
        show(app, lobby);
    }
}

/// Says that the lobby could not be fetched. A list that is on the screen stays, and is asked for again.
pub(super) fn on_failure(app: &mut App, error: &Error) {
    if is_shown(app) {
        app.are_lists_lost = true;
        plan_refresh(app);
    } else {
        app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
    }
}

/// Asks for the lobby again, if it is on the screen and that is due.
pub(super) fn refresh_if_due(app: &mut App) -> Vec<Effect> {
    let now = app.now;
    let is_polled = is_shown(app) && !app.offering.has_subscriptions();
    app.lobby_refresh_at.take_if(|at| is_polled && *at <= now).map(|_| Effect::ListLobby).into_iter().collect()
}

/// Whether the screen is the lobby.
fn is_shown(app: &App) -> bool {
    matches!(app.screen, Screen::List(Menu { kind: MenuKind::Lobby, .. }))
}

/// Sets the time of the next request. It counts from an answer, so that requests never pile up.
fn plan_refresh(app: &mut App) {
    app.lobby_refresh_at = Some(app.now + Duration::from_secs(3));
}
