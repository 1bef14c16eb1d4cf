//! The screen on which a position is set up: the board, and beside it the counts and the keys that change it.

use crossterm::event::KeyCode::{Char, Tab};
use oddclusters_protocol::Seat;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use super::layout::StudyLayout;
use crate::text::study;
use crate::tui::message::Target;
use crate::tui::state::{Scene, Setup};
use crate::tui::view::board::Board;
use crate::tui::view::canvas::{Canvas, take};
use crate::tui::view::theme::Palette;

/// Draws the screen.
pub(crate) fn draw(setup: &Setup, canvas: &mut Canvas<'_>, area: Rect) {
    let game = &setup.description;
    let StudyLayout { board: geometry, mut panel, mut captions, .. } = StudyLayout::new(game, area);
    let palette = Palette::new(canvas.theme, game);
    let scene = Scene { board: setup.board.clone(), ..Scene::default() };
    let cursor = Some(setup.picker.cursor);
    let board = Board { game, scene: &scene, palette, geometry, options: None, cursor, chosen: &[] };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);
    canvas.targets.board = Some(geometry);

    let [first, second] = Seat::BOTH.map(|seat| study::side(seat, game));
    for (seat, side) in Seat::BOTH.into_iter().zip([&first, &second]) {
        let turn = Span::styled(if seat == setup.to_move { " to move" } else { "" }, canvas.theme.accent());
        let name = vec![palette.badge(seat), format!(" {side}").bold(), turn];
        canvas.split_line(&mut panel, name, setup.count(seat).to_string().bold());
    }
    take(&mut panel, 1);
    let keys = [
        ("x", first, None),
        ("o", second, None),
        (".", "Empty".to_owned(), None),
        ("Enter", "Each in turn".to_owned(), None),
        ("", String::new(), None),
        ("t", "Other side to move".to_owned(), Some(Char('t'))),
        ("w", "Wipe the board".to_owned(), Some(Char('w'))),
        ("r", "The usual start".to_owned(), Some(Char('r'))),
        ("Tab", "Another game".to_owned(), Some(Tab)),
        ("s", "Study this position".to_owned(), Some(Char('s'))),
    ];
    for (key, what, code) in keys {
        let row = Rect { height: panel.height.min(1), ..panel };
        canvas.targets.spots.extend(code.map(|code| (row, Target::Key(code))));
        canvas.line(&mut panel, vec![Span::styled(format!("{key:<7}"), canvas.theme.accent()), what.into()]);
    }
    canvas.text(&mut captions, "A click changes a square. You can also paste a position.", Style::new().dim());
}
