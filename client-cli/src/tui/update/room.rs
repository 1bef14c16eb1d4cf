//! How the room's notices change the screen.

use std::time::Duration;

use oddclusters_protocol::{Event, History, Status, Update};

use crate::client::Invitation;
use crate::session::{Notice, Room};
use crate::text::{delivery, wording};
use crate::tui::message::Effect;
use crate::tui::state::{Animation, App, Choice, Dialog, Game, Screen, is_about_board};

/// Shows a new room: its invitation while a seat is free, and otherwise its board.
pub(super) fn enter(app: &mut App, room: Room, invitation: Invitation) -> Vec<Effect> {
    let is_inviting = room.state.status == Status::Waiting && !room.seats.is_empty();
    app.screen = if is_inviting { Screen::Invitation(invitation.clone()) } else { Screen::Game };
    app.dialog = None;
    app.status_message = None;
    let is_rematch = |old: &&Game| old.room.state.next_room == Some(room.id);
    let rings = app.preferences.bell && app.game.iter().filter(is_rematch).any(|old| should_ring(&old.room, &room));
    let mut effects = catch_up(app.game.insert(Game::new(room, invitation)));
    if rings {
        effects.push(Effect::Ring);
    }
    effects
}

/// Applies a notice. `room` is the session's room as it stands after it.
pub(super) fn on_notice(app: &mut App, notice: Notice, room: Room) -> Vec<Effect> {
    let Some(game) = &mut app.game else { return Vec::new() };
    let before = std::mem::replace(&mut game.room, room);
    let Room { state, description, .. } = &game.room;
    let mut effects = Vec::new();
    match notice {
        Notice::Update(events) => {
            game.list.follow(&events, state);
            // A later server may change the board by an event that this version does not know.
            if events.iter().any(is_about_board)
                || (&state.board, state.score) != (&before.state.board, before.state.score)
            {
                game.animation.play(&events, state, description, app.preferences.animations.then_some(app.now));
                app.status_message = None;
            }
            let is_for_status_line =
                |event: &&Event| matches!(event, Event::Joined { .. } | Event::Declined { .. } | Event::Resumed);
            let status_message =
                events.iter().filter(is_for_status_line).find_map(|event| wording::event(event, state, description));
            app.status_message = status_message.or(app.status_message.take());
            if events.contains(&Event::Ended) {
                effects.push(Effect::CacheRecord);
            }
            effects.extend(game.list.request(state).map(Effect::FetchMoves));
        }
        Notice::Refused(refusal) => app.status_message = Some(refusal.message),
        Notice::Undelivered(message, why) => {
            let told = delivery::undelivered(&message, &why, description);
            app.dialog = Some(Dialog::Ask(after_open_news(app.dialog.take(), told), Vec::new()));
        }
        Notice::RolledBack(rollback) => {
            app.dialog = Some(Dialog::Ask(delivery::rollback(rollback), Vec::new()));
            game.animation = Animation::new(state);
            game.list.restart(state);
            effects = catch_up(game);
        }
        Notice::Back { .. } => {
            game.list.skip(&before.state, state);
            if state.step != before.state.step {
                game.animation = Animation::new(state);
            }
            app.status_message = None;
            effects = catch_up(game);
        }
        Notice::Hint(square) => {
            game.picker.point(square);
            app.status_message = Some(format!("{} Enter plays it.", wording::hint(square, description)));
        }
        Notice::Hosting => {
            app.status_message = Some("The other terminal has gone, so this one now hosts the game.".into());
        }
        _ => {}
    }
    if app.preferences.bell && should_ring(&before, &game.room) {
        effects.push(Effect::Ring);
    }
    let status = game.room.state.status;
    let is_inviting = matches!(&app.screen, Screen::Invitation(it) if !it.is_handoff);
    if before.state.status != status {
        // A question about the game lapses with the game, and an invitation with the free seat.
        app.dialog.take_if(|dialog| is_about_playing(dialog));
        if is_inviting {
            app.screen = Screen::Game;
        }
    }
    effects
}

/// Adds a page to the move list, and asks for the next.
pub(super) fn extend_list(app: &mut App, page: Option<History>) -> Vec<Effect> {
    let Some(Game { list, room, .. }) = &mut app.game else { return Vec::new() };
    if !list.receive(page, &room.state) {
        return Vec::new();
    }
    list.request(&room.state).map(Effect::FetchMoves).into_iter().collect()
}

/// Captions the latest move, which was made before the client connected, unless the game has moved on.
pub(super) fn show_last_move(app: &mut App, last: &Update) {
    if let Some(Game { animation, room, .. }) = &mut app.game
        && (last.state.moves, &last.state.board) == (room.state.moves, &room.state.board)
        && animation.scene().captions[1].is_empty()
    {
        animation.play(&last.events, &room.state, &room.description, None);
    }
}

/// The effects that fetch what the client missed: the move list, the latest move, and a finished game's record.
fn catch_up(game: &mut Game) -> Vec<Effect> {
    let state = &game.room.state;
    let wanted = [
        game.list.request(state).map(Effect::FetchMoves),
        (state.moves > 0).then_some(Effect::FetchLastMove(state.moves)),
        state.result.map(|_| Effect::CacheRecord),
    ];
    wanted.into_iter().flatten().collect()
}

/// The text of a dialog that tells `news`, after the text of an open one that only told something too.
fn after_open_news(open: Option<Dialog>, news: String) -> String {
    match open {
        Some(Dialog::Ask(earlier, answers)) if answers.is_empty() => format!("{earlier} {news}"),
        _ => news,
    }
}

/// Whether the turn has just come to the player. A computer's instant reply does not count, since the player is still
/// looking.
fn should_ring(before: &Room, now: &Room) -> bool {
    const INSTANT: Duration = Duration::from_secs(1);
    let [seat] = now.seats[..] else { return false };
    let has_waited = now.is_remote(seat.other()) || now.arrived - before.arrived > INSTANT;
    now.own_turn().is_some() && before.own_turn().is_none() && has_waited
}

/// Whether a dialog asks about something to do in the game.
fn is_about_playing(dialog: &Dialog) -> bool {
    matches!(dialog, Dialog::Ask(_, answers) if answers.iter().any(|it| matches!(it.choice, Choice::Do(Effect::Act(_)))))
}
