//! Where the parts of the study board lie.

use oddclusters_protocol::Description;
use ratatui::layout::{Rect, Size};

use crate::tui::view::canvas::centred;
use crate::tui::view::geometry::Geometry;

/// The board, the row of buttons under it, the panel beside it, and the captions under all of those.
pub(super) struct StudyLayout {
    pub(super) board: Geometry,
    /// It is empty where the window has no row to spare.
    pub(super) buttons: Rect,
    pub(super) panel: Rect,
    pub(super) captions: Rect,
}

impl StudyLayout {
    /// Gives the board all that the narrowest panel leaves, and centres the whole. The smallest cells are made a
    /// character wider where there is room, so that a value fits in each.
    pub(super) fn new(game: &Description, area: Rect) -> Self {
        const PANEL: [u16; 2] = [26, 52];
        const PANEL_ROWS: u16 = 24;
        const GAP: u16 = 2;
        const CAPTIONS: u16 = 2;
        let [narrowest, widest] = PANEL;
        let space = Size::new(area.width - narrowest - GAP, area.height - CAPTIONS - 1);
        let fit = |x, y| Geometry::fit(game, Rect::new(x, y, space.width, space.height)).widened(game, space.width);
        let corner = fit(0, 0).area;
        let rows = (corner.bottom() + 2).max(PANEL_ROWS) + CAPTIONS;
        let whole = centred(area, corner.right() + GAP + widest, rows);
        let board = fit(whole.x, whole.y);
        let beside = corner.right() + GAP;
        let above = whole.height - CAPTIONS;
        let buttons = u16::from(corner.bottom() < above);
        Self {
            board,
            buttons: Rect { y: board.area.bottom(), height: buttons, ..board.area },
            panel: Rect::new(whole.x + beside, whole.y, whole.width - beside, above),
            captions: Rect { y: whole.y + above, height: CAPTIONS, ..whole },
        }
    }
}
