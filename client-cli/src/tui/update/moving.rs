//! What choosing a square does: a move on the player's turn, and a premove during the opponent's.

use oddclusters_protocol::{Grid, Square, Status};
use tokio::time::Instant;

use crate::session::Action;
use crate::tui::message::Effect;
use crate::tui::state::{App, Fate, Game, Premove};

/// Chooses the square under the cursor, even while earlier moves are still being shown. Returns the move to send now,
/// if there is one. The error says why the square cannot be chosen.
pub(super) fn choose_square(game: &mut Game, now: Instant) -> Result<Option<Action>, String> {
    let is_typed = !game.picker.typed.is_empty();
    let Some(square) = game.picker.confirm(&game.room.description)? else { return Ok(None) };
    let (pressed_at, pressed) = std::mem::replace(&mut game.last_press, (now, square));
    let is_second_half = !is_typed && pressed == square && now < pressed_at + App::DOUBLE_PRESS;
    let room = &game.room;
    match (room.own_turn(), room.pending_move()) {
        (_, pending) if is_second_half || pending == Some(square) => Ok(None),
        _ if room.seats.is_empty() => Err("You are watching. Only the players can move.".into()),
        _ if room.state.status == Status::Waiting => Err("The game starts when an opponent joins.".into()),
        (Some(_), None) => {
            game.animation.hurry(now);
            Ok(Some(Action::Place(square)))
        }
        _ if room.state.clock.is_some() && room.seats.len() == 1 => set_premove(game, square).map(|()| None),
        (Some(_), Some(_)) => Err("Your move is chosen already, and is on its way.".into()),
        (None, _) => Err("It is not your turn.".into()),
    }
}

/// Sends or drops the premove, if its time has come.
pub(super) fn settle_premove(app: &mut App) -> Option<Effect> {
    let game = app.game.as_mut()?;
    let premove = game.premove?;
    match premove.fate(&game.room) {
        Fate::Waits => return None,
        Fate::Plays => {
            game.premove = None;
            game.last_press = (app.now, premove.square);
            return Some(Effect::Act(Action::Place(premove.square)));
        }
        Fate::Cancelled(why) => {
            let name = game.room.description.name(premove.square).unwrap_or_default();
            app.status_message = Some(format!("Your premove {name} is cancelled: {why}."));
        }
        Fate::Void => {}
    }
    game.premove = None;
    None
}

/// Chooses a square in advance, in place of any earlier one.
fn set_premove(game: &mut Game, square: Square) -> Result<(), String> {
    let state = &game.room.state;
    if state.board.owner(square).is_some_and(|owner| game.room.seats.contains(&owner)) {
        return Err("Your own piece is there. Choose another square.".into());
    }
    let clears = game.own_options.get(square) == Some(Grid::CLEARS);
    game.premove = Some(Premove { square, clears, step: state.step });
    Ok(())
}
