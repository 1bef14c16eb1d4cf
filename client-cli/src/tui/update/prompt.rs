//! Dialogs in which a line is typed: what their answers lead to, and completing a file's name.

use std::str::FromStr;

use crossterm::event::KeyCode::{self, Enter, Esc, Tab};
use oddclusters_protocol::{Name, Seat};

use super::navigation::{choose, input};
use crate::client::{Completion, HistoryFilter, Opening, RoomRequest};
use crate::error::Error;
use crate::net::Destination;
use crate::session::Action;
use crate::storage::Source;
use crate::text::typed_path;
use crate::tui::message::{Effect, PlayersEffect, TournamentEffect};
use crate::tui::state::{App, Choice, Dialog, Field, Prompt, Screen};

/// Handles a key that does not edit the line, in a prompt that the caller has taken out of `app`. It is put back unless
/// the key closes it.
pub(super) fn press(app: &mut App, prompt: Prompt, code: KeyCode) -> Vec<Effect> {
    let mut effects = Vec::new();
    match code {
        Esc => return effects,
        Tab if prompt.field.is_path() => effects.push(Effect::Complete(prompt.line.value().to_owned())),
        Enter => match submit(app, prompt.field, prompt.line.value().trim()) {
            Ok(effects) => {
                app.submitted = Some(prompt);
                return effects;
            }
            Err(fault) => app.status_message = Some(fault),
        },
        _ => {}
    }
    app.dialog = Some(Dialog::Input(prompt));
    effects
}

/// Completes the open prompt's path, unless more has been typed since that was asked for.
pub(super) fn complete(app: &mut App, Completion { typed, completed, names }: Completion) {
    if let Some(Dialog::Input(prompt)) = &mut app.dialog
        && prompt.line.value() == typed
    {
        app.status_message = names.is_empty().then(|| "No file's name starts like that.".to_owned());
        prompt.line = completed.into();
        prompt.names = if names.len() > 1 { names } else { Vec::new() };
    }
}

/// The prompt whose answer has failed, with its text to mend and the error under it.
pub(super) fn reopen(app: &mut App, error: &Error) -> Dialog {
    let Some(prompt) = app.submitted.take() else { return Dialog::Ask(error.to_string(), Vec::new()) };
    app.status_message = Some(error.to_string());
    Dialog::Input(Prompt { names: Vec::new(), ..prompt })
}

/// Acts on a typed line, or says what is wrong with it.
fn submit(app: &mut App, field: Field, line: &str) -> Result<Vec<Effect>, String> {
    let mut preferences = app.preferences.clone();
    let mut retry = None;
    match field {
        Field::Room
        | Field::GameFile(_)
        | Field::GameText(_)
        | Field::Save
        | Field::Export
        | Field::Invited
        | Field::Profile
        | Field::Blocked
            if line.is_empty() =>
        {
            return Ok(Vec::new());
        }
        Field::GameFile(purpose) => {
            let source = Source { file: typed_path(line), ..Source::default() };
            return Ok(choose(app, Choice::Do(purpose.effect(Opening::File(source)))));
        }
        Field::GameText(purpose) => {
            return Ok(choose(app, Choice::Do(purpose.effect(Opening::Text { text: line.into(), game: None }))));
        }
        Field::Export => return Ok(choose(app, Choice::wait_for(PlayersEffect::Export(typed_path(line))))),
        Field::Profile => return Ok(choose(app, Choice::wait_for(PlayersEffect::FetchProfile(line.into())))),
        Field::Blocked => return Ok(vec![Effect::Players(PlayersEffect::SetBlocked(line.into(), true))]),
        Field::Invited => {
            if let Screen::NewGame(form) = &mut app.screen {
                form.draft.set_invited(line.into());
            }
            return Ok(Vec::new());
        }
        Field::Opponent => {
            let Screen::History(history) = &app.screen else { return Ok(Vec::new()) };
            let filter = HistoryFilter { opponent: optional(line)?, ..history.filter.clone() };
            return Ok(choose(app, Choice::History(filter.into())));
        }
        Field::Room => {
            let address = line.rsplit_once("join ").map_or(line, |(_, address)| address);
            let choice = match address.parse()? {
                Destination::Room(address) => Choice::Do(Effect::Enter(RoomRequest::Join(address))),
                Destination::Tournament(address) => Choice::Await(Effect::Tournament(TournamentEffect::Find(address))),
            };
            return Ok(choose(app, choice));
        }
        Field::Save => return Ok(vec![Effect::Save(typed_path(line))]),
        Field::SeatName(seat) => return Ok(name_seat(app, seat, optional(line)?)),
        Field::Name => preferences.name = optional(line)?,
        Field::Server => {
            preferences.server = optional(line)?;
            preferences.key.take_if(|_| preferences.server != app.preferences.server);
        }
        Field::Key => {
            preferences.key = optional(line)?;
            retry = app.refused_entry.take().map(Effect::Enter);
        }
    }
    if let Screen::Settings(form) = &mut app.screen {
        form.draft = preferences.clone();
    }
    let effects = [Effect::Store(preferences.into())].into_iter().chain(retry);
    Ok(effects.flat_map(|effect| choose(app, Choice::Do(effect))).collect())
}

/// Gives a seat a name, if one was typed. A lone player's is kept for later games. At one keyboard, the second player
/// is asked after the first.
fn name_seat(app: &mut App, seat: Seat, name: Option<Name>) -> Vec<Effect> {
    let Some(room) = app.game.as_ref().map(|game| &game.room) else { return Vec::new() };
    let is_alone = room.seats.len() == 1;
    if seat == Seat::First && room.unnamed_seats().contains(&Seat::Second) {
        app.dialog = Some(input(app, Field::SeatName(Seat::Second)));
    }
    let Some(name) = name else { return Vec::new() };
    let mut effects = vec![Effect::Act(Action::SetName(seat, name.clone()))];
    if is_alone {
        let mut preferences = app.preferences.clone();
        preferences.name = Some(name);
        effects.extend(choose(app, Choice::Do(Effect::Store(preferences.into()))));
    }
    effects
}

/// Parses a setting's typed value. An empty line clears the setting.
fn optional<T: FromStr<Err: ToString>>(line: &str) -> Result<Option<T>, String> {
    if line.is_empty() {
        return Ok(None);
    }
    line.parse().map(Some).map_err(|fault: T::Err| fault.to_string())
}
