//! The game screen: the board, as large as it can be, with the panel beside it and the latest moves under it.

use oddclusters_protocol::{Description, Status};
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use tokio::time::Instant;

use super::board::Board;
use super::canvas::{Canvas, centred};
use super::geometry::Geometry;
use super::panel;
use super::theme::Palette;
use crate::session::Room;
use crate::tui::state::{Game, Scene};

/// The three parts of a screen with a board.
struct BoardLayout {
    board: Geometry,
    panel: Rect,
    captions: Rect,
}

impl BoardLayout {
    const PANEL: [u16; 2] = [26, 42];
    const GAP: u16 = 3;
    const CAPTIONS: u16 = 2;

    /// Gives the board all that the narrowest panel leaves, and centres the whole.
    fn new(game: &Description, area: Rect) -> Self {
        let [narrowest, widest] = Self::PANEL;
        let space = Rect { width: area.width - narrowest - Self::GAP, height: area.height - Self::CAPTIONS, ..area };
        let board = Geometry::size(game, Geometry::fit(game, space).cell.height);
        let whole = centred(area, board.width + Self::GAP + widest, board.height.max(16) + Self::CAPTIONS + 1);
        let beside = board.width + Self::GAP;
        let above = (whole.height - Self::CAPTIONS).min(board.height.max(16));
        let indented = Rect { x: whole.x + Geometry::GUTTER, width: whole.width - Geometry::GUTTER, ..whole };
        Self {
            board: Geometry::fit(game, Rect { width: board.width, height: board.height, ..whole }),
            panel: Rect::new(whole.x + beside, whole.y + 1, whole.width - beside, above - 1),
            captions: Rect { y: whole.bottom() - Self::CAPTIONS, height: Self::CAPTIONS, ..indented },
        }
    }

    /// Tells the last two moves, the older one faintly.
    fn draw_captions(mut self, scene: &Scene, canvas: &mut Canvas<'_>) {
        canvas.line(&mut self.captions, scene.captions[0].as_str().dim());
        canvas.line(&mut self.captions, scene.captions[1].as_str());
    }
}

/// The least space that a game needs.
pub(super) fn smallest(game: &Description) -> Size {
    let board = Geometry::size(game, 1);
    Size::new(board.width + BoardLayout::GAP + BoardLayout::PANEL[0], board.height + BoardLayout::CAPTIONS)
}

/// Draws the screen.
pub(super) fn draw(game: &Game, now: Instant, canvas: &mut Canvas<'_>, area: Rect) {
    let room = &game.room;
    let Room { state, description, seats, .. } = room;
    let mut layout = BoardLayout::new(description, area);
    let scene = game.animation.scene();
    let pending = room.pending_move().zip(state.to_move);
    let premove = game.premove.map(|premove| premove.square).zip(seats.first().copied());
    let board = Board {
        game: description,
        scene,
        palette: Palette::new(canvas.theme, description),
        geometry: layout.board,
        options: room.own_turn().filter(|_| pending.is_none()).map(|seat| (&state.options, seat)),
        cursor: (!seats.is_empty() && state.status == Status::Playing).then_some(game.picker.cursor),
        chosen: &pending.into_iter().chain(premove).collect::<Vec<_>>(),
    };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);
    canvas.targets.board = Some(layout.board);
    panel::draw(game, now, board.palette, canvas, layout.panel);
    // Until both have moved, the line for the older move is free.
    match description.goal.as_ref().filter(|_| state.moves < 2 && state.result.is_none()) {
        Some(goal) => {
            canvas.line(&mut layout.captions, goal.as_str().bold());
            canvas.line(&mut layout.captions, scene.captions[1].as_str());
        }
        None => layout.draw_captions(scene, canvas),
    }
}
