//! The part of the study board's panel that gives the position's value, its best line, and its moves from the best down.

use oddclusters_protocol::{Seat, Values};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;

use crate::text::{analysis, study, table};
use crate::tui::message::Target;
use crate::tui::state::Study;
use crate::tui::view::canvas::{Canvas, take};

/// Draws that part, or says why the position has no values.
pub(super) fn draw(study: &Study, canvas: &mut Canvas<'_>, mut area: Rect) {
    let state = &study.shown.state;
    let narrator = study.narrator();
    if let Some(values) = study.visible_values() {
        let more = if study.next_effort().is_some() { "…" } else { "" };
        let standing = analysis::standing(values.value, values.exact, narrator);
        canvas.split_line(&mut area, standing.bold(), more.dim());
        best_line(study, values, canvas, take(&mut area, 1));
        return candidates(study, values, canvas, area);
    }
    let standing = study.verdict(study.at).map(|it| analysis::standing(it.value, it.exact, narrator));
    let (heading, text) = match (&study.retry, state.result, &study.values_fault) {
        (Some(retry), ..) => (
            Some(format!("Mistake {} of {}", retry.index + 1, retry.mistakes.len())),
            format!("Better moves found: {}", retry.found),
        ),
        _ if study.is_live => (None, Study::still_played().to_owned()),
        (_, Some(result), _) => {
            let [why, _] = narrator.ending(result);
            (Some(study::result(state, &study.description)), why)
        }
        _ if !study.shows_values => (None, "The values are hidden. Press v to see them.".to_owned()),
        (.., Some((_, why))) => (standing, why.clone()),
        _ => (standing, "Thinking…".to_owned()),
    };
    if let Some(heading) = heading {
        canvas.line(&mut area, heading.bold());
    }
    canvas.text(&mut area, &text, Style::new().dim());
}

/// Draws as much of the best line as fits in a row. A click on one of its moves plays the line as far as that.
fn best_line(study: &Study, values: &Values, canvas: &mut Canvas<'_>, row: Rect) {
    let mut rest = row;
    canvas.spot(&mut rest, "Best line".dim(), None);
    for (length, &square) in (1..).zip(&values.best_line) {
        let name = format!(" {}", study.description.name(square).unwrap_or_default());
        if !canvas.spot(&mut rest, name.into(), Some(Target::BestLine(length))) {
            break;
        }
    }
}

/// Draws the legal moves with their values for the mover, in columns. They turn to the page that has the cursor's.
fn candidates(study: &Study, values: &Values, canvas: &mut Canvas<'_>, area: Rect) {
    let mover = study.shown.state.to_move.unwrap_or(Seat::First);
    let cells = values
        .moves
        .iter()
        .map(|it| vec![study.description.name(it.square).unwrap_or_default(), analysis::value(it, mover)]);
    let labels: Vec<_> = table(&cells.collect::<Vec<_>>()).iter().map(|label| label.replacen("  ", " ", 1)).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(0) as u16 + 2;
    let fitting = usize::from(area.height * ((area.width + 2) / width));
    if fitting == 0 {
        return;
    }
    let selected = values.moves.iter().position(|it| study.is_pointing && it.square == study.picker.cursor);
    let first = selected.unwrap_or(0) / fitting * fitting;
    for (place, (index, label)) in (0..).zip(labels.into_iter().enumerate().skip(first).take(fitting)) {
        let mut cell = Rect::new(area.x + place / area.height * width, area.y + place % area.height, width - 2, 1);
        let style = match (selected == Some(index), index) {
            (true, _) => canvas.theme.accent().reversed(),
            (false, 0) => canvas.theme.accent(),
            (false, _) => Style::new(),
        };
        canvas.spot(&mut cell, Span::styled(label, style), Some(Target::Square(values.moves[index].square)));
    }
}
