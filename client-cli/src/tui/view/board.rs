//! Draws a board at any scale, from a description and a scene.

use oddclusters_protocol::{Description, Grid, Layout, Seat, Square};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::geometry::Geometry;
use super::sprite::{Shape, Sprites};
use super::theme::{Palette, Rgb, blend};
use crate::text::{Colours, Glyphs};
use crate::tui::state::{Mark, Scene};

/// A board to draw.
pub(super) struct Board<'a> {
    pub(super) game: &'a Description,
    pub(super) scene: &'a Scene,
    pub(super) palette: Palette,
    pub(super) geometry: Geometry,
    /// What may be played, and by whom, when it is this player's turn.
    pub(super) options: Option<(&'a Grid, Seat)>,
    pub(super) cursor: Option<Square>,
    /// The squares that a seat has chosen and the server has not yet played: a pending move, and a premove.
    pub(super) chosen: &'a [(Square, Seat)],
}

impl Board<'_> {
    /// Draws the squares.
    pub(super) fn draw(&self, buffer: &mut Buffer) {
        let cell = self.geometry.cell;
        let theme = self.palette.theme;
        let mut sprites = Sprites::new(cell.width, cell.height, theme.glyphs, theme.colours != Colours::None);
        for square in self
            .geometry
            .squares()
            .filter(|&it| buffer.area.union(self.geometry.cell(it)) == buffer.area)
            .collect::<Vec<_>>()
        {
            self.draw_square(square, &mut sprites, buffer);
        }
    }

    /// Draws the labels, with the cursor's row and column picked out.
    pub(super) fn label(&self, buffer: &mut Buffer) {
        let Geometry { area, cell, .. } = self.geometry;
        let style = |is_under_cursor| if is_under_cursor { self.palette.theme.accent() } else { Style::new().dim() };
        let header = Geometry::header(self.game, cell.width.div_ceil(2));
        for (row, label) in (0..self.geometry.rows).zip(&self.game.rows) {
            let y = self.geometry.cell(Square::new(row, 0)).y + (cell.height - 1) / 2;
            let line = Line::styled(label.as_str(), style(self.cursor.is_some_and(|at| at.row == row)));
            line.right_aligned().render(Rect::new(area.x - Geometry::GUTTER, y, Geometry::GUTTER - 1, 1), buffer);
        }
        for (column, label) in (0..self.geometry.columns).zip(&self.game.columns) {
            let x = self.geometry.cell(Square::new(0, column)).x;
            let parts = if header > 1 { label.chars().rev().map(String::from).collect() } else { vec![label.clone()] };
            for (above, part) in (1..=header).zip(parts) {
                let line = Line::styled(part, style(self.cursor.is_some_and(|at| at.column == column)));
                let indent = cell.width.saturating_sub(line.width() as u16) / 2;
                line.render(Rect::new(x + indent, area.y - above, cell.width - indent, 1), buffer);
            }
        }
    }

    /// Draws one square from the bottom up: its background, its lines, what stands on it, and what points at it.
    fn draw_square(&self, square: Square, sprites: &mut Sprites, buffer: &mut Buffer) {
        let area = self.geometry.cell(square);
        let palette = self.palette;
        let mark = self.mark(square);
        let option = self.options.and_then(|(options, _)| options.get(square));
        let background = self.background(square, mark, option);
        let foreground = palette.theme.colour(palette.foreground, Color::Gray);
        let lines = palette.theme.colour(blend(background, palette.foreground, 50), Color::DarkGray);
        buffer.set_style(area, Style::new().fg(lines).bg(palette.theme.colour(background, palette.basic_background)));
        if self.game.layout == Layout::Intersections {
            self.draw_lines(square, buffer);
        }
        let faded =
            |seat: Seat, percent| palette.theme.colour(blend(background, palette.pieces[seat], percent), Color::Reset);
        let is_under_cursor = self.cursor == Some(square);
        match (self.scene.board.owner(square), self.options, mark) {
            (Some(seat), ..) => self.draw_piece(square, seat, palette.piece(seat), sprites, buffer),
            _ if let Some(seat) = self.chooser(square) => {
                if palette.has_tints() {
                    self.draw_piece(square, seat, faded(seat, 55), sprites, buffer);
                } else {
                    self.draw_sign(area, Sign::CHOSEN, palette.piece(seat), buffer);
                }
            }
            _ if option == Some(Grid::CLEARS) => {
                self.draw_sign(area, Sign::CROSS, palette.theme.colour(Palette::DANGER, Color::LightRed), buffer);
            }
            (_, Some((_, seat)), _) if is_under_cursor && option == Some(Grid::LEGAL) && palette.has_tints() => {
                self.draw_piece(square, seat, faded(seat, 55), sprites, buffer);
            }
            (.., Some(Mark::Cleared(seat))) => self.draw_sign(area, Sign::GONE, palette.piece(seat), buffer),
            _ if option == Some(Grid::LEGAL) => self.draw_sign(area, Sign::DOT, foreground, buffer),
            _ if self.game.layout != Layout::Intersections && !palette.has_tints() => {
                self.draw_sign(area, Sign::EMPTY, foreground, buffer);
            }
            _ => {}
        }
        if !palette.has_tints() {
            let pointer = if mark == Some(Mark::Clearing) {
                Some('!')
            } else {
                (self.scene.last_move == Some(square)).then_some('<')
            };
            if let Some(symbol) = pointer {
                put(buffer, area.right() - 1, area.y + area.height / 2, symbol, foreground);
            }
            if is_under_cursor {
                bracket(area, foreground, buffer);
            }
        }
    }

    /// The seat that has chosen a square and not yet played it, if one has.
    fn chooser(&self, square: Square) -> Option<Seat> {
        self.chosen.iter().find(|(chosen, _)| *chosen == square).map(|(_, seat)| *seat)
    }

    /// A square's mark from the last two moves. The later move's wins.
    fn mark(&self, square: Square) -> Option<Mark> {
        self.scene.marks.iter().rev().flatten().find(|(marked, _)| *marked == square).map(|(_, mark)| *mark)
    }

    /// A square's background, tinted for whatever sets it apart.
    fn background(&self, square: Square, mark: Option<Mark>, option: Option<u8>) -> Rgb {
        let plain = self.palette.background[usize::from((square.row ^ square.column) & 1)];
        // Among 256 colours, a weak yellow comes out red.
        let strength = if self.palette.theme.colours == Colours::True { 38 } else { 52 };
        let tinted = match mark {
            Some(Mark::Clearing) => blend(plain, Palette::DANGER, 55),
            _ if self.chooser(square).is_some() => blend(plain, Palette::CHOSEN, 40),
            _ if self.scene.last_move == Some(square) => blend(plain, Palette::LAST_MOVE, strength),
            Some(Mark::Flipped | Mark::Turning) => blend(plain, Palette::LAST_MOVE, 14),
            _ if option == Some(Grid::CLEARS) => blend(plain, Palette::DANGER, 12),
            _ => plain,
        };
        if self.cursor == Some(square) { blend(tinted, self.palette.highlight(), 28) } else { tinted }
    }

    /// Draws the grid's lines through one intersection. In a cell of even height the centre lies between two lines of
    /// text.
    fn draw_lines(&self, square: Square, buffer: &mut Buffer) {
        const CROSSINGS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
        let area = self.geometry.cell(square);
        let centre = Position::new(area.x + (area.width - 1) / 2, area.y + (area.height - 1) / 2);
        let third = |at: u8, count: u8| usize::from(at > 0) + usize::from(at > 0 && at + 1 == count);
        let down = third(square.row, self.geometry.rows);
        let across = third(square.column, self.geometry.columns);
        let is_between = area.height.is_multiple_of(2) && self.palette.theme.glyphs == Glyphs::Full;
        for at in area.positions() {
            let is_inside = !(down == 0 && at.y < centre.y + u16::from(is_between)
                || down == 2 && at.y > centre.y
                || across == 0 && at.x < centre.x
                || across == 2 && at.x > centre.x);
            let cell = &mut buffer[at];
            if is_between {
                let is_beyond = across == 0 && at.x <= centre.x || across == 2 && at.x > centre.x;
                cell.modifier.set(Modifier::UNDERLINED, at.y == centre.y && !is_beyond);
            }
            match (at.x == centre.x, at.y == centre.y) {
                _ if !is_inside => {}
                (true, _) if is_between => _ = cell.set_char('▕'),
                (true, true) => _ = cell.set_char(CROSSINGS[down][across]),
                (true, false) => _ = cell.set_char('│'),
                (false, true) if !is_between => _ = cell.set_char('─'),
                (false, _) => {}
            }
        }
    }

    /// A piece, joined to its neighbours where the game has clusters.
    fn draw_piece(&self, square: Square, seat: Seat, colour: Color, sprites: &mut Sprites, buffer: &mut Buffer) {
        let area = self.geometry.cell(square);
        let palette = self.palette;
        let board = &self.scene.board;
        let links = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(down, right)| {
            let beside = Square::new(square.row.wrapping_add_signed(down), square.column.wrapping_add_signed(right));
            self.game.joined && board.owner(square) == Some(seat) && board.owner(beside) == Some(seat)
        });
        let is_on_edge = self.mark(square) == Some(Mark::Turning);
        if area.height == 1 {
            let middle = area.x + (area.width - 1) / 2;
            for (is_linked, x) in [(links[2], area.x), (links[3], middle + 1)] {
                if is_linked {
                    put(buffer, x, area.y, '━', colour);
                }
            }
            put(buffer, middle, area.y, if is_on_edge { '┃' } else { palette.glyph(seat) }, colour);
            buffer[(middle, area.y)].modifier.insert(Modifier::BOLD);
            return;
        }
        let is_lettered = palette.theme.glyphs == Glyphs::Ascii;
        let is_coarse = palette.theme.glyphs != Glyphs::Full;
        let is_ring = seat == Seat::Second && palette.has_rings && !is_coarse;
        for (at, block) in area.positions().zip(sprites.get(Shape { is_ring, is_on_edge, links })) {
            let cell = &mut buffer[at];
            let symbol = match block.symbol {
                ' ' if !is_ring || self.game.layout != Layout::Intersections || is_rim(area, at) => continue,
                '█' if is_lettered => palette.glyph(seat),
                '█' if is_coarse && seat == Seat::Second && palette.has_rings => '▒',
                symbol => symbol,
            };
            (cell.fg, cell.bg) = if block.is_inverted { (cell.bg, colour) } else { (colour, cell.bg) };
            cell.set_char(symbol).modifier.remove(Modifier::UNDERLINED);
        }
    }

    /// A small sign in the middle of an empty square.
    fn draw_sign(&self, area: Rect, sign: Sign, colour: Color, buffer: &mut Buffer) {
        let x = area.x + (area.width - 1) / 2;
        let y = area.y + (area.height - 1) / 2;
        let is_fine = self.palette.theme.glyphs == Glyphs::Full && area.height > 1 && self.palette.has_tints();
        let rows = match (is_fine, area.height.is_multiple_of(2)) {
            (true, true) => &sign.between[..],
            (true, false) if self.game.layout != Layout::Intersections => &[sign.within],
            _ => &[sign.small],
        };
        for (y, row) in (y..).zip(rows) {
            for (x, symbol) in (x..).zip(row.chars()) {
                put(buffer, x, y, symbol, colour);
            }
        }
    }
}

