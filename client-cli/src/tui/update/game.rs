//! The keys of the game screen. No command uses a key that names a square or moves the cursor.

use crossterm::event::KeyCode::{self, Backspace, Char, Down, Enter, Esc, Left, Right, Up};
use oddclusters_protocol::{Proposal, Refusal};

use super::menus::start;
use super::moving::choose_square;
use super::navigation::{ask, ask_to_resign, choose, confirm, leave, quit};
use crate::client::Role;
use crate::session::Action;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Dialog, Field, Game, Screen, StudyChoice};

/// Handles a key on the game screen. An animation never holds one up.
pub(super) fn press(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let has_standings = app.rooms_tournament().is_some();
    let Some(game) = &mut app.game else { return Vec::new() };
    let description = &game.room.description;
    let can_pick = game.room.state.result.is_none();
    let done = match code {
        _ if game.draft.is_some() => close_chat(game, code),
        Up | Down | Left | Right => {
            game.picker.follow_arrow(code, description);
            Ok(None)
        }
        Char(key) if can_pick && game.picker.press(key, description) => Ok(None),
        Esc | Backspace if game.picker.typed.is_empty() && game.premove.is_some() => {
            game.premove = None;
            Ok(None)
        }
        Backspace => {
            game.picker.erase(description);
            Ok(None)
        }
        Esc if !game.picker.typed.is_empty() => {
            game.picker.point(game.picker.cursor);
            Ok(None)
        }
        Enter if !can_pick && has_standings && app.now >= game.last_press.0 + App::DOUBLE_PRESS => {
            return command(app, Esc);
        }
        Enter | Char(' ') if !can_pick => Ok(None),
        Enter | Char(' ') => choose_square(game, app.now),
        code => return command(app, code),
    };
    match done {
        Ok(Some(action)) => return vec![Effect::Act(action)],
        Ok(None) => {}
        Err(status_message) => app.status_message = Some(status_message),
    }
    Vec::new()
}

/// Sends the line of chat on Enter, and drops it on Escape. An invalid line stays, to be corrected.
fn close_chat(game: &mut Game, code: KeyCode) -> Result<Option<Action>, String> {
    let Some(draft) = game.draft.as_ref().map(|draft| draft.value().trim()) else { return Ok(None) };
    let said = match code {
        Enter if !draft.is_empty() => Some(draft.parse().map_err(|why: Refusal| why.message)?),
        Enter | Esc => None,
        _ => return Ok(None),
    };
    game.draft = None;
    game.chat_top = None;
    Ok(said.map(Action::Say))
}

/// Handles a key that is a command, such as resign or save.
fn command(app: &mut App, code: KeyCode) -> Vec<Effect> {
    let way_out = app.rooms_tournament().map_or(Choice::Home, |id| Choice::Tournament(id, Role::Follower));
    let Some(game) = &mut app.game else { return Vec::new() };
    let state = &game.room.state;
    let offer = game.room.offer_to_answer();
    let act = |action| Choice::Do(Effect::Act(action));
    let is_seated = !game.room.seats.is_empty();
    let is_over = state.result.is_some();
    let choice = match code {
        Char('q') => return quit(app),
        Esc if !app.behind_game.is_empty() => return leave(app, Choice::Study(StudyChoice::ReturnFromGame)),
        Esc => return leave(app, way_out),
        Char('?') => return ask(app, Dialog::Keys),
        Char('s') => Choice::Type(Field::Save),
        Char('v') => Choice::Do(Effect::Review),
        Char('m') => Choice::Do(Effect::Mute(!game.room.is_muted)),
        Char('i') => {
            app.screen = Screen::Invitation(game.invitation.clone());
            Choice::Nothing
        }
        Char('r') if !is_seated && state.next_room.is_some() => Choice::Do(Effect::WatchRematch),
        _ if !is_seated => Choice::Nothing,
        Char('t') if !game.room.allows_chat => {
            app.status_message = Some("Chat is switched off on this server.".into());
            Choice::Nothing
        }
        Char('t') => {
            game.draft = Some(Default::default());
            Choice::Nothing
        }
        Char('p') => act(Action::Handoff),
        Char('y') if offer.is_some() => act(Action::Accept),
        Char('n') if offer.is_some() => act(Action::Decline),
        Char('n') if let Some(next) = game.next_level.clone() => return start(app, &next),
        Char('z') => act(Action::Withdraw),
        Char('@') => match game.room.unnamed_seats().into_iter().min() {
            Some(seat) => Choice::Type(Field::SeatName(seat)),
            None => Choice::Nothing,
        },
        Char('r') if is_over => act(Action::Offer(Proposal::Rematch)),
        Char('r') => return ask_to_resign(app),
        Char('x') if state.abortable => return confirm(app, "Call the game off? Nobody wins.", "abort", Action::Abort),
        Char('o') => {
            return confirm(
                app,
                "Offer to end the game now, and count the pieces?",
                "offer",
                Action::Offer(Proposal::End),
            );
        }
        Char('u') => act(Action::Offer(Proposal::Takeback)),
        KeyCode::Tab => act(Action::Hint),
        Char('w') if state.clock.is_some_and(|clocks| clocks.paused) => act(Action::StartClocks),
        Char('w') => act(Action::Claim),
        _ => Choice::Nothing,
    };
    choose(app, choice)
}
