//! The keys of dialogs. A question is answered only by one of its own keys, never by Enter.

use std::str::FromStr;

use crossterm::event::KeyCode::{self, Char, Enter, Esc};

use super::menus::choose;
use super::{Effects, edit, folded};
use crate::save::typed_path;
use crate::tui::message::{Effect, Entry};
use crate::tui::state::{App, Choice, Dialog, Field, Item, Screen};
use crate::{Error, Resume};

/// Takes a key. The dialog is put back unless the key ends it.
pub(super) fn press(app: &mut App, mut dialog: Dialog, code: KeyCode) -> Effects {
    match (&mut dialog, folded(code)) {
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
                let again = app.locked_out.take().filter(|_| *field == Field::Key).map(Effect::Enter).map(Choice::Do);
                return [choice].into_iter().chain(again).flat_map(|choice| choose(app, choice)).collect();
            }
            Err(fault) => app.remark = Some(fault),
        },
        (Dialog::Input(_, line), _) => edit(line, code),
        _ => {}
    }
    app.dialog = Some(dialog);
    Vec::new()
}

/// The dialog for a line, which starts with the present value or a likely one.
pub(super) fn input(app: &App, field: Field) -> Dialog {
    let start = match field {
        Field::Save => app.game.as_ref().map(|game| format!("{}-{}.pgn", game.room.state.game, game.room.id)),
        Field::Name => app.preferences.name.as_ref().map(ToString::to_string),
        Field::Server => app.preferences.server.as_ref().map(ToString::to_string),
        Field::Room | Field::Load | Field::Key => None,
    };
    Dialog::Input(field, start.unwrap_or_default())
}

/// Says why a room could not be entered, and offers the way round if there is one.
pub(super) fn barred(app: &mut App, entry: Entry, error: &Error) -> Dialog {
    let offer = |question: String, label, entry| {
        let answers =
            [Item::keyed('y', label, Choice::Do(Effect::Enter(entry))), Item::keyed('n', "no", Choice::Nothing)];
        Dialog::Ask(question, answers.into())
    };
    match (entry, error) {
        (Entry::Join(address), Error::RoomFull { room, .. }) => {
            offer(format!("Both seats in room {room} are taken. Watch the game?"), "watch", Entry::Watch(address))
        }
        (Entry::Join(address), Error::NewAddress { room, old, new }) => offer(
            format!("Room {room} was played on {old}. Whoever gets your token can play your seat. Send it to {new}?"),
            "send it",
            Entry::Resume(Resume { room: Some(address), moved: true, ..Resume::default() }),
        ),
        (entry, Error::Locked(why)) => {
            (app.locked_out, app.remark) = (Some(entry), Some(why.message.clone()));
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
            return Ok(Choice::Do(Effect::Enter(Entry::Join(address.parse()?))));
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

/// A setting that an empty line clears.
fn optional<T: FromStr<Err: ToString>>(line: &str) -> Result<Option<T>, String> {
    (!line.is_empty()).then(|| line.parse().map_err(|fault: T::Err| fault.to_string())).transpose()
}
