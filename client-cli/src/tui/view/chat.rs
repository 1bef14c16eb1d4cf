//! The chat beside the board, which follows its latest line unless the player has scrolled back.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::canvas::{Canvas, ChatWindow, wrap};
use crate::text::Narrator;
use crate::tui::state::Game;

/// Draws the chat's heading, and as many of its rows as fit.
pub(super) fn draw(game: &Game, canvas: &mut Canvas<'_>, mut area: Rect) {
    if area.height < 2 {
        return;
    }
    let room = &game.room;
    let wrapped = room.visible_chat().flat_map(|line| {
        let style = if room.seats.contains(&line.seat) { Style::new().dim() } else { Style::new() };
        let rows = wrap(&format!("{}: {}", Narrator::of(room).label(line.seat), line.text), area.width);
        rows.into_iter().map(move |row| Line::styled(row, style))
    });
    let rows: Vec<_> = wrapped.collect();
    let last_top = rows.len().saturating_sub(usize::from(area.height - 1));
    let top = game.chat_top.map_or(last_top, |top| top.min(last_top));
    let muted = if room.is_muted { " (muted)" } else { "" };
    let earlier = if top > 0 { " · PgUp ↑" } else { "" };
    let later = if top < last_top { " · PgDn ↓" } else { "" };
    canvas.heading(&mut area, &format!("Chat{muted}{earlier}{later}"));
    canvas.targets.chat = Some(ChatWindow { area, top, last_top });
    for row in rows.into_iter().skip(top).take(area.height.into()) {
        canvas.line(&mut area, row);
    }
}
