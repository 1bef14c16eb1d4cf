//! What the study board writes on the squares: each legal move's value, the better move, and a mistake's mark.

use oddclusters_protocol::{Grid, Seat, Square, SquareValue};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::text::analysis;
use crate::tui::message::Node;
use crate::tui::state::Study;
use crate::tui::view::board::Board;
use crate::tui::view::theme::{Palette, Rgb, blend};

/// Writes the notes over a board that has been drawn.
pub(super) fn draw(study: &Study, board: &Board<'_>, buffer: &mut Buffer) {
    let mut pen = Pen { board, buffer };
    let is_asking = study.retry.as_ref().is_some_and(|retry| !retry.is_answered());
    let last = study.verdict(study.at).filter(|_| study.retry.is_none());
    let next = if let Node::Game(moves) = study.at { Some(Node::Game(moves + 1)) } else { None };
    let played = next.and_then(|next| study.tree.square(next));
    let coming = next.and_then(|next| study.verdict(next)).filter(|verdict| verdict.better.is_some());
    let values = study.visible_values().map_or(&[][..], |values| &values.moves);
    let mover = study.shown.state.to_move.unwrap_or(Seat::First);

    if let Some(verdict) = last {
        pen.grade(verdict.square, analysis::mark(verdict));
    }
    for value in values.iter().filter(|value| study.pending.front() != Some(&value.square)) {
        pen.value(value, &values[0], mover);
        if study.shown.state.options.get(value.square) == Some(Grid::CLEARS) {
            pen.word(value.square, "×", Palette::DANGER);
        }
    }
    if let Some(square) = played.filter(|_| !values.is_empty() || is_asking) {
        let mark = coming.map_or("", analysis::mark);
        pen.tint(square, if mark.is_empty() { Palette::LAST_MOVE } else { Palette::DANGER }, 30);
        pen.word(square, if mark.is_empty() { "game" } else { mark }, board.palette.highlight());
    }
    let advised = coming.and_then(|verdict| verdict.better).filter(|_| study.reveals_values());
    if let Some(best) = values.first().map(|best| best.square).or(advised) {
        pen.tint(best, Pen::BEST, 85);
        pen.word(best, "best", Pen::WHITE);
        if values.is_empty() {
            pen.sign(best, "!");
        }
    }
    if let Some(better) = last.and_then(|verdict| verdict.better) {
        pen.tint(better, Palette::CHOSEN, 70);
        pen.word(better, "!", Pen::WHITE);
        if values.iter().all(|value| value.square != better) {
            pen.sign(better, "!");
        }
    }
}

/// Writes on the squares of one board.
struct Pen<'a> {
    board: &'a Board<'a>,
    buffer: &'a mut Buffer,
}

