//! What the room's news does to the screen.

use std::time::Duration;

use oddclusters_protocol::{Event, History, Status, Update};

use super::Effects;
use crate::invitation::Invitation;
use crate::session::Notice;
use crate::tui::message::Effect;
use crate::tui::state::{App, Choice, Dialog, Game, Room, Screen, Stage, is_about_board};
use crate::wording;

/// Shows a new room: its invitation while a seat is free, and otherwise its board.
pub(super) fn enter(app: &mut App, room: Room, invitation: Invitation) -> Effects {
    let is_inviting = room.state.status == Status::Waiting && !room.seats.is_empty();
    app.screen = if is_inviting { Screen::Invitation(invitation.clone()) } else { Screen::Game };
    (app.dialog, app.remark) = (None, None);
    let is_rematch = |old: &&Game| old.room.state.next_room == Some(room.id);
    let rings = app.preferences.bell && app.game.iter().filter(is_rematch).any(|old| is_called(&old.room, &room));
    let mut effects = catch_up(app.game.insert(Game::new(room, invitation)));
    effects.extend(rings.then_some(Effect::Ring));
    effects
}

/// Takes a notice, and the room as it stands after it.
pub(super) fn hear(app: &mut App, notice: Notice, room: Room) -> Effects {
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
                game.stage.play(&events, state, description, app.preferences.animations.then_some(app.now));
                app.remark = None;
            }
            let is_remark =
                |event: &&Event| matches!(event, Event::Joined { .. } | Event::Declined { .. } | Event::Resumed);
            let remark = events.iter().filter(is_remark).find_map(|event| wording::event(event, state, description));
            app.remark = remark.or(app.remark.take());
            effects.extend(events.contains(&Event::Ended).then_some(Effect::KeepRecord));
            effects.extend(game.list.request(state).map(Effect::FetchMoves));
        }
        Notice::Refused(refusal) => (app.remark, game.sent) = (Some(refusal.message), None),
        Notice::Back { .. } => {
            game.list.skip(&before.state, state);
            if state.step != before.state.step {
                game.stage = Stage::new(state);
            }
            app.remark = None;
            effects = catch_up(game);
        }
        Notice::Hint(square) => {
            game.aim.point(square);
            app.remark = Some(format!("{} Enter plays it.", wording::hint(square, description)));
        }
        Notice::Hosting => app.remark = Some("The other terminal has gone, so this one now hosts the game.".into()),
        _ => {}
    }
    effects.extend((app.preferences.bell && is_called(&before, &game.room)).then_some(Effect::Ring));
    let (status, is_inviting) =
        (game.room.state.status, matches!(&app.screen, Screen::Invitation(it) if !it.is_handoff));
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
pub(super) fn extend_list(app: &mut App, page: Option<History>) -> Effects {
    let Some(Game { list, room, .. }) = &mut app.game else { return Vec::new() };
    let next = list.receive(page, &room.state).then(|| list.request(&room.state));
    next.flatten().map(Effect::FetchMoves).into_iter().collect()
}

/// Tells of the latest move, if it is still the latest and has not been told.
pub(super) fn recall(app: &mut App, last: &Update) {
    if let Some(Game { stage, room, .. }) = &mut app.game
        && (last.state.moves, &last.state.board) == (room.state.moves, &room.state.board)
        && stage.scene().news[1].is_empty()
    {
        stage.play(&last.events, &room.state, &room.description, None);
    }
}

/// Asks for what happened while the client was not listening.
fn catch_up(game: &mut Game) -> Effects {
    let state = &game.room.state;
    let wanted = [
        game.list.request(state).map(Effect::FetchMoves),
        (state.moves > 0).then_some(Effect::Recall(state.moves)),
        state.result.map(|_| Effect::KeepRecord),
    ];
    wanted.into_iter().flatten().collect()
}

/// Whether the turn has just come to the player. A computer's instant reply calls nobody: they have not looked away.
fn is_called(before: &Room, now: &Room) -> bool {
    const INSTANT: Duration = Duration::from_secs(1);
    let [seat] = now.seats[..] else { return false };
    let has_waited = now.is_remote(seat.other()) || now.arrived - before.arrived > INSTANT;
    now.own_turn().is_some() && before.own_turn().is_none() && has_waited
}

/// Whether a dialog asks about something to do in the game.
fn is_about_playing(dialog: &Dialog) -> bool {
    matches!(dialog, Dialog::Ask(_, answers) if answers.iter().any(|it| matches!(it.choice, Choice::Do(Effect::Act(_)))))
}
