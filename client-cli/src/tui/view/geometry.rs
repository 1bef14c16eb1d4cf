//! Where a board's squares and labels lie on the screen. A cell is twice as wide as it is high, and so looks square.

use oddclusters_protocol::{Description, Square};
use ratatui::layout::{Position, Rect, Size};

/// A board's place and scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    /// The squares, without the labels.
    pub(super) area: Rect,
    pub(super) cell: Size,
    pub(super) rows: u8,
    pub(super) columns: u8,
}

impl Geometry {
    /// The width of the rows' labels.
    pub(super) const GUTTER: u16 = 3;

    /// A board with its top left square at a position, and cells this many lines high.
    pub(super) fn new(corner: Position, (rows, columns): (u8, u8), scale: u16) -> Self {
        let cell = Size::new(2 * scale, scale);
        let area = Rect::new(corner.x, corner.y, cell.width * u16::from(columns), cell.height * u16::from(rows));
        Self { area, cell, rows, columns }
    }

    /// The largest labelled board that fits, at the top left of a space.
    pub(super) fn fit(game: &Description, space: Rect) -> Self {
        const MAX_SCALE: u16 = 12;
        let fits = |&scale: &u16| {
            let size = Self::size(game, scale);
            size.width <= space.width && size.height <= space.height
        };
        let scale = (1..=MAX_SCALE).rev().find(fits).unwrap_or(1);
        Self::new(Position::new(space.x + Self::GUTTER, space.y + Self::header(game, scale)), Self::extent(game), scale)
    }

    /// The same board with cells three characters wide, if they are narrower and the labelled board then fits in `width`.
    pub(super) fn widened(self, game: &Description, width: u16) -> Self {
        let cell = Size::new(3, 1);
        let wider = cell.width * u16::from(self.columns);
        if self.cell.width >= cell.width || Self::GUTTER + wider > width {
            return self;
        }
        let y = self.area.y + 1 - Self::header(game, 1);
        Self { area: Rect { y, width: wider, ..self.area }, cell, ..self }
    }

    /// The size of a labelled board.
    pub(super) fn size(game: &Description, scale: u16) -> Size {
        let area = Self::new(Position::ORIGIN, Self::extent(game), scale).area;
        Size::new(Self::GUTTER + area.width, Self::header(game, scale) + area.height)
    }

    /// The height of the columns' labels. Over the narrowest cells, two digits stand one above the other.
    pub(super) fn header(game: &Description, scale: u16) -> u16 {
        1 + u16::from(scale == 1 && game.columns.iter().any(|label| label.len() > 1))
    }

    /// Every square, in reading order.
    pub(super) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Square::new(row, column)))
    }

    /// The area of the screen that a square covers.
    pub(super) fn cell(self, square: Square) -> Rect {
        let x = u16::from(square.column) * self.cell.width;
        let y = u16::from(square.row) * self.cell.height;
        Rect::new(self.area.x + x, self.area.y + y, self.cell.width, self.cell.height)
    }

    /// The square under a character.
    pub(super) fn square_at(self, at: Position) -> Option<Square> {
        let square = || ((at.y - self.area.y) / self.cell.height, (at.x - self.area.x) / self.cell.width);
        self.area.contains(at).then(square).map(|(row, column)| Square::new(row as u8, column as u8))
    }

    /// A game's rows and columns.
    fn extent(game: &Description) -> (u8, u8) {
        [&game.rows, &game.columns].map(|labels| u8::try_from(labels.len()).unwrap_or(u8::MAX)).into()
    }
}