/// A small symbol for an empty square, in three forms: for a cell of even height, of odd height, and of one character.
#[derive(Clone, Copy)]
struct Sign {
    between: [&'static str; 2],
    within: &'static str,
    small: &'static str,
}

impl Sign {
    const DOT: Self = Self { between: ["⢀⡀", "⠈⠁"], within: "⠰⠆", small: "•" };
    const CROSS: Self = Self { between: ["⢄⡠", "⠊⠑"], within: "⡱⢎", small: "×" };
    const GONE: Self = Self { between: ["⡠⢄", "⠑⠊"], within: "⢎⡱", small: "~" };
    const CHOSEN: Self = Self { between: ["", ""], within: "", small: "?" };
    const EMPTY: Self = Self { between: ["", ""], within: "", small: "·" };
}

/// Whether a character lies on the edge of its cell, and so outside a ring rather than in its hole.
fn is_rim(area: Rect, at: Position) -> bool {
    at.x == area.x || at.x + 1 == area.right() || at.y == area.y || at.y + 1 == area.bottom()
}

/// Sets one character and its colour.
fn put(buffer: &mut Buffer, x: u16, y: u16, symbol: char, colour: Color) {
    buffer[(x, y)].set_char(symbol).set_fg(colour).modifier.remove(Modifier::UNDERLINED);
}

/// Draws the cursor on a terminal with too few colours to tint it: as a cell's corners, or in the smallest cell as
/// reversed video.
fn bracket(area: Rect, colour: Color, buffer: &mut Buffer) {
    if area.height == 1 {
        return buffer.set_style(area, Style::new().reversed());
    }
    let right = area.right() - 1;
    let bottom = area.bottom() - 1;
    for (x, y, symbol) in [(area.x, area.y, '┌'), (right, area.y, '┐'), (area.x, bottom, '└'), (right, bottom, '┘')]
    {
        let cell = &mut buffer[(x, y)];
        cell.set_char(symbol).set_fg(colour).modifier.insert(Modifier::BOLD);
    }
}
