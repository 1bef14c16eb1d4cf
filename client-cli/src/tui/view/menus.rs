//! The home screen, lists and forms.

use oddclusters_protocol::{Grid, Square};
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, in_view, take};
use super::geometry::Geometry;
use super::guide;
use crate::client::NewGame;
use crate::storage::Preferences;
use crate::text::tournaments;
use crate::tui::state::{App, Form, Menu, MenuKind, Row};

/// Draws the home screen: an emblem of pieces if there is room, the name, and the menu.
pub(super) fn home(app: &App, menu: &Menu, canvas: &mut Canvas<'_>, area: Rect) {
    const EMBLEM: [&str; 3] = ["x.ooo.x.o", "xx..o.x..", "..o.oxx.o"];
    let listed = menu.items.len() as u16 + 2 * u16::from(menu.items.iter().any(|item| item.group.is_some()));
    let scale = area.height.saturating_sub(listed + 4).div_euclid(3).min(3).min(area.width / 18);
    let emblem = if scale < 2 { 0 } else { 3 * scale + 1 };
    let mut area = centred(area, area.width, emblem + 3 + listed);
    if let Some(game) = app.games.first().filter(|_| emblem > 0) {
        let mut board = Grid::new(3, 9);
        for (row, marks) in (0..).zip(EMBLEM) {
            for (column, mark) in (0..).zip(marks.bytes()) {
                board.set(Square::new(row, column), mark);
            }
        }
        let place = centred(take(&mut area, emblem), 18 * scale, emblem);
        guide::draw_position(game, &board, None, Geometry::new(Position::new(place.x, place.y), (3, 9), scale), canvas);
    }
    canvas.line(&mut area, Line::styled("O D D   C L U S T E R S", canvas.theme.accent()).centered());
    canvas.line(&mut area, Line::from("Board games for two. No move is ever lost.").dim().centered());
    take(&mut area, 1);
    lines(menu, canvas, area);
}

/// A list on a screen of its own.
pub(super) fn list(menu: &Menu, is_guest: bool, canvas: &mut Canvas<'_>, mut area: Rect) {
    take(&mut area, 1);
    if menu.items.is_empty() && menu.kind == MenuKind::Lobby {
        let advice = "Nobody is waiting or playing in public. Start a quick match, and somebody can join you.";
        canvas.text(&mut centred(area, 50, 4), advice, Style::new().dim());
    }
    if menu.items.is_empty() && menu.kind == MenuKind::Tournaments {
        canvas.text(&mut centred(area, 50, 4), tournaments::none_listed(), Style::new().dim());
    }
    if menu.kind == MenuKind::Account && is_guest {
        let about =
            "With an account, your games are on every device, and you can challenge players and play for ratings.";
        canvas.text(&mut centred(take(&mut area, 4), 50, 3), about, Style::new().dim());
    }
    lines(menu, canvas, area);
}

/// The options of a new game, and under them what the choice means.
pub(super) fn new_game(app: &App, form: &Form<NewGame>, canvas: &mut Canvas<'_>, area: Rect) {
    let options = form.rows(&app.games, &app.offering.presets);
    let mut area = centred(area, 56, 2 * options.len().max(6) as u16 + 4);
    rows(&options, form, canvas, &mut area);
    let Some(game) = form.game(&app.games) else { return };
    let hosted = form.draft.is_hosted_here().then_some("This machine will host the game for your network.");
    let from_position = form.draft.is_from_position().then_some("Leaving that game returns to the study board.");
    for note in [from_position.or(game.opening.as_deref()), hosted].into_iter().flatten() {
        canvas.text(&mut area, note, Style::new().dim());
    }
}

/// Draws the settings screen.
pub(super) fn settings(app: &App, form: &Form<Preferences>, canvas: &mut Canvas<'_>, area: Rect) {
    let mut area = centred(area, 56, 13);
    rows(&form.rows(&app.network), form, canvas, &mut area);
    canvas.text(&mut area, "Changes are saved at once. A name counts from your next game.", Style::new().dim());
}

/// A menu's lines under their headings, scrolled so that the selected one is in view.
fn lines(menu: &Menu, canvas: &mut Canvas<'_>, area: Rect) {
    let has_groups = menu.items.iter().any(|item| item.group.is_some());
    let headings = if has_groups { menu.items.chunk_by(|one, other| one.group == other.group).count() } else { 0 };
    let visible = usize::from(area.height).saturating_sub(headings).max(1);
    let shown = || in_view(menu.items.len(), menu.selected, visible).map(|index| (index, &menu.items[index]));
    let widest = shown().map(|(_, item)| Span::raw(&item.label).width()).max().unwrap_or(0);
    let mut area = centred(area, widest.clamp(24, 200) as u16 + 6, area.height);
    let mut group = None;
    for (index, item) in shown() {
        if item.group != group {
            group = item.group;
            match group {
                Some(heading) => canvas.heading(&mut area, heading),
                None => _ = take(&mut area, 1),
            }
        }
        let key = Span::styled(format!(" {}  ", item.key.unwrap_or(' ')), canvas.theme.accent());
        canvas.choice(&mut area, index, index == menu.selected, [vec![key, item.label.as_str().into()].into()]);
    }
}

/// A form's rows, with arrows around the selected value.
fn rows<T: Clone + PartialEq>(rows: &[Row<T>], form: &Form<T>, canvas: &mut Canvas<'_>, area: &mut Rect) {
    for (index, row) in rows.iter().enumerate() {
        let value = &row.options[row.chosen(&form.draft)].0;
        let value = match (index == form.selected, row.options.len() > 1) {
            (true, true) => Span::styled(format!(" ‹ {value} › "), canvas.theme.accent().reversed()),
            (true, false) => Span::styled(format!("   {value}   "), canvas.theme.accent().reversed()),
            (false, _) => format!("   {value}").bold(),
        };
        canvas.targets.rows.push((Rect { height: area.height.min(1), ..*area }, index));
        canvas.line(area, vec![format!("{:<15}", row.label).into(), value]);
        take(area, 1);
    }
}
