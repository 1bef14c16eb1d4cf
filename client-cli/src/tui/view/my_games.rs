//! The player's unfinished games, each with a small board, and their history.

use oddclusters_protocol::Opponent;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, in_view, take};
use super::geometry::Geometry;
use super::guide;
use crate::client::{GameResult, MyGame};
use crate::tui::state::{App, HistoryScreen};

/// Draws the unfinished games in a list, and beside it the selected one's board if there is room.
pub(super) fn unfinished(app: &App, selected: usize, canvas: &mut Canvas<'_>, area: Rect) {
    const LIST_WIDTH: u16 = 45;
    const GAP: u16 = 3;
    let area = under_tabs(0, canvas, centred(area, 78, area.height));
    let games = app.unfinished.all();
    let Some(shown) = games.get(selected).or(games.last()) else {
        return notice("You have no unfinished game.", canvas, area);
    };
    let mut list = Rect { width: area.width.min(LIST_WIDTH), ..area };
    for index in in_view(games.len(), selected, usize::from(list.height + 1) / 3) {
        let game = games[index];
        let style = if game.awaits_player() { canvas.theme.good() } else { Style::new().dim() };
        let lines = [
            vec![" ".into(), game.opponent_label().bold(), format!(" · {}", game.label()).into()].into(),
            Span::styled(format!(" {}", game.state(app.now)), style).into(),
        ];
        canvas.choice(&mut list, index, index == selected, lines);
        take(&mut list, 1);
    }
    let beside = LIST_WIDTH + GAP;
    preview(app, shown, canvas, Rect { x: area.x + beside, width: area.width.saturating_sub(beside), ..area });
}

/// Draws a game's board with no labels if it fits, and under it the terms and where the game is.
fn preview(app: &App, game: &MyGame, canvas: &mut Canvas<'_>, mut area: Rect) {
    const NARROWEST: u16 = 16;
    if area.width < NARROWEST {
        return;
    }
    if let Some(details) = game.details()
        && let Some(description) = app.games.iter().find(|it| it.game == details.game)
    {
        let geometry = Geometry::new(Position::new(area.x, area.y), details.board.size(), 1);
        if geometry.area.width <= area.width && geometry.area.height <= area.height {
            guide::draw_position(description, &details.board, details.last_move, geometry, canvas);
            let gap = u16::from(geometry.area.height + 6 <= area.height);
            take(&mut area, geometry.area.height + gap);
        }
    }
    canvas.text(&mut area, &game.terms(), Style::new());
    if let Some(room) = game.room {
        canvas.line(&mut area, format!("Room {room}").dim());
    }
    canvas.text(&mut area, &format!("On {}", game.whereabouts()), Style::new().dim());
}

/// Draws a page of finished games, under the filters that chose them.
pub(super) fn history(app: &App, history: &HistoryScreen, canvas: &mut Canvas<'_>, area: Rect) {
    let mut area = under_tabs(1, canvas, area);
    let filter = &history.filter;
    let game = app.games.iter().find(|game| filter.game.as_ref() == Some(&game.game));
    let against = filter.against.map(|it| if it == Opponent::Computer { "computer" } else { "people" });
    let rated = filter.rated.map(|is_rated| if is_rated { "rated" } else { "unrated" });
    let filters = [
        Some(("g", game.map(|game| game.title.as_str()), "any game")),
        Some(("r", filter.result.map(GameResult::word), "any result")),
        Some(("o", against, "any opponent")),
        Some(("n", filter.opponent.as_deref(), "any name")),
        app.account.is_some().then_some(("t", rated, "rated or not")),
    ];
    let spans = filters.into_iter().flatten().flat_map(|(key, value, any)| {
        let words = value.map_or_else(|| any.dim(), Stylize::bold);
        [Span::styled(format!(" {key} "), canvas.theme.accent()), words, " ".into()]
    });
    let line = spans.collect::<Line<'_>>().centered();
    canvas.line(&mut area, line);
    if history.games().is_empty() {
        let words = match (history.pages.is_empty(), *filter == Default::default()) {
            (true, _) => "Looking…",
            (false, true) => "You have no finished game yet.",
            (false, false) => "No game matches.",
        };
        return notice(words, canvas, area);
    }
    let rows = history.games().iter().map(MyGame::history_cells).collect();
    let table_height = area.height.saturating_sub(1);
    canvas.table(take(&mut area, table_height), MyGame::history_headings(), rows, history.selected);
    if history.page > 0 || history.has_next() {
        let later = if history.page > 0 { "← " } else { "" };
        let earlier = if history.has_next() { " →" } else { "" };
        canvas.line(&mut area, Line::from(format!("{later}Page {}{earlier}", history.page + 1)).dim().centered());
    }
}

/// Draws the screen's two tabs, and returns the area under them.
fn under_tabs(chosen: usize, canvas: &mut Canvas<'_>, mut area: Rect) -> Rect {
    canvas.tabs(&mut area, ["Unfinished", "History"], chosen);
    take(&mut area, 1);
    area
}

/// Draws the sentence that stands in for an empty list.
pub(super) fn notice(words: &str, canvas: &mut Canvas<'_>, area: Rect) {
    canvas.line(&mut centred(area, area.width, 3), Line::from(words).dim().centered());
}
