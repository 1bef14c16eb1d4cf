//! A tournament's screen: its terms, what is happening, and the standings or the latest round's boards.

use oddclusters_protocol::Status;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::canvas::{Canvas, centred, take};
use super::hints::Hint;
use super::my_games::notice;
use crate::client::Followed;
use crate::text::{tournaments, wording};
use crate::tui::state::{App, TournamentScreen, TournamentTab};

/// Draws the screen.
pub(super) fn draw(app: &App, shown: &TournamentScreen, canvas: &mut Canvas<'_>, area: Rect) {
    let Some(followed) = &shown.followed else { return notice("Looking…", canvas, area) };
    let mut area = centred(area, 78, area.height);
    news(app, followed, canvas, &mut area);
    take(&mut area, 1);
    if let Some(round) = followed.round() {
        let titles = ["Standings", &format!("Round {}", round.number)];
        canvas.tabs(&mut area, titles, usize::from(shown.tab == TournamentTab::Boards));
    }
    let (headings, rows): (_, Vec<_>) = match shown.tab {
        TournamentTab::Standings => {
            let cells = |standing| tournaments::standing_cells(standing, followed.player.as_deref());
            (tournaments::standing_headings(), followed.standings(usize::MAX).into_iter().map(cells).collect())
        }
        TournamentTab::Boards => {
            let bye = followed.round().and_then(|round| round.bye.as_deref()).map(tournaments::bye_cells);
            let boards = followed
                .pairings()
                .into_iter()
                .map(|it| tournaments::pairing_cells(it, followed.tournament.summary.status));
            (tournaments::pairing_headings(), boards.chain(bye).collect())
        }
    };
    if rows.is_empty() {
        return notice("Nobody has entered.", canvas, area);
    }
    let table_height = area.height.saturating_sub((followed.omitted() > 0).into());
    canvas.table(take(&mut area, table_height), headings, rows, shown.selection());
    if followed.omitted() > 0 {
        let all = wording::count(followed.tournament.summary.entrants as usize, "entrant");
        canvas
            .line(&mut area, Line::from(format!("These are the leaders of {all}. Press a for all.")).dim().centered());
    }
}

/// Draws the lines above the table: the terms, the link while entries are open, the progress, and the player's part.
fn news(app: &App, followed: &Followed, canvas: &mut Canvas<'_>, area: &mut Rect) {
    let summary = &followed.tournament.summary;
    canvas.text(area, &tournaments::terms(summary, &app.games), Style::new().dim());
    let link = followed.link(app.server(), app.command_in_place_of_links.as_deref());
    if let Some(link) = link.filter(|_| summary.status == Status::Waiting) {
        canvas.text(area, &link, Style::new().dim());
    }
    take(area, 1);
    canvas.text(area, &followed.progress(app.now), Style::new().bold());
    let invitation = || followed.may_enter().then(|| "You have not entered. Press e to enter.".to_owned());
    if let Some(own) = followed.own_news().or_else(invitation) {
        canvas.text(area, &own, canvas.theme.accent());
    }
}

/// The keys that apply, the most useful first, less those that leave the screen.
pub(super) fn keys(shown: &TournamentScreen) -> Vec<Hint> {
    let Some(followed) = &shown.followed else { return Vec::new() };
    let is_on_boards = shown.tab == TournamentTab::Boards;
    let keys = [
        followed.own_room().map(|_| ("p", "play")),
        followed.may_enter().then_some(("e", "enter")),
        followed.startable_round().map(|_| ("n", "next round")),
        followed.round().map(|_| ("Tab", if is_on_boards { "standings" } else { "games" })),
        is_on_boards.then_some(("Enter", "watch")),
        followed.is_entered().then_some(("w", "withdraw")),
        Some(("c", "copy link")),
        (!is_on_boards && shown.line_count() > 0).then_some(("Enter", "profile")),
    ];
    keys.into_iter().flatten().collect()
}
