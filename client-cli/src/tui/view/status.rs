//! The game screen's lines above the keys: what is pending, what needs an answer, and whose turn it is.

use oddclusters_protocol::{Event, Grid, Status};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, typing};
use crate::session::{Room, Wait};
use crate::text::{Narrator, delivery, squares, wording};
use crate::tui::state::Game;

/// The lines that matter more than the turn: the pending actions or else a question, and then the chat being typed.
pub(super) fn prompts(game: &Game, canvas: &Canvas<'_>, width: u16) -> Vec<Line<'static>> {
    let say = Span::styled("Say: ", canvas.theme.accent());
    let draft = game.draft.as_ref().map(|draft| [say].into_iter().chain(typing(draft, width - 5)).collect());
    pending(&game.room).or_else(|| question(game, canvas, width)).into_iter().chain(draft).collect()
}

/// Whose turn it is and what the cursor is on, with the most useful piece of advice.
pub(super) fn turn(game: &Game, canvas: &Canvas<'_>) -> Line<'static> {
    let room = &game.room;
    let description = &room.description;
    let lead = match (room.own_turn(), game.premove) {
        (Some(mover), _) if room.seats.len() > 1 => format!("{}, your move: ", Narrator::of(room).label(mover)),
        (Some(_), _) => "Your move: ".to_owned(),
        _ if game.premove.is_some() || !game.picker.typed.is_empty() && takes_premove(room) => "Premove: ".to_owned(),
        _ => {
            let waiting = waiting(room);
            let gap = if waiting.is_empty() { "" } else { "  " };
            return vec![waiting.dim(), gap.into(), advice(game, canvas)].into();
        }
    };
    let square = game.premove.map_or(game.picker.cursor, |premove| premove.square);
    let picked = match game.picker.typed.as_str() {
        "" => vec![description.name(square).unwrap_or_default().bold()],
        typed => typing(&typed.into(), 12),
    };
    let lead = Span::styled(lead, canvas.theme.accent());
    [lead].into_iter().chain(picked).chain(["  ".into(), advice(game, canvas)]).collect()
}

/// The line that lists the actions which the server has not answered.
fn pending(room: &Room) -> Option<Line<'static>> {
    let standing = if room.lost_at.is_some() { "Pending until the connection is back" } else { "Sending" };
    Some(format!("{standing}: {}…", delivery::pending(room)?).italic().into())
}

/// The line that asks the player to answer an offer, or to act without an absent opponent.
fn question(game: &Game, canvas: &Canvas<'_>, width: u16) -> Option<Line<'static>> {
    let room = &game.room;
    let absent = || "Your opponent has not returned.".to_owned();
    let (question, keys) = match room.offer_to_answer() {
        Some(offer) => {
            let offered = Event::Offered { seat: offer.seat, what: offer.what };
            (Narrator::of(room).event(&offered)?, &[("y", "accept"), ("n", "decline")][..])
        }
        None if room.lost_at.is_some() => return None,
        None if room.attendance.claim == Wait::Over => (absent(), &[("w", "claim the win")][..]),
        None if room.attendance.start_clocks == Wait::Over => (absent(), &[("w", "start the clocks")][..]),
        None => return None,
    };
    // While a line of chat is typed, every letter goes into that.
    let mut line = canvas.keys(if game.draft.is_some() { &[("Esc", "to answer")] } else { keys }, width);
    line.spans.extend(["  ".into(), Span::styled(format!(" {question} "), canvas.theme.warning().reversed())]);
    Some(line)
}

/// What is being waited for, when it is not the player's turn.
fn waiting(room: &Room) -> String {
    match (room.state.status, room.state.to_move, room.state.next_room) {
        (Status::Waiting, ..) if let Some(invited) = &room.state.invitation => {
            wording::awaiting_answer(&invited.player)
        }
        (Status::Waiting, ..) => "Waiting for an opponent to join.".to_owned(),
        (.., Some(next)) if room.seats.is_empty() => format!("The rematch is in room {next}. Press r to watch it."),
        (.., Some(next)) => format!("The rematch is in room {next}."),
        (_, Some(seat), _) => format!("Waiting for {}.", Narrator::of(room).label(seat).object()),
        _ => String::new(),
    }
}

/// The one thing that the player most needs to know besides whose turn it is.
fn advice(game: &Game, canvas: &Canvas<'_>) -> Span<'static> {
    let room = &game.room;
    let Room { state, description, .. } = room;
    let is_to_move = room.own_turn().is_some();
    let is_open_ended = is_to_move && state.turns.is_none();
    let warning = |words| Span::styled(words, canvas.theme.warning());
    match (game.premove, room.own_offer(), description.agree_after) {
        _ if is_to_move && state.options.get(game.picker.cursor) == Some(Grid::CLEARS) => {
            warning("This would clear your own cluster.")
        }
        (Some(premove), ..) if premove.clears => warning("It may clear your own cluster. Esc cancels."),
        (Some(_), ..) => "It is played when your turn comes. Esc cancels.".dim(),
        (_, Some(offer), _) => {
            let withdraw = if room.has_delivery { " z withdraws it." } else { "" };
            format!("Your {} is open.{withdraw}", wording::offer(offer.what)).dim()
        }
        _ if let Some(level) = game.next_level.as_ref().and_then(|next| next.options().level) => {
            Span::styled(format!("Press n to play the next level, {level}."), canvas.theme.accent())
        }
        _ if room.wants_name() => "You have no name here. Press @ to give one.".dim(),
        (.., Some(late)) if is_open_ended && (state.moves < 2 || state.moves >= late) => {
            "Press o to end: with no limit, that is usual.".dim()
        }
        _ if is_to_move && state.moves < 2 => {
            format!("Use the arrows or the mouse, or type a square: {}.", squares::example(description)).dim()
        }
        _ if takes_premove(room) && state.moves < 4 => "You may choose your next move now.".dim(),
        _ => Span::default(),
    }
}

/// Whether a square that is chosen now would be a premove.
fn takes_premove(room: &Room) -> bool {
    room.state.clock.is_some() && room.state.to_move.is_some() && room.seats.len() == 1 && room.own_turn().is_none()
}
