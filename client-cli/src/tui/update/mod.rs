//! How each message changes the state. Time is an argument, and whatever else must happen is returned as effects.

mod dialog;
mod game;
mod menus;
mod review;
mod room;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tokio::time::Instant;

use super::message::{Effect, Message};
use super::state::{App, Choice, Dialog, Menu, Screen};

/// The effects of one message, in order.
type Effects = Vec<Effect>;

/// Applies a message.
pub(super) fn update(app: &mut App, message: Message, now: Instant) -> Effects {
    app.now = now;
    app.game.iter_mut().for_each(|game| game.stage.advance(now));
    if matches!(message, Message::Entered(..) | Message::Lobby(_) | Message::Read(..)) {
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
        Message::Notice(notice, room) => return room::hear(app, notice, *room),
        Message::Handoff(invitation) => app.screen = Screen::Invitation(invitation),
        Message::Muted(room) => app.game.iter_mut().for_each(|game| game.room = (*room).clone()),
        Message::Moves(page) => return room::extend_list(app, page),
        Message::Recalled(last) => room::recall(app, &last),
        Message::Verdict(verdict) => return review::judge(app, verdict),
        Message::Listed(games) => menus::refresh_home(app, &games),
        Message::Lobby(lobby) => app.screen = Screen::List(Menu::lobby(&lobby, app.preferences.server.as_ref())),
        Message::Read(games, continues) => return review::offer(app, Menu::saved(games, continues)),
        Message::Said(remark) => app.remark = Some(remark),
        Message::Barred(entry, error) => app.dialog = Some(dialog::barred(app, *entry, &error)),
        Message::Failed(error) => app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new())),
        Message::Expelled(error) => {
            let effects = menus::choose(app, Choice::Home);
            app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
            return effects;
        }
    }
    Vec::new()
}

/// Gives a key to whatever is on top. One with Ctrl or Alt is no letter, unless it has both, as AltGr does.
fn press(app: &mut App, key: KeyEvent) -> Effects {
    let held = [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|modifier| key.modifiers.contains(modifier));
    let code = match key.code {
        KeyCode::Char('h') if held == [true, false] => KeyCode::Backspace,
        KeyCode::Char('j' | 'm') if held == [true, false] => KeyCode::Enter,
        KeyCode::Char(_) if held[0] != held[1] => return Vec::new(),
        code => code,
    };
    app.remark = None;
    if let Some(dialog) = app.dialog.take() {
        return dialog::press(app, dialog, code);
    }
    match app.screen {
        Screen::Game => game::press(app, code),
        Screen::Review(_) => review::press(app, folded(code)),
        _ => menus::press(app, folded(code)),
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
        spaced.for_each(|character| edit(line, KeyCode::Char(character)));
    }
}

/// Applies a key to a line of bounded length.
fn edit(line: &mut String, code: KeyCode) {
    const MAX_BYTES: usize = 4096;
    match code {
        KeyCode::Char(character) if !character.is_control() && line.len() < MAX_BYTES => line.push(character),
        KeyCode::Backspace => _ = line.pop(),
        _ => {}
    }
}

/// A key as a command, for which letter case does not count.
fn folded(code: KeyCode) -> KeyCode {
    if let KeyCode::Char(letter) = code { KeyCode::Char(letter.to_ascii_lowercase()) } else { code }
}
