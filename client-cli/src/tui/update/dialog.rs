//! The keys of dialogs. A question is answered only by one of its own keys, never by Enter.

use crossterm::event::KeyCode::{self, Char, Esc};

use super::navigation::{ask_to_resign, choose, input};
use super::prompt;
use crate::client::{Resume, RoomRequest};
use crate::error::Error;
use crate::net::ServerUrl;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Dialog, Field, Item};

/// Handles a key in a dialog, which the caller has taken out of `app`. It is put back unless the key closes it.
pub(super) fn press(app: &mut App, dialog: Dialog, code: KeyCode) -> Vec<Effect> {
    match (&dialog, code) {
        (Dialog::Wait(_), Esc) => return choose(app, Choice::Home),
        (Dialog::Wait(_), Char('q')) => return vec![Effect::Quit],
        (_, Esc) | (Dialog::Leave(_), Char('n')) => return Vec::new(),
        (Dialog::Leave(exit), Char('y')) => return choose(app, exit.clone()),
        (Dialog::Leave(_), Char('r')) => return ask_to_resign(app),
        (Dialog::Keys, Char('?')) => return choose(app, Choice::Guide),
        (Dialog::Keys, _) => return Vec::new(),
        (Dialog::Ask(_, answers), _) if answers.is_empty() => return Vec::new(),
        (Dialog::Ask(_, answers), Char(key)) => {
            if let Some(answer) = answers.iter().find(|answer| answer.key == Some(key)) {
                return choose(app, answer.choice.clone());
            }
        }
        _ => {}
    }
    app.dialog = Some(dialog);
    Vec::new()
}

/// The dialog that says why a room could not be entered. Where it can, it offers to watch, to trust a new address, to
/// type a key or to sign in.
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
            app.refused_entry = Some(request);
            app.status_message = Some(why.message.clone());
            input(app, Field::Key)
        }
        (request, Error::SignInRequired { why, server }) if let Ok(server) = server.parse::<ServerUrl>() => {
            app.refused_entry = Some(request);
            Dialog::signing_in(why.clone(), &server)
        }
        (RoomRequest::Join(_), _) if app.submitted.as_ref().is_some_and(|it| it.field == Field::Room) => {
            prompt::reopen(app, error)
        }
        _ => Dialog::Ask(error.to_string(), Vec::new()),
    }
}
