//! How to play: a game's rules in words, and in small diagrams of a move's before and after.

use oddclusters_protocol::{Description, Diagram, Grid, Square};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::board::Board;
use super::canvas::{Canvas, centred, take, wrap};
use super::geometry::Geometry;
use super::theme::Palette;
use crate::tui::state::Scene;

/// Draws one game's page, under a tab for each game.
pub(super) fn draw(games: &[Description], page: usize, canvas: &mut Canvas<'_>, area: Rect) {
    let Some(game) = games.get(page) else { return };
    let scale = if area.width >= 140 && area.height >= 26 { 2 } else { 1 };
    let mut area = centred(area, if scale == 1 { 78 } else { 140 }, 17 + 4 * scale);
    canvas.tabs(&mut area, games.iter().map(|game| game.title.as_str()), page);
    take(&mut area, 1);
    let crosses = if game.joined { " A red cross marks one that would clear your own cluster." } else { "" };
    let marks = format!("On your turn, a dot marks each square that you may play.{crosses}");
    for rule in game.rules.iter().chain(&game.opening).chain([&marks]) {
        for (index, line) in wrap(rule, area.width - 2).into_iter().enumerate() {
            canvas.line(
                &mut area,
                vec![Span::styled(if index == 0 { "• " } else { "  " }, canvas.theme.accent()), line.into()],
            );
        }
    }
    take(&mut area, 1);
    let width = 6 + 20 * scale;
    for (index, diagram) in (0..(area.width + 3) / width).zip(&game.diagrams) {
        draw_diagram(game, diagram, scale, canvas, Rect { x: area.x + index * width, width: width - 3, ..area });
    }
}

/// Draws a small board with no labels, if it fits.
pub(super) fn draw_position(
    game: &Description,
    board: &Grid,
    last_move: Option<Square>,
    geometry: Geometry,
    canvas: &mut Canvas<'_>,
) {
    let scene = Scene { board: board.clone(), last_move, ..Scene::default() };
    let palette = Palette::new(canvas.theme, game);
    Board { game, scene: &scene, palette, geometry, options: None, cursor: None, chosen: &[] }.draw(canvas.buffer);
}

/// Draws one diagram: the board as the piece is put down, an arrow, the board afterwards, and the caption.
fn draw_diagram(game: &Description, diagram: &Diagram, scale: u16, canvas: &mut Canvas<'_>, mut area: Rect) {
    let before = Geometry::new(Position::new(area.x, area.y), diagram.before.size(), scale);
    if area.height <= before.area.height || diagram.before.get(diagram.square).is_none() {
        return;
    }
    let mut placed = diagram.before.clone();
    placed.set(diagram.square, Grid::PIECES[diagram.seat]);
    let after = Geometry::new(Position::new(before.area.right() + 3, area.y), diagram.after.size(), scale);
    draw_position(game, &placed, Some(diagram.square), before, canvas);
    draw_position(game, &diagram.after, None, after, canvas);
    canvas.line(&mut Rect::new(before.area.right() + 1, area.y + (before.area.height - 1) / 2, 1, 1), "→".bold());
    take(&mut area, before.area.height);
    canvas.text(&mut area, &diagram.caption, Style::new().dim());
}
