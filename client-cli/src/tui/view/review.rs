//! The review screen: one position of a saved game, and a graph of the counts or of the computer's verdicts.

use oddclusters_protocol::{Seat, Verdict};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Sparkline, Widget};

use super::board::Board;
use super::canvas::{Canvas, take};
use super::game::BoardLayout;
use super::panel;
use super::theme::Palette;
use crate::text::{Narrator, analysis};
use crate::tui::state::{Review, Scene};

/// Draws the screen.
pub(super) fn draw(review: &Review, canvas: &mut Canvas<'_>, area: Rect) {
    let Review { description: game, shown, moves, .. } = review;
    let layout = BoardLayout::new(game, area);
    let palette = Palette::new(canvas.theme, game);
    let narrator = Narrator::neutral(&shown.state, game);
    let mut scene = Scene::default().after(&shown.events, narrator);
    // The square that would have been better than the next move is under the cursor.
    let next =
        review.verdicts.as_ref().filter(|_| review.shows_analysis).and_then(|it| it.get(shown.state.moves as usize));
    let cursor = next.and_then(|verdict| verdict.better);
    if let Some(advice) = next.and_then(|verdict| analysis::advice(verdict, game)) {
        scene.captions = [std::mem::take(&mut scene.captions[1]), format!("Next: {advice}.")];
    }
    let board = Board { game, scene: &scene, palette, geometry: layout.board, options: None, cursor, chosen: &[] };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);

    let mut panel = layout.panel;
    let at = shown.state.moves as usize;
    for seat in Seat::BOTH {
        panel::player(narrator, seat, shown.state.score[seat], palette, canvas, &mut panel);
    }
    take(&mut panel, 1);
    let rows = (panel.height / 5).clamp(1, 6);
    if let Some(verdicts) = review.verdicts.as_ref().filter(|_| review.shows_analysis) {
        let is_awaited = verdicts.len() < moves.len();
        canvas.heading(&mut panel, if is_awaited { "Analysing the game…" } else { "Who stood better" });
        let leads = |index| {
            Some(
                [1.0, -1.0]
                    .map(|side: f64| (verdicts.get(index).map_or(0.0, |it: &Verdict| it.value) * side * 10.0) as u16),
            )
        };
        graph(review, leads, palette, canvas, take(&mut panel, 2 * rows + 1));
        let standing = at.checked_sub(1).and_then(|last| verdicts.get(last)).map(|it| analysis::standing(it, narrator));
        canvas.line(&mut panel, standing.unwrap_or_default());
        costliest(verdicts, review, palette, canvas, panel);
    } else {
        canvas.heading(&mut panel, &format!("Counts, at move {at} of {}", moves.len()));
        graph(review, |index| moves.get(index).map(|it| it.score), palette, canvas, take(&mut panel, 2 * rows + 1));
        panel::result(narrator, canvas, &mut panel);
        panel::moves(moves, at, game, canvas, panel);
    }
    layout.draw_captions(&scene, canvas);
}

/// Each player's costliest moves. The one that is about to be played is picked out.
fn costliest(verdicts: &[Verdict], review: &Review, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    for verdict in Seat::BOTH.into_iter().flat_map(|seat| analysis::worst(verdicts, seat)) {
        let style = if verdict.number == review.shown.state.moves + 1 { canvas.theme.accent() } else { Style::new() };
        let advice = analysis::brief_advice(&verdict, &review.description).unwrap_or_default();
        canvas.line(&mut area, vec![palette.badge(verdict.seat), Span::styled(format!(" {advice}"), style)]);
    }
}

/// Draws a bar graph for each seat over the whole game, on one scale, with a pointer at the move shown. Each column
/// samples one move.
fn graph(
    review: &Review,
    figures: impl Fn(usize) -> Option<[u16; 2]>,
    palette: Palette,
    canvas: &mut Canvas<'_>,
    mut area: Rect,
) {
    const BADGE: u16 = 3;
    let columns = usize::from(area.width.saturating_sub(BADGE));
    let total = review.moves.len();
    let scores: Vec<_> = (0..columns).filter_map(|column| figures(column * total / columns)).collect();
    let highest = scores.iter().flatten().max().map_or(1, |&count| u64::from(count));
    let rows = area.height / 2;
    for seat in Seat::BOTH {
        let strip = take(&mut area, rows);
        canvas.buffer.set_style(strip, palette.swatch(seat));
        palette.badge(seat).render(strip, canvas.buffer);
        let bars = Sparkline::default().data(scores.iter().map(|score| u64::from(score[seat]))).max(highest);
        bars.style(palette.swatch(seat))
            .render(Rect { x: strip.x + BADGE, width: columns as u16, ..strip }, canvas.buffer);
    }
    let at = ((review.shown.state.moves as usize * columns).div_ceil(total.max(1))).saturating_sub(1);
    canvas
        .line(&mut area, vec![" ".repeat(usize::from(BADGE) + at).not_dim(), Span::styled("▲", canvas.theme.accent())]);
}
