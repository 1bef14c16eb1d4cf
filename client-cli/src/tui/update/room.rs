//! How the room's notices change the screen.

use std::time::Duration;

use oddclusters_protocol::{Event, History, Status, Update};

use super::moving::settle_premove;
use crate::client::Invitation;
use crate::session::{Entrance, Notice, Room};
use crate::text::{Narrator, delivery, wording};
use crate::tui::message::Effect;
use crate::tui::state::{Animation, App, Choice, Dialog, Game, Screen, is_about_board};

/// Shows a new room: its invitation or its search while a seat is free, and otherwise its board. A rematch keeps the
/// line of chat that is being typed, and a game from the study board keeps the way back there.
pub(super) fn enter(app: &mut App, room: Room, invitation: Invitation) -> Vec<Effect> {
    if matches!(&app.screen, Screen::NewGame(form) if form.draft.is_from_position()) {
        app.behind_game.extend(app.trail.drain(..).filter(|screen| !matches!(screen, Screen::Game)));
    }
    app.screen = match room.state.status {
        _ if room.is_searching() => Screen::Searching,
        Status::Waiting if !room.seats.is_empty() && room.state.invitation.is_none() => {
            Screen::Invitation(invitation.clone())
        }
        _ => Screen::Game,
    };
    app.trail.clear();
    app.dialog = None;
    app.submitted = None;
    app.status_message = (room.entrance == Entrance::Handoff).then(|| wording::handed_over().to_owned());
    let mut game = Game::new(room, invitation, app.now);
    let mut effects = catch_up(&mut game);
    if let Some(old) = app.game.take().filter(|old| old.room.state.next_room == Some(game.room.id)) {
        game.draft = old.draft;
        if app.preferences.bell && has_turn_come(&old.room, &game.room) {
            effects.push(Effect::Ring);
        }
    }
    app.game = Some(game);
    effects
}

/// Applies a notice. `room` is the session's room as it stands after it. If its game ends while it is on the study board,
/// it is opened there again, now with its values.
pub(super) fn on_notice(app: &mut App, notice: Notice, room: Room) -> Vec<Effect> {
    let Some(game) = &mut app.game else { return Vec::new() };
    let before = std::mem::replace(&mut game.room, room);
    let is_called = notice.calls_player(&game.room) || has_turn_come(&before, &game.room);
    let has_new_status = before.state.status != game.room.state.status;
    if game.room.own_turn().is_some() {
        game.own_options.clone_from(&game.room.state.options);
    }
    if has_new_status {
        on_new_status(app);
    }
    let mut effects = show(app, notice, &before);
    effects.extend(settle_premove(app));
    if has_new_status && matches!(&app.screen, Screen::Study(study) if study.is_live) {
        effects.extend(super::navigation::back(app).into_iter().chain([Effect::Review]));
    }
    if is_called && app.preferences.bell {
        effects.push(Effect::Ring);
    }
    effects
}

/// Drops what belonged to the game's last status: its status line, a question about playing, and the invitation.
fn on_new_status(app: &mut App) {
    app.status_message = None;
    app.dialog.take_if(|dialog| is_about_playing(dialog));
    if matches!(&app.screen, Screen::Searching | Screen::Invitation(Invitation { is_handoff: false, .. })) {
        app.screen = Screen::Game;
    }
}

