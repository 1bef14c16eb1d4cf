//! How each message changes the state. Time is an argument, and whatever else must happen is returned as effects.

mod dialog;
mod game;
mod keys;
mod menus;
mod navigation;
mod review;
mod room;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tokio::time::Instant;

use self::keys::{edit, lowercased};
use super::message::{Effect, Message};
use super::state::{App, Choice, Dialog, Menu, Screen};
use crate::error::Error;
use crate::text::wording;

/// Applies a message.
pub(super) fn update(app: &mut App, message: Message, now: Instant) -> Vec<Effect> {
    app.now = now;
    if let Some(game) = &mut app.game {
        game.animation.advance(now);
    }
    if matches!(message, Message::Entered(..) | Message::Lobby(_) | Message::SavedGames(..)) {
        app.dialog.take_if(|dialog| matches!(dialog, Dialog::Wait(_)));
    }
    match message {
        Message::Key(key) => return press(app, key),
        Message::Paste(text) => paste(app, &text),
        Message::Hover(target) if app.dialog.is_none() => _ = menus::point(app, target),
        Message::Click(target) if app.dialog.is_none() && menus::point(app, target) => {
            let is_form = matches!(app.screen, Screen::NewGame(_) | Screen::Settings(_));
            return press(app, if is_form { KeyCode::Right } else { KeyCode::Enter }.into());
        }
        Message::Hover(_) | Message::Click(_) | Message::Tick => {}
        Message::Entered(room, invitation) => return room::enter(app, *room, invitation),
        Message::Notice(notice, room) => return room::on_notice(app, notice, *room),
        Message::Handoff(invitation) => app.screen = Screen::Invitation(invitation),
        Message::Changed(room) => {
            if let Some(game) = &mut app.game {
                game.room = *room;
            }
        }
        Message::Moves(page) => return room::extend_list(app, page),
        Message::LastMove(last) => room::show_last_move(app, &last),
        Message::Verdict(verdict) => return review::add_verdict(app, verdict),
        Message::MyGames(games) => menus::refresh_home(app, &games),
        Message::Lobby(lobby) => app.screen = Screen::List(Menu::lobby(&lobby, app.preferences.server.as_ref())),
        Message::SavedGames(games, purpose) => return review::offer(app, Menu::saved(games, purpose)),
        Message::Presets(presets) => app.presets = presets,
        Message::Status(status_message) => app.status_message = Some(status_message),
        Message::EnterFailed(request, Error::ServerAway { room, authority, .. }) => {
            app.dialog = Some(Dialog::Wait(wording::awaiting_server(&authority)));
            return vec![Effect::EnterWhenBack(*request, room)];
        }
        Message::EnterFailed(request, error) => app.dialog = Some(dialog::for_failed_entry(app, *request, &error)),
        Message::Failed(error) => app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new())),
        Message::Disconnected(error) => {
            let effects = navigation::choose(app, Choice::Home);
            app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
            return effects;
        }
    }
    Vec::new()
}

/// Passes a key to the open dialog, or else to the screen. A letter with Ctrl or Alt is ignored, unless it has both, as
/// AltGr does.
fn press(app: &mut App, key: KeyEvent) -> Vec<Effect> {
    let held = [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|modifier| key.modifiers.contains(modifier));
    let code = match key.code {
        KeyCode::Char('h') if held == [true, false] => KeyCode::Backspace,
        KeyCode::Char('j' | 'm') if held == [true, false] => KeyCode::Enter,
        KeyCode::Char(_) if held[0] != held[1] => return Vec::new(),
        code => code,
    };
    app.status_message = None;
    if let Some(dialog) = app.dialog.take() {
        return dialog::press(app, dialog, code);
    }
    match app.screen {
        Screen::Game => game::press(app, code),
        Screen::Review(_) => review::press(app, lowercased(code)),
        _ => menus::press(app, lowercased(code)),
    }
}

/// Adds pasted text to the line that is being typed. Elsewhere it is dropped, so that it cannot press keys.
fn paste(app: &mut App, text: &str) {
    let line = match (&mut app.dialog, &mut app.game) {
        (Some(Dialog::Input(_, line)), _) => Some(line),
        (None, Some(game)) => game.draft.as_mut(),
        _ => None,
    };
    if let Some(line) = line {
        let spaced = text.trim().chars().map(|character| if character.is_whitespace() { ' ' } else { character });
        for character in spaced {
            edit(line, KeyCode::Char(character));
        }
    }
}
