//! The game screen: the board, as large as it can be, with the panel beside it and the latest moves under it.

use oddclusters_protocol::{Description, Event, Grid, Status};
use ratatui::layout::{Rect, Size};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tokio::time::Instant;

use super::board::Board;
use super::canvas::{Canvas, centred, typing};
use super::geometry::Geometry;
use super::panel;
use super::theme::Palette;
use crate::session::{Room, Wait};
use crate::text::{delivery, squares, wording};
use crate::tui::state::{Game, Scene};

/// The three parts of a screen with a board.
pub(super) struct BoardLayout {
    pub(super) board: Geometry,
    pub(super) panel: Rect,
    pub(super) captions: Rect,
}

impl BoardLayout {
    const PANEL: [u16; 2] = [26, 42];
    const GAP: u16 = 3;
    const CAPTIONS: u16 = 2;

    /// Gives the board all that the narrowest panel leaves, and centres the whole.
    pub(super) fn new(game: &Description, area: Rect) -> Self {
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
    pub(super) fn draw_captions(mut self, scene: &Scene, canvas: &mut Canvas<'_>) {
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
    let Room { state, description, seats, .. } = &game.room;
    let layout = BoardLayout::new(description, area);
    let scene = game.animation.scene();
    let board = Board {
        game: description,
        scene,
        palette: Palette::new(canvas.theme, description),
        geometry: layout.board,
        options: game.room.own_turn().filter(|_| !game.animation.is_behind()).map(|seat| (&state.options, seat)),
        cursor: (!seats.is_empty() && state.status == Status::Playing).then_some(game.picker.cursor),
    };
    board.draw(canvas.buffer);
    board.label(canvas.buffer);
    canvas.targets.board = Some(layout.board);
    panel::draw(game, now, board.palette, canvas, layout.panel);
    layout.draw_captions(scene, canvas);
}

/// The line that matters more than any status: the chat being typed, the pending actions, or a question to answer.
pub(super) fn prompt(game: &Game, canvas: &Canvas<'_>, width: u16) -> Option<Line<'static>> {
    let Room { state, description, attendance, .. } = &game.room;
    if let Some(draft) = &game.draft {
        return Some(
            [Span::styled("Say: ", canvas.theme.accent())].into_iter().chain(typing(draft, width - 5)).collect(),
        );
    }
    if let Some(actions) = delivery::pending(&game.room) {
        let standing = if game.room.lost_at.is_some() { "Pending until the connection is back" } else { "Sending" };
        return Some(format!("{standing}: {actions}…").italic().into());
    }
    let (question, keys) = match game.room.offer_to_answer() {
        Some(offer) => {
            let offered = Event::Offered { seat: offer.seat, what: offer.what };
            (wording::event(&offered, state, description)?, &[("y", "accept"), ("n", "decline")][..])
        }
        None if attendance.claim == Wait::Over => {
            ("Your opponent has not returned.".to_owned(), &[("w", "claim the win")][..])
        }
        None if attendance.start_clocks == Wait::Over => {
            ("Your opponent has not returned.".to_owned(), &[("w", "start the clocks")][..])
        }
        None => return None,
    };
    let mut line = canvas.keys(keys, width);
    line.spans.extend(["  ".into(), Span::styled(format!(" {question} "), canvas.theme.warning().reversed())]);
    Some(line)
}

/// Whose turn it is, and what the cursor is on.
pub(super) fn status(game: &Game, canvas: &Canvas<'_>) -> Line<'static> {
    let Room { state, description, seats, .. } = &game.room;
    let Some(mover) = game.room.own_turn() else {
        return match (state.status, state.to_move, state.next_room) {
            (Status::Waiting, ..) => "Waiting for an opponent to join.".to_owned(),
            (.., Some(next)) if seats.is_empty() => format!("The rematch is in room {next}. Press r to watch it."),
            (.., Some(next)) => format!("The rematch is in room {next}."),
            _ if !state.offers.is_empty() && !seats.is_empty() => "Your offer awaits an answer.".to_owned(),
            (_, Some(seat), _) => format!("Waiting for {}.", state.name(seat)),
            _ => String::new(),
        }
        .dim()
        .into();
    };
    let who = if seats.len() > 1 { format!("{}, your move: ", state.name(mover)) } else { "Your move: ".to_owned() };
    let name = description.name(game.picker.cursor).unwrap_or_default();
    let is_open_ended = state.turns.is_none();
    let advice = match description.agree_after {
        _ if state.options.get(game.picker.cursor) == Some(Grid::CLEARS) => {
            Span::styled("  This would clear your own cluster.", canvas.theme.warning())
        }
        _ if !state.offers.is_empty() => "  Your offer awaits an answer.".dim(),
        Some(late) if is_open_ended && (state.moves < 2 || state.moves >= late) => {
            "  Press o to end: with no limit, that is usual.".dim()
        }
        _ if state.moves < 2 => {
            format!("  Use the arrows or the mouse, or type a square: {}.", squares::example(description)).dim()
        }
        _ => Span::default(),
    };
    let picked = if game.picker.typed.is_empty() { vec![name.bold()] } else { typing(&game.picker.typed, 12) };
    [Span::styled(who, canvas.theme.accent())].into_iter().chain(picked).chain([advice]).collect()
}