/// Shows what a notice has to tell. `before` is the room as it was.
fn show(app: &mut App, notice: Notice, before: &Room) -> Vec<Effect> {
    let Some(game) = &mut app.game else { return Vec::new() };
    let Room { state, description, .. } = &game.room;
    match notice {
        Notice::Update(events) => return show_update(app, &events, before),
        Notice::Refused(refusal) => app.status_message = Some(refusal.message),
        Notice::Undelivered(message, why) => {
            let told = delivery::undelivered(&message, &why, description);
            app.dialog = Some(Dialog::Ask(after_open_news(app.dialog.take(), told), Vec::new()));
        }
        Notice::RolledBack(rollback) => {
            app.dialog = Some(Dialog::Ask(delivery::rollback(rollback), Vec::new()));
            game.animation = Animation::new(state);
            game.list.restart(state);
            game.premove = None;
            return catch_up(game);
        }
        Notice::Lost(_) => app.status_message = None,
        Notice::Back { .. } => {
            game.list.skip(&before.state, state);
            if state.step != before.state.step {
                game.animation = Animation::new(state);
            }
            game.premove.take_if(|_| state.moves < before.state.moves);
            app.status_message = lapses(&game.room).next();
            return catch_up(game);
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
    Vec::new()
}

/// Shows an update's events: moves on the board, and the rest in the status line and the window's title.
fn show_update(app: &mut App, events: &[Event], before: &Room) -> Vec<Effect> {
    let Some(game) = &mut app.game else { return Vec::new() };
    let room = &game.room;
    let narrator = Narrator::of(room);
    game.list.follow(events, &room.state);
    // A later server may change the board by an event that this version does not know.
    let is_board_changed = (&room.state.board, room.state.score) != (&before.state.board, before.state.score);
    if events.iter().any(is_about_board) || is_board_changed {
        game.animation.play(events, narrator, app.preferences.animations.then_some(app.now));
        app.status_message = None;
    }
    for event in events {
        match event {
            Event::Joined { .. }
            | Event::Declined { .. }
            | Event::Withdrawn { .. }
            | Event::Named { .. }
            | Event::Adopted { .. } => {
                app.status_message = narrator.event(event);
            }
            Event::Redeemed { .. } if let Some(confirmation) = narrator.event(event) => {
                app.status_message = Some(confirmation);
                if matches!(app.screen, Screen::Invitation(Invitation { is_handoff: true, .. })) {
                    app.screen = Screen::Game;
                }
            }
            Event::Offered { .. } => app.status_message = None,
            Event::TakenBack { .. } => game.premove = None,
            _ => {}
        }
        if matches!(*event, Event::Joined { seat } | Event::Chat { seat, .. } if room.is_remote(seat)) {
            game.alert = narrator.event(event);
        }
    }
    app.status_message = lapses(room).next().or(app.status_message.take());
    let mut effects = if events.contains(&Event::Ended) { after_end(room) } else { Vec::new() };
    effects.extend(game.list.request(&room.state).map(Effect::FetchMoves));
    effects
}

/// The sentence for each offer that has just gone without an answer.
fn lapses(room: &Room) -> impl Iterator<Item = String> {
    room.lapsed.iter().map(|&offer| Narrator::of(room).lapse(offer))
}

/// The effects that a finished game calls for: fetching its record and any change of ratings, and after a win the
/// levels to offer next.
fn after_end(room: &Room) -> Vec<Effect> {
    let wanted = [
        room.state.result.map(|_| Effect::CacheRecord),
        room.has_rated_result().then_some(Effect::FetchRatingChanges),
        room.beaten_level().map(|_| Effect::FetchOffering),
    ];
    wanted.into_iter().flatten().collect()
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
        animation.play(&last.events, Narrator::of(room), None);
    }
}

/// The effects that fetch what the client missed: the move list, the latest move, and a finished game's record.
fn catch_up(game: &mut Game) -> Vec<Effect> {
    let state = &game.room.state;
    let wanted = [
        game.list.request(state).map(Effect::FetchMoves),
        (state.moves > 0).then_some(Effect::FetchLastMove(state.moves)),
    ];
    wanted.into_iter().flatten().chain(after_end(&game.room)).collect()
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
fn has_turn_come(before: &Room, now: &Room) -> bool {
    const INSTANT: Duration = Duration::from_secs(1);
    let [seat] = now.seats[..] else { return false };
    let has_waited = now.is_remote(seat.other()) || now.arrived - before.arrived > INSTANT;
    now.own_turn().is_some() && before.own_turn().is_none() && has_waited
}

/// Whether a dialog asks about something to do in the game.
fn is_about_playing(dialog: &Dialog) -> bool {
    match dialog {
        Dialog::Ask(_, answers) => answers.iter().any(|answer| matches!(answer.choice, Choice::Do(Effect::Act(_)))),
        Dialog::Leave(_) => true,
        _ => false,
    }
}