impl Pen<'_> {
    /// The tint of the best move's square.
    const BEST: Rgb = [0x1f, 0x5f, 0xd6];
    const WHITE: Rgb = [0xff; 3];

    /// Writes a move's value, as its mover sees it. One that is about as good as the best stands out, and an exact one
    /// has an equals sign, or in a cell too narrow for that a line under it.
    fn value(&mut self, value: &SquareValue, best: &SquareValue, mover: Seat) {
        const NEARLY_BEST: f64 = 1.0;
        let Some(cell) = self.cell(value.square) else { return };
        let palette = self.board.palette;
        let is_good = (best.value - value.value).abs() <= NEARLY_BEST;
        let colour = match (value.square == best.square, is_good) {
            (true, _) => Self::WHITE,
            (false, true) => palette.highlight(),
            (false, false) => palette.foreground,
        };
        let mut style = Style::new().fg(palette.theme.colour(colour, if is_good { Color::White } else { Color::Gray }));
        style.add_modifier.set(Modifier::BOLD, is_good);
        style.add_modifier.set(Modifier::UNDERLINED, value.exact && cell.width < 4);
        style.add_modifier.set(Modifier::REVERSED, !palette.has_tints() && self.board.cursor == Some(value.square));
        self.write(cell, (cell.height - 1) / 2, &figure(value, mover, cell.width), style);
    }

    /// Writes a word under a square's value, if its cell has a second row.
    fn word(&mut self, square: Square, word: &str, colour: Rgb) {
        let style = Style::new().fg(self.board.palette.theme.colour(colour, Color::White));
        if let Some(cell) = self.cell(square).filter(|cell| cell.height > 1) {
            self.write(cell, cell.height.div_ceil(2), &format!("{word:^4}"), style);
        }
    }

    /// Writes a sign on a square that has no value, if its cell has only one row, and so no place for a word.
    fn sign(&mut self, square: Square, sign: &str) {
        let style = Style::new().fg(self.board.palette.theme.colour(Self::WHITE, Color::White)).bold();
        if let Some(cell) = self.cell(square).filter(|cell| cell.height == 1) {
            self.write(cell, 0, sign, style);
        }
    }

    /// Writes a mistake's mark at the top right of the square on which it was made, without hiding its piece.
    fn grade(&mut self, square: Square, mark: &str) {
        let theme = self.board.palette.theme;
        let Some(cell) = self.cell(square) else { return };
        let mark = &mark[..mark.len().min(if cell.height > 1 { 2 } else { 1 })];
        let style =
            Style::new().fg(theme.colour(Self::WHITE, Color::White)).bg(theme.colour(Palette::DANGER, Color::Red));
        self.buffer.set_string(cell.right() - mark.len() as u16, cell.y, mark, style.bold());
    }

    /// Mixes a colour into the background of an empty square. The cursor keeps its own.
    fn tint(&mut self, square: Square, tint: Rgb, percent: u16) {
        let palette = self.board.palette;
        let Some(cell) = self.cell(square).filter(|_| self.board.scene.board.owner(square).is_none()) else { return };
        let is_under_cursor = self.board.cursor == Some(square);
        if palette.has_tints() && !(is_under_cursor && self.board.options.is_some()) {
            let tinted = blend(palette.background[0], tint, percent);
            let tinted = if is_under_cursor { blend(tinted, palette.highlight(), 28) } else { tinted };
            self.buffer.set_style(cell, Style::new().bg(palette.theme.colour(tinted, palette.basic_background)));
        }
    }

    /// Writes text in the middle of one row of a cell.
    fn write(&mut self, cell: Rect, row: u16, text: &str, style: Style) {
        let indent = cell.width.saturating_sub(text.chars().count() as u16) / 2;
        let style = Style::new().not_underlined().patch(style);
        self.buffer.set_stringn(cell.x + indent, cell.y + row, text, usize::from(cell.width - indent), style);
    }

    /// A square's cell, if the board has that square.
    fn cell(&self, square: Square) -> Option<Rect> {
        let geometry = self.board.geometry;
        (square.row < geometry.rows && square.column < geometry.columns).then(|| geometry.cell(square))
    }
}

/// A move's value as its mover sees it, as fully as it fits in so many characters.
fn figure(value: &SquareValue, mover: Seat, width: u16) -> String {
    let lead = analysis::lead_of(mover, value.value);
    let whole = analysis::signed(lead, 0);
    let full = if value.exact { format!("={whole}") } else { analysis::signed(lead, 1) };
    let has_room = width >= if value.exact { 4 } else { 6 };
    let beyond = if lead > 0.0 { "++" } else { "--" };
    // Where a cell has no room to spare, a plus sign would join a figure to its neighbour's.
    let short = whole.strip_prefix('+').filter(|_| whole.len() >= usize::from(width)).unwrap_or(&whole);
    let forms = [has_room.then_some(full.as_str()), Some(short)];
    forms.into_iter().flatten().find(|form| form.len() <= usize::from(width)).unwrap_or(beyond).to_owned()
}
