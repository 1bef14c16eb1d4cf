//! The study board's screen: the board with its notes, and beside it the players, the values, the graph and the moves.

use crossterm::event::KeyCode;
use oddclusters_protocol::{Seat, printable};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::layout::StudyLayout;
use super::{captions, evaluation, graph, move_list, notes};
use crate::text::study;
use crate::tui::message::Target;
use crate::tui::state::{Attempt, Scene, Study};
use crate::tui::view::board::Board;
use crate::tui::view::canvas::{Canvas, centred, take};
use crate::tui::view::panel;
use crate::tui::view::theme::{Palette, Theme};

/// The top line: the game, and the occasion on which it was played.
pub(crate) fn title(study: &Study, theme: Theme) -> Line<'static> {
    let occasion = study::occasion(&study.tags).map(|occasion| format!("  {}", printable(&occasion)).into());
    [Span::styled(format!("{} · study", study.description.title), theme.accent())].into_iter().chain(occasion).collect()
}

/// Draws the screen.
pub(crate) fn draw(study: &Study, canvas: &mut Canvas<'_>, area: Rect) {
    let game = &study.description;
    let state = &study.shown.state;
    let layout = StudyLayout::new(game, area);
    let scene = Scene::default().after(&study.shown.events, study.narrator());
    let unjudged = match study.retry.as_ref().and_then(|retry| retry.attempt) {
        Some(Attempt::Unjudged(square)) => Some(square),
        _ => None,
    };
    let chosen = study.pending.front().copied().or(unjudged).zip(state.to_move);
    let has_dots = study.visible_values().is_none() && !study.is_live;
    let board = Board {
        game,
        scene: &scene,
        palette: Palette::new(canvas.theme, game),
        geometry: layout.board,
        options: state.to_move.filter(|_| has_dots).map(|seat| (&state.options, seat)),
        cursor: (study.is_pointing && !study.is_live).then_some(study.picker.cursor),
        chosen: chosen.as_slice(),
    };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);
    notes::draw(study, &board, canvas.buffer);
    canvas.targets.board = Some(layout.board);
    canvas.targets.wheel_steps = true;
    if study.retry.is_none() {
        draw_buttons(canvas, layout.buttons);
    }
    draw_panel(study, board.palette, canvas, layout.panel);
    captions::draw(study, &scene, canvas, layout.captions);
}

/// Draws the buttons that go to the start, a move back, a move on, and to the end.
fn draw_buttons(canvas: &mut Canvas<'_>, area: Rect) {
    let buttons = [("|‹", KeyCode::Home), ("‹", KeyCode::Left), ("›", KeyCode::Right), ("›|", KeyCode::End)];
    let width = (area.width / 4).min(8);
    let row = centred(area, 4 * width, area.height);
    for (index, (label, code)) in (0..).zip(buttons) {
        let mut button = Rect { x: row.x + index * width, width, ..row };
        canvas.targets.spots.push((button, Target::Key(code)));
        canvas.line(&mut button, Line::styled(label, canvas.theme.accent()).centered());
    }
}

/// Draws the panel. Its parts keep their places from one position to the next, and the moves get what is left.
fn draw_panel(study: &Study, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    let gap = u16::from(area.height >= 24);
    let candidates = (area.height / 8).clamp(1, 5);
    let graph_rows = 2 * (area.height / 9).clamp(1, 4);
    let top = area;
    for seat in Seat::BOTH {
        panel::player(study.narrator(), seat, study.shown.state.score[seat], palette, canvas, &mut area);
    }
    let has_game = !study.moves.is_empty();
    if has_game || study.recorded.result.is_some() {
        canvas.line(&mut area, study::result(&study.recorded, &study.description).dim());
    }
    canvas.targets.spots.push((Rect { height: area.y - top.y, ..top }, Target::Key(KeyCode::Char('i'))));
    take(&mut area, gap);
    evaluation::draw(study, canvas, take(&mut area, candidates + 2));
    take(&mut area, gap);
    if has_game {
        graph::draw(study, palette, canvas, take(&mut area, graph_rows + 2));
        take(&mut area, gap);
    }
    move_list::draw(study, canvas, area);
}
