//! Draws the state. Nothing here changes it.

mod account_form;
mod board;
mod canvas;
mod chat;
mod dialog;
mod fallback;
mod game;
mod geometry;
mod guide;
mod hints;
mod invitation;
mod menus;
mod my_games;
mod panel;
mod players;
mod searching;
mod sprite;
mod status;
mod study;
mod theme;
mod title;
mod tournament;

use oddclusters_protocol::{Description, printable};
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use self::canvas::{Canvas, take, wrap};
pub(super) use self::canvas::{ChatWindow, Targets};
use self::theme::Theme;
pub(super) use self::title::title;
use super::state::{App, Dialog, MenuKind, Screen};
use crate::text::{Capabilities, tournaments};

/// Draws a whole frame, and says where the mouse can point in it.
pub(super) fn draw(app: &App, capabilities: Capabilities, buffer: &mut Buffer) -> Targets {
    let window = buffer.area;
    let theme = Theme::new(capabilities, app.preferences.theme);
    let needed = smallest_window(app);
    let mut canvas = Canvas { buffer, theme, targets: Targets::default() };
    if window.width < needed.width || window.height < needed.height {
        let Size { width, height } = needed;
        let advice =
            format!("Needs {width}x{height}. This window is {}x{}. Make it larger.", window.width, window.height);
        canvas.text(&mut { window }, &advice, Style::new());
    } else {
        let mut area = window.inner(Margin::new(1, 0));
        draw_title(app, &mut canvas, take(&mut area, 1));
        let status_message =
            app.status_message.as_ref().filter(|_| !matches!(app.dialog, Some(Dialog::Input(..) | Dialog::Account(_))));
        let status_message = status_message.map(String::as_str).or(stale_list_warning(app));
        let body = Rect { height: area.height - 2, ..area };
        draw_screen(app, &mut canvas, body);
        draw_footer(app, status_message, &mut canvas, area);
        if let Some(dialog) = &app.dialog {
            dialog::draw(app, dialog, &mut canvas, body);
        }
    }
    fallback::apply(canvas.buffer, theme.glyphs);
    canvas.targets
}

/// The warning for a list on the screen whose server has stopped answering.
fn stale_list_warning(app: &App) -> Option<&'static str> {
    let is_live_list = match &app.screen {
        Screen::List(menu) => menu.kind == MenuKind::Lobby,
        Screen::MyGames(_) => app.account.is_some(),
        Screen::Tournament(_) => true,
        _ => false,
    };
    (is_live_list && app.are_lists_lost).then_some("The server does not answer, so this list may be out of date.")
}

/// The game whose board the screen shows.
fn shown_game(app: &App) -> Option<&Description> {
    match &app.screen {
        Screen::Study(study) => Some(&study.description),
        Screen::Setup(setup) => Some(&setup.description),
        Screen::Game => app.game.as_ref().map(|game| &game.room.description),
        _ => None,
    }
}

/// The smallest window in which the current screen can be drawn.
fn smallest_window(app: &App) -> Size {
    let body = shown_game(app).map(game::smallest).unwrap_or_default();
    Size::new((body.width + 2).max(50), (body.height + 3).max(18))
}

