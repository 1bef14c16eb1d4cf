//! The screen of a quick match that waits for a stranger.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::canvas::{Canvas, centred, take};
use crate::session::Room;
use crate::text::wording;

/// Says what is being searched for.
pub(super) fn draw(room: &Room, canvas: &mut Canvas<'_>, area: Rect) {
    let mut area = centred(area, area.width, 5);
    let clock = room.state.clock.map(|clocks| clocks.control.to_string());
    let terms = wording::terms(&room.description.title, clock, room.state.turns, room.state.rated);
    canvas.line(&mut area, Line::styled("Searching for an opponent…", canvas.theme.accent()).centered());
    take(&mut area, 1);
    canvas.line(&mut area, Line::from(terms).centered());
    take(&mut area, 1);
    canvas.line(&mut area, Line::from("The game starts as soon as somebody comes.").dim().centered());
}
