//! A game's ladder, and a player's profile.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, take};
use super::my_games::notice;
use crate::text::{graph, players, table};
use crate::tui::state::{App, LadderScreen, ProfileScreen};

/// Draws a ladder, under a tab for each game.
pub(super) fn ladder(app: &App, ladder: &LadderScreen, canvas: &mut Canvas<'_>, mut area: Rect) {
    canvas.tabs(&mut area, app.games.iter().map(|game| game.title.as_str()), ladder.game);
    take(&mut area, 1);
    if ladder.entries.is_empty() {
        let words = if ladder.awaited.is_some() { "Looking…" } else { "Nobody has a rated result at this game yet." };
        return notice(words, canvas, area);
    }
    let rows = ladder.entries.iter().map(players::ladder_cells).collect();
    let table_height = area.height.saturating_sub(2);
    canvas.table(take(&mut area, table_height), players::ladder_headings(), rows, ladder.selected);
    take(&mut area, 1);
    if ladder.entries.iter().any(|entry| entry.rating.provisional) {
        canvas.line(&mut area, Line::from(players::provisional_note()).dim().centered());
    }
}

/// Draws a profile: who it is, a rating for each game, and the selected game's graph.
pub(super) fn profile(app: &App, ProfileScreen { profile, game }: &ProfileScreen, canvas: &mut Canvas<'_>, area: Rect) {
    const MIN_GRAPH_ROWS: u16 = 2;
    let mut area = centred(area, 64, 24);
    canvas.line(&mut area, players::tagged(&profile.name, profile.bot.then_some("bot")).bold());
    for sentence in players::about(profile) {
        canvas.text(&mut area, &sentence, Style::new());
    }
    take(&mut area, 1);
    let rows: Vec<_> =
        app.games.iter().map(|it| vec![it.title.clone(), players::standing_at(profile, &it.game)]).collect();
    for (index, row) in table(&rows).into_iter().enumerate() {
        let style = if index == *game { canvas.theme.accent() } else { Style::new() };
        canvas.line(&mut area, Span::styled(format!("{} {row}", if index == *game { '›' } else { ' ' }), style));
    }
    take(&mut area, 1);
    let history = app.games.get(*game).and_then(|game| profile.history.get(&game.game));
    let size = (area.width.into(), area.height.saturating_sub(3).max(MIN_GRAPH_ROWS).into());
    for line in graph::ratings(history.map(Vec::as_slice).unwrap_or_default(), size, '•') {
        canvas.line(&mut area, line);
    }
    if profile.ratings.values().any(|rating| rating.provisional && rating.games > 0) {
        take(&mut area, 1);
        canvas.line(&mut area, players::provisional_note().dim());
    }
}