/// Draws the top line: the screen's name and the room's ID, or a banner while the connection is down, a
/// tournament's game waits, or a challenge is open.
fn draw_title(app: &App, canvas: &mut Canvas<'_>, mut area: Rect) {
    let room = app.game.as_ref().map(|game| &game.room);
    if let Some(room) = room.filter(|room| room.lost_at.is_some() && room.state.result.is_none()) {
        let is_timed = room.state.clock.is_some_and(|clocks| clocks.running.is_some());
        let banner = match (room.has_server_stopped, is_timed) {
            (true, true) => "Connection lost: the server stopped, and the clocks with it. Waiting…",
            (true, false) => "Connection lost: the server stopped. Waiting for it…",
            (false, true) => "Connection lost. Reconnecting… The clock runs if the server does.",
            (false, false) => "Connection lost. Reconnecting…",
        };
        canvas.buffer.set_style(area, canvas.theme.warning().reversed());
        return canvas.line(&mut area, Line::from(banner).centered());
    }
    if let Some(game) = app.missed_pairing() {
        canvas.buffer.set_style(area, canvas.theme.warning().reversed());
        let news = format!(" {}: your game with {} has begun.", game.label(), game.opponent_label());
        return canvas.split_line(&mut area, news, "Press ! ");
    }
    if let Some(challenge) = app.unfinished.challenges().next() {
        let more = match app.unfinished.challenges().count() - 1 {
            0 => String::new(),
            more => format!("+{more}  "),
        };
        canvas.buffer.set_style(area, canvas.theme.accent().reversed());
        return canvas.split_line(&mut area, format!(" {}", challenge.challenge_sentence()), format!("{more}Press ! "));
    }
    let player = app.account.as_ref().map(|account| account.player.clone());
    let place = match &app.screen {
        Screen::Home(_) => String::new(),
        Screen::MyGames(_) | Screen::History(_) => "My games".to_owned(),
        Screen::Ladder(_) => "Ladder".to_owned(),
        Screen::Profile(_) => "Profile".to_owned(),
        Screen::Tournament(shown) => {
            shown.followed.as_ref().map_or_else(|| "Tournament".into(), |it| printable(&it.tournament.summary.name))
        }
        Screen::List(menu) => match menu.kind {
            MenuKind::Home => return,
            MenuKind::QuickMatch => "Quick match".to_owned(),
            MenuKind::Lobby => "Lobby".to_owned(),
            MenuKind::Account => format!("Account on {}", app.server().map(|it| it.authority()).unwrap_or_default()),
            MenuKind::Tournaments => "Tournaments".to_owned(),
            MenuKind::Sessions => "Sessions".to_owned(),
            MenuKind::Blocks => "Blocked players".to_owned(),
            MenuKind::Study => "Study".to_owned(),
            MenuKind::Tags => "As it was recorded".to_owned(),
        },
        Screen::Searching => return canvas.line(&mut area, Span::styled("Quick match", canvas.theme.accent())),
        Screen::NewGame(form) if form.draft.is_from_position() => "Play from here".to_owned(),
        Screen::NewGame(_) => "New game".to_owned(),
        Screen::Settings(_) => "Settings".to_owned(),
        Screen::Guide(_) => "How to play".to_owned(),
        Screen::Study(shown) => return canvas.line(&mut area, study::title(shown, canvas.theme)),
        Screen::Setup(setup) => format!("{} · set up a position", setup.description.title),
        Screen::GameList(_) => "Saved games".to_owned(),
        Screen::Game if let Some(game) = room.and_then(|room| room.state.tournament.as_deref()) => {
            printable(&tournaments::place(game))
        }
        Screen::Game | Screen::Invitation(_) => room.map(|room| room.description.title.clone()).unwrap_or_default(),
    };
    let id = room.map(|room| format!("room {}", room.id)).or(player).unwrap_or_default();
    canvas.split_line(&mut area, Span::styled(place, canvas.theme.accent()), id.dim());
}

/// Draws the current screen, between the title and the footer.
fn draw_screen(app: &App, canvas: &mut Canvas<'_>, area: Rect) {
    match (&app.screen, &app.game) {
        (Screen::Home(menu), _) => menus::home(app, menu, canvas, area),
        (Screen::List(menu), _) => menus::list(menu, app.account.is_none(), canvas, area),
        (Screen::MyGames(selected), _) => my_games::unfinished(app, *selected, canvas, area),
        (Screen::History(history), _) => my_games::history(app, history, canvas, area),
        (Screen::Ladder(ladder), _) => players::ladder(app, ladder, canvas, area),
        (Screen::Profile(profile), _) => players::profile(app, profile, canvas, area),
        (Screen::Tournament(shown), _) => tournament::draw(app, shown, canvas, area),
        (Screen::NewGame(form), _) => menus::new_game(app, form, canvas, area),
        (Screen::Settings(form), _) => menus::settings(app, form, canvas, area),
        (Screen::Guide(page), _) => guide::draw(&app.games, *page, canvas, area),
        (Screen::Study(shown), _) => study::board(shown, canvas, area),
        (Screen::Setup(setup), _) => study::setup(setup, canvas, area),
        (Screen::GameList(list), _) => study::game_list(list, canvas, area),
        (Screen::Invitation(invitation), Some(game)) => invitation::draw(invitation, &game.room, canvas, area),
        (Screen::Game, Some(game)) => game::draw(game, app.now, canvas, area),
        (Screen::Searching, Some(game)) => searching::draw(&game.room, canvas, area),
        (Screen::Invitation(_) | Screen::Searching | Screen::Game, None) => {}
    }
}

/// Draws the status line, and under it the keys. A long status covers the bottom of the screen above.
fn draw_footer(app: &App, status_message: Option<&str>, canvas: &mut Canvas<'_>, mut area: Rect) {
    let game = app.game.as_ref().filter(|_| matches!(app.screen, Screen::Game));
    let wrapped = status_message.into_iter().flat_map(|status_message| wrap(status_message, area.width));
    let mut lines: Vec<_> = wrapped.take(3).map(|line| Line::styled(line, canvas.theme.warning())).collect();
    if let Some(game) = game {
        lines.extend(status::prompts(game, canvas, area.width));
        if lines.is_empty() {
            lines.push(status::turn(game, canvas));
        }
    }
    if lines.is_empty() {
        lines.extend(study::status(app, canvas.theme));
    }
    let (hints, codes): (Vec<_>, Vec<_>) = match study::buttons(app) {
        Some(buttons) => buttons.into_iter().map(|button| (button.hint, button.code)).unzip(),
        None => (hints::keys(app), Vec::new()),
    };
    let keys = canvas.keys(&hints, area.width);
    canvas.allow_clicks(Rect { y: area.bottom() - 1, height: 1, ..area }, &keys, &codes);
    lines.push(keys);
    let above = area.height.saturating_sub(lines.len() as u16);
    take(&mut area, above);
    Clear.render(area, canvas.buffer);
    for line in lines {
        canvas.line(&mut area, line);
    }
}
