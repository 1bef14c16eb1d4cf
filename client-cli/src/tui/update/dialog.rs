//! The keys of dialogs. A question is answered only by one of its own keys, never by Enter.

use std::str::FromStr;

use crossterm::event::KeyCode::{self, Char, Enter, Esc};

use super::keys::{edit, lowercased};
use super::navigation::{choose, input};
use crate::client::{Resume, RoomRequest};
use crate::error::Error;
use crate::text::typed_path;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Dialog, Field, Item, Screen};

/// Handles a key in a dialog, which the caller has taken out of `app`. It is put back unless the key closes it.
pub(super) fn press(app: &mut App, mut dialog: Dialog, code: KeyCode) -> Vec<Effect> {
    match (&mut dialog, lowercased(code)) {
        (Dialog::Wait(_), Esc) => return choose(app, Choice::Home),
        (Dialog::Wait(_), Char('q')) => return vec![Effect::Quit],
        (_, Esc) => return Vec::new(),
        (Dialog::Keys, Char('?')) => return choose(app, Choice::Guide),
        (Dialog::Keys, _) => return Vec::new(),
        (Dialog::Ask(_, answers), _) if answers.is_empty() => return Vec::new(),
        (Dialog::Ask(_, answers), Char(key)) => {
            if let Some(answer) = answers.iter().find(|answer| answer.key == Some(key)) {
                return choose(app, answer.choice.clone());
            }
        }
        (Dialog::Input(field, line), Enter) => match submit(app, *field, line.trim()) {
            Ok(choice) => {
                let retry = app.awaiting_key.take().filter(|_| *field == Field::Key);
                let mut effects = choose(app, choice);
                if let Some(request) = retry {
                    effects.extend(choose(app, Choice::Do(Effect::Enter(request))));
                }
                return effects;
            }
            Err(fault) => app.status_message = Some(fault),
        },
        (Dialog::Input(_, line), _) => edit(line, code),
        _ => {}
    }
    app.dialog = Some(dialog);
    Vec::new()
}

/// The dialog that says why a room could not be entered. Where it can, it offers to watch, to trust a new address or to
/// type a key.
pub(super) fn for_failed_entry(app: &mut App, request: RoomRequest, error: &Error) -> Dialog {
    let offer = |question: String, label, request| {
        let answers =
            [Item::keyed('y', label, Choice::Do(Effect::Enter(request))), Item::keyed('n', "no", Choice::Nothing)];
        Dialog::Ask(question, answers.into())
    };
    match (request, error) {
        (RoomRequest::Join(address), Error::RoomFull { room, .. }) => {
            offer(format!("Both seats in room {room} are taken. Watch the game?"), "watch", RoomRequest::Watch(address))
        }
        (RoomRequest::Join(address), Error::NewAddress { room, old, new }) => offer(
            format!("Room {room} was played on {old}. Whoever gets your token can play your seat. Send it to {new}?"),
            "send it",
            RoomRequest::Resume(Resume { room: Some(address), moved: true, ..Resume::default() }),
        ),
        (request, Error::KeyRequired(why)) => {
            app.awaiting_key = Some(request);
            app.status_message = Some(why.message.clone());
            input(app, Field::Key)
        }
        _ => Dialog::Ask(error.to_string(), Vec::new()),
    }
}

/// What a typed line leads to, or what is wrong with it.
fn submit(app: &mut App, field: Field, line: &str) -> Result<Choice, String> {
    let mut preferences = app.preferences.clone();
    match field {
        Field::Room | Field::Load | Field::Save if line.is_empty() => return Ok(Choice::Nothing),
        Field::Room => {
            let address = line.rsplit_once("join ").map_or(line, |(_, address)| address);
            return Ok(Choice::Do(Effect::Enter(RoomRequest::Join(address.parse()?))));
        }
        Field::Load => return Ok(Choice::Do(Effect::Load(typed_path(line)))),
        Field::Save => return Ok(Choice::Do(Effect::Save(typed_path(line)))),
        Field::Name => preferences.name = optional(line)?,
        Field::Server => {
            preferences.server = optional(line)?;
            preferences.key.take_if(|_| preferences.server != app.preferences.server);
        }
        Field::Key => preferences.key = optional(line)?,
    }
    if let Screen::Settings(form) = &mut app.screen {
        form.draft = preferences.clone();
    }
    Ok(Choice::Do(Effect::Store(preferences.into())))
}

/// Parses a setting's typed value. An empty line clears the setting.
fn optional<T: FromStr<Err: ToString>>(line: &str) -> Result<Option<T>, String> {
    if line.is_empty() {
        return Ok(None);
    }
    line.parse().map(Some).map_err(|fault: T::Err| fault.to_string())
}
