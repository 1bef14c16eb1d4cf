//! The window's title, which says what needs the player while they look at another window.

use oddclusters_protocol::Event;

use crate::session::Wait;
use crate::text::Narrator;
use crate::tui::state::{App, Game};

/// The title: any news since the last key, what the player is needed for, and the game.
pub(crate) fn title(app: &App) -> String {
    const MAX_CHARS: usize = 60;
    let challenge = app.unfinished.challenges().next().map(|it| format!("Challenge from {}", it.opponent_label()));
    let challenge =
        app.missed_pairing().map(|it| format!("Your game with {} has begun", it.opponent_label())).or(challenge);
    let Some(game) = &app.game else {
        return challenge.map_or_else(|| "Odd Clusters".to_owned(), |challenge| format!("{challenge} - Odd Clusters"));
    };
    let is_low = game.room.own_turn().is_some_and(|seat| game.room.is_low_on_time(seat, app.now));
    let news = game.alert.as_ref().map(|news| news.chars().take(MAX_CHARS).collect());
    let parts = [
        is_low.then(|| "Low on time".to_owned()),
        news,
        challenge,
        need(game),
        Some(game.room.description.title.clone()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" - ")
}

/// What the player is needed for, or else how the room stands if that is worth a glance.
fn need(game: &Game) -> Option<String> {
    let room = &game.room;
    if let Some(offer) = room.offer_to_answer() {
        return Narrator::of(room).event(&Event::Offered { seat: offer.seat, what: offer.what });
    }
    let need = match room.state.result {
        Some(_) => "Game over",
        _ if room.lost_at.is_some() => "Reconnecting",
        _ if room.attendance.claim == Wait::Over => "You may claim the win",
        _ if room.attendance.start_clocks == Wait::Over => "You may start the clocks",
        _ if room.own_turn().is_some() => "Your turn",
        _ if room.is_searching() => "Searching",
        _ => return None,
    };
    Some(need.to_owned())
}
