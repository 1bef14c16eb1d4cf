//! The review screen: one position of a saved game, and a graph of the counts.

use oddclusters_protocol::Seat;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Span;
use ratatui::widgets::{Sparkline, Widget};

use super::board::Board;
use super::canvas::{Canvas, take};
use super::game::Arrangement;
use super::panel;
use super::theme::Palette;
use crate::tui::state::{Review, Scene};

/// Draws the screen.
pub(super) fn draw(review: &Review, canvas: &mut Canvas<'_>, area: Rect) {
    let Review { description: game, shown, moves, .. } = review;
    let (arrangement, palette) = (Arrangement::new(game, area), Palette::new(canvas.theme, game));
    let scene = Scene::default().after(&shown.events, &shown.state, game);
    let board = Board { game, scene: &scene, palette, geometry: arrangement.board, options: None, cursor: None };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);

    let (mut panel, at) = (arrangement.panel, shown.state.moves as usize);
    for seat in Seat::BOTH {
        panel::player(&shown.state, seat, shown.state.score[seat], palette, canvas, &mut panel);
    }
    take(&mut panel, 1);
    canvas.heading(&mut panel, &format!("Counts, at move {at} of {}", moves.len()));
    let rows = (panel.height / 5).clamp(1, 6);
    graph(review, palette, canvas, take(&mut panel, 2 * rows + 1));
    panel::result(&shown.state, canvas, &mut panel);
    panel::moves(moves, at, game, canvas, panel);
    arrangement.tell(&scene, canvas);
}

/// Each seat's count through the game, on one scale, with a pointer at the move shown. It samples one move a column.
fn graph(review: &Review, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    const CHIP: u16 = 3;
    let (columns, total) = (usize::from(area.width.saturating_sub(CHIP)), review.moves.len());
    let scores: Vec<_> =
        (0..columns).filter_map(|column| review.moves.get(column * total / columns)).map(|it| it.score).collect();
    let highest = scores.iter().flatten().max().map_or(1, |&count| u64::from(count));
    let rows = area.height / 2;
    for seat in Seat::BOTH {
        let strip = take(&mut area, rows);
        canvas.buffer.set_style(strip, palette.patch(seat));
        palette.chip(seat).render(strip, canvas.buffer);
        let bars = Sparkline::default().data(scores.iter().map(|score| u64::from(score[seat]))).max(highest);
        bars.style(palette.patch(seat))
            .render(Rect { x: strip.x + CHIP, width: columns as u16, ..strip }, canvas.buffer);
    }
    let at = ((review.shown.state.moves as usize * columns).div_ceil(total.max(1))).saturating_sub(1);
    canvas
        .line(&mut area, vec![" ".repeat(usize::from(CHIP) + at).not_dim(), Span::styled("▲", canvas.theme.accent())]);
}
