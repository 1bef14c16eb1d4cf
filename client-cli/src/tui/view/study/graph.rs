//! The study board's graph of who stood better: the first seat's lead above the middle, and the second's below it.

use oddclusters_protocol::{Grade, Seat};
use ratatui::buffer::Cell;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::text::{Colours, Glyphs};
use crate::tui::message::{Node, Target};
use crate::tui::state::{Study, Verdicts};
use crate::tui::view::canvas::{Canvas, take};
use crate::tui::view::theme::Palette;

/// Draws a heading, the graph with its scale, and an axis of moves. Until there are verdicts, the graph is of the counts.
/// Each column samples one move, and a click on it goes there.
pub(super) fn draw(study: &Study, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    const SCALE: u16 = 7;
    let heading = match study.verdicts {
        Verdicts::Awaited => "Pieces, until analysed…",
        Verdicts::Known(_) => "Who stood better",
        Verdicts::Missing(_) => "Who had more pieces",
    };
    canvas.heading(&mut area, heading);
    let plot = Rect::new(area.x + SCALE, area.y, area.width.saturating_sub(SCALE), area.height.saturating_sub(1));
    if plot.height < 2 || plot.width < 2 {
        return;
    }
    let axis = Axis { moves: study.tree.length(), columns: plot.width };
    let leads: Vec<_> = (0..plot.width).map(|column| lead(study, axis.move_at(column))).collect();
    let highest = leads.iter().fold(4.0, |highest: f64, lead| highest.max(lead.abs())).ceil();
    for (column, lead) in (0..).zip(leads) {
        let strip = Rect { x: plot.x + column, width: 1, ..plot };
        draw_bar(lead / highest, palette, canvas, strip);
        let target = Target::Position(Node::Game(axis.move_at(column)));
        canvas.targets.spots.push((Rect { height: area.height, ..strip }, target));
    }
    for (seat, y) in [(Seat::First, plot.y), (Seat::Second, plot.bottom() - 1)] {
        let label = format!("{:>3}", format!("+{highest}"));
        canvas.line(&mut Rect::new(area.x, y, SCALE, 1), vec![palette.badge(seat), label.dim()]);
    }
    take(&mut area, plot.height);
    canvas.line(&mut Rect { width: SCALE, ..area }, "  move".dim());
    draw_axis(study, axis, canvas, Rect { x: plot.x, width: plot.width, ..area });
}

/// How a game's moves are spread over the graph's columns, from the start in the first to the end in the last.
#[derive(Clone, Copy)]
struct Axis {
    moves: u32,
    /// At least two.
    columns: u16,
}

impl Axis {
    /// How many moves lead to the position that a column shows.
    fn move_at(self, column: u16) -> u32 {
        (f64::from(column) * f64::from(self.moves) / f64::from(self.columns - 1)).round() as u32
    }

    /// The column that is nearest to the position after so many moves.
    fn column_of(self, moves: u32) -> usize {
        let column = f64::from(moves) * f64::from(self.columns - 1) / f64::from(self.moves.max(1));
        (column.round() as usize).min(usize::from(self.columns - 1))
    }
}

/// The first seat's lead after so many of the game's moves: by the verdict if there is one, and otherwise by the count.
fn lead(study: &Study, moves: u32) -> f64 {
    let by_count = || {
        let [first, second] = study.moves.get(moves.checked_sub(1)? as usize)?.score;
        Some(f64::from(first) - f64::from(second))
    };
    study.verdict(Node::Game(moves)).map(|verdict| verdict.value).or_else(by_count).unwrap_or(0.0)
}

/// Draws one column, with a bar from its middle. `share` runs from -1, a bar to the bottom, to 1, a bar to the top.
fn draw_bar(share: f64, palette: Palette, canvas: &mut Canvas<'_>, strip: Rect) {
    let half = strip.height / 2;
    let leader = if share < 0.0 { Seat::Second } else { Seat::First };
    let eighths = (share.abs() * f64::from(8 * half)).ceil() as u16;
    canvas.buffer.set_style(strip, palette.swatch(leader));
    for row in 0..half {
        let y = if leader == Seat::First { strip.y + half - 1 - row } else { strip.y + half + row };
        fill(&mut canvas.buffer[(strip.x, y)], eighths.saturating_sub(8 * row).min(8), leader, palette);
    }
}

/// Fills so many eighths of a character: from the bottom for the first seat, and from the top for the second.
fn fill(cell: &mut Cell, eighths: u16, leader: Seat, palette: Palette) {
    const BLOCKS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    let can_invert = palette.theme.glyphs == Glyphs::Full && palette.theme.colours != Colours::None;
    match (leader, usize::from(eighths)) {
        (Seat::First, eighths) | (_, eighths @ (0 | 8)) => _ = cell.set_char(BLOCKS[eighths]),
        (Seat::Second, eighths) if can_invert => {
            (cell.fg, cell.bg) = (cell.bg, cell.fg);
            cell.set_char(BLOCKS[8 - eighths]);
        }
        (Seat::Second, eighths) => _ = cell.set_char(if eighths < 6 { '▀' } else { '█' }),
    }
}

/// Draws the axis: the numbers of its ends, a mark for each grave mistake, and a pointer at the move that is shown.
fn draw_axis(study: &Study, axis: Axis, canvas: &mut Canvas<'_>, mut row: Rect) {
    let last = axis.moves.to_string();
    let labelled = format!("0{last:─>width$}", width = usize::from(axis.columns - 1));
    let mut marks: Vec<_> = labelled.chars().map(|mark| Span::styled(mark.to_string(), Style::new().dim())).collect();
    let free = 1..marks.len().saturating_sub(last.len());
    let graded = study.known_verdicts().iter().filter(|it| it.grade >= Some(Grade::Mistake));
    for column in graded.map(|verdict| axis.column_of(verdict.number)).filter(|column| free.contains(column)) {
        marks[column] = Span::styled("?", canvas.theme.warning());
    }
    let pointer = axis.column_of(study.tree.branch_point(study.at));
    if pointer >= free.end {
        marks[free.end..].fill("─".dim());
    }
    marks[pointer] = Span::styled("▲", canvas.theme.accent());
    canvas.line(&mut row, Line::from(marks));
}
