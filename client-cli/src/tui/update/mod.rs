//! How each message changes the state. Time is an argument, and whatever else must happen is returned as effects.

mod account;
mod challenge;
mod dialog;
mod game;
mod keys;
mod lobby;
mod menus;
mod moving;
mod my_games;
mod navigation;
mod pairing;
mod players;
mod prompt;
mod room;
mod study;
mod tournament;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tokio::time::Instant;

use self::keys::{edit, lowercased};
use super::message::{Effect, Message, PlayersMessage, Target};
use super::state::{App, Choice, Dialog, Screen};
use crate::client::Saved;
use crate::error::Error;
use crate::text::wording;

/// Applies a message.
pub(super) fn update(app: &mut App, message: Message, now: Instant) -> Vec<Effect> {
    app.now = now;
    if let Some(game) = &mut app.game {
        game.animation.advance(now);
    }
    match message {
        Message::Key(key) => return press(app, key),
        Message::Paste(text) if let Some(effects) = study::paste(app, &text) => return effects,
        Message::Paste(text) => paste(app, &text),
        Message::Hover(target) if app.dialog.is_none() => _ = menus::point(app, target),
        Message::Click(target) if app.dialog.is_none() || matches!(target, Target::Key(_)) => {
            return click(app, target);
        }
        Message::Hover(_) | Message::Click(_) => {}
        Message::Tick => {
            menus::refresh_home(app);
            return lobby::refresh_if_due(app);
        }
        Message::ScrollChat(top) => {
            if let Some(game) = &mut app.game {
                game.chat_top = top;
            }
        }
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
        Message::Answer(question, answer) => return study::on_answer(app, &question, answer),
        Message::MyGames(games) => my_games::change(app, |unfinished| unfinished.listed = games),
        Message::LiveGames(games) => return challenge::on_live_games(app, games),
        Message::RatingChanges(changes) => {
            if let Some(game) = &mut app.game {
                game.rating_changes = Some(changes);
            }
        }
        Message::Players(message) => return on_players_message(app, message),
        Message::Tournament(message) => return tournament::on_message(app, message),
        Message::LobbyChanged(lobby) => lobby::on_change(app, &lobby),
        Message::ListsLost => app.are_lists_lost = true,
        Message::Lobby(lobby) => lobby::show(app, &lobby),
        Message::LobbyFailed(error) => lobby::on_failure(app, &error),
        Message::Completed(completion) => prompt::complete(app, completion),
        Message::Saved(Saved::InFile(file)) => app.status_message = Some(format!("Saved to {}.", file.display())),
        Message::Saved(Saved::AsText { text, link }) => return navigation::offer_copies(app, text, link),
        Message::FileFailed(error) => app.dialog = Some(prompt::reopen(app, &error)),
        Message::SavedGames(opened, purpose) => return study::offer(app, opened, purpose),
        Message::Offering(offering) => menus::set_offering(app, offering),
        Message::Status(status_message) => app.status_message = Some(status_message),
        Message::EnterFailed(request, Error::ServerAway { room, authority, .. }) => {
            app.dialog = Some(Dialog::Wait(wording::awaiting_server(&authority)));
            return vec![Effect::EnterWhenBack(*request, room)];
        }
        Message::EnterFailed(request, error) => {
            // A search that could not be renewed has lost its room.
            let is_searching = matches!(app.screen, Screen::Searching);
            let effects = if is_searching { navigation::choose(app, Choice::Home) } else { Vec::new() };
            app.dialog = Some(dialog::for_failed_entry(app, *request, &error));
            return effects;
        }
        Message::Failed(error) => app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new())),
        Message::Disconnected(error) => {
            let effects = navigation::choose(app, Choice::Home);
            app.dialog = Some(Dialog::Ask(error.to_string(), Vec::new()));
            return effects;
        }
    }
    Vec::new()
}

/// Applies a message about the player's account, or about other players.
fn on_players_message(app: &mut App, message: PlayersMessage) -> Vec<Effect> {
    match message {
        PlayersMessage::Account(account) => return account::set(app, account),
        PlayersMessage::SignedIn(account, guest_games) => return account::on_signed_in(app, account, guest_games),
        PlayersMessage::FormFailed(error) => account::reopen_form(app, &error),
        PlayersMessage::Done(sentence) => return account::on_done(app, sentence),
        PlayersMessage::Me(me) => account::show_me(app, &me),
        PlayersMessage::History(games, rest) => my_games::add_page(app, games, rest),
        PlayersMessage::Ladder(page, ladder) => players::extend_ladder(app, &page, ladder),
        PlayersMessage::Profile(profile) => players::show_profile(app, *profile),
    }
    Vec::new()
}

/// Acts on what was clicked, as Enter would, unless this is the second half of a double click on a menu.
fn click(app: &mut App, target: Target) -> Vec<Effect> {
    let is_second_half = app.chosen_at.is_some_and(|at| app.now < at + App::DOUBLE_PRESS);
    match target {
        _ if is_second_half => return Vec::new(),
        Target::Key(code) => return press(app, code.into()),
        _ if matches!(app.screen, Screen::Study(_)) => return study::click(app, target),
        _ if !menus::point(app, target) => return Vec::new(),
        _ => {}
    }
    if matches!(
        app.screen,
        Screen::Home(_)
            | Screen::List(_)
            | Screen::GameList(_)
            | Screen::MyGames(_)
            | Screen::History(_)
            | Screen::Ladder(_)
            | Screen::Tournament(_)
    ) {
        app.chosen_at = Some(app.now);
    }
    let is_form = matches!(app.screen, Screen::NewGame(_) | Screen::Settings(_));
    press(app, if is_form { KeyCode::Right } else { KeyCode::Enter }.into())
}

/// Passes a key to the line that is being typed, or to the open dialog, or else to the screen. Outside a line, a letter
/// with Ctrl or Alt is ignored, unless it has both, as AltGr does.
fn press(app: &mut App, key: KeyEvent) -> Vec<Effect> {
    if let Some(game) = &mut app.game {
        game.alert = None;
    }
    if app.typed_line().is_some_and(|line| edit(line, key)) {
        app.status_message = None;
        study::on_edit(app);
        return Vec::new();
    }
    let held = [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|modifier| key.modifiers.contains(modifier));
    let code = match key.code {
        KeyCode::Char('h') if held == [true, false] => KeyCode::Backspace,
        KeyCode::Char('j' | 'm') if held == [true, false] => KeyCode::Enter,
        KeyCode::Char(_) if held[0] != held[1] => return Vec::new(),
        code => code,
    };
    app.status_message = None;
    match (app.dialog.take(), &app.screen) {
        (Some(Dialog::Input(prompt)), _) => prompt::press(app, prompt, code),
        (Some(Dialog::Account(form)), _) => account::press(app, form, code),
        (Some(dialog), _) => dialog::press(app, dialog, lowercased(code)),
        (None, _) if code == KeyCode::Char('!') => match app.missed_pairing().cloned() {
            Some(game) => pairing::go_to(app, &game),
            None => challenge::ask_about_first(app),
        },
        (None, Screen::Game) => game::press(app, lowercased(code)),
        (None, Screen::Study(_) | Screen::Setup(_) | Screen::GameList(_)) => study::press(app, lowercased(code)),
        (None, _) => menus::press(app, lowercased(code)),
    }
}

/// Adds pasted text to the line that is being typed. Elsewhere it is dropped, so that it cannot press keys.
fn paste(app: &mut App, text: &str) {
    // A password may start or end with a space.
    let text =
        if matches!(app.dialog, Some(Dialog::Account(_))) { text.trim_matches(['\r', '\n']) } else { text.trim() };
    if let Some(line) = app.typed_line() {
        let spaced = text.chars().map(|character| if character.is_whitespace() { ' ' } else { character });
        for character in spaced {
            edit(line, KeyCode::Char(character).into());
        }
        study::on_edit(app);
    }
}
