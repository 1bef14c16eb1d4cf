//! What stands beside the board: the players, the result, the moves and the chat.

use oddclusters_protocol::{Description, PastMove, Seat, State};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};
use tokio::time::Instant;

use super::canvas::{Canvas, take, wrap};
use super::theme::Palette;
use crate::session::Room;
use crate::text::wording;
use crate::tui::state::Game;

/// Draws a live game's panel. The moves and the chat share whatever the rest leaves.
pub(super) fn draw(game: &Game, now: Instant, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    let Room { state, description, attendance, .. } = &game.room;
    let is_spacious = area.height >= 20 || area.height >= 16 && !game.room.has_chat_partners();
    for seat in Seat::BOTH {
        player(state, seat, game.animation.scene().score[seat], palette, canvas, &mut area);
        standing(&game.room, seat, now, canvas, &mut area);
        take(&mut area, u16::from(is_spacious || seat == Seat::Second));
    }
    if !game.animation.is_behind() {
        result(state, canvas, &mut area);
    }
    let left = state.turns.filter(|_| state.result.is_none()).map(|turns| turns.saturating_sub(state.moves / 2));
    let turns = wording::turn(state).zip(left).map(|(turn, left)| format!("{turn}, {left} left"));
    let watchers = (attendance.watchers > 0).then(|| format!("{} watching", attendance.watchers));
    if turns.is_some() || watchers.is_some() {
        canvas.split_line(&mut area, turns.unwrap_or_default(), watchers.unwrap_or_default().dim());
        take(&mut area, is_spacious.into());
    }
    if let Some(series) = wording::series(state) {
        canvas.line(&mut area, series);
    }
    let has_chat =
        game.room.has_chat_partners() && (state.result.is_none() || game.room.visible_chat().next().is_some());
    let rows = if has_chat { area.height / 2 } else { area.height };
    moves(&game.list.moves, game.list.moves.len(), description, canvas, take(&mut area, rows));
    chat(&game.room, canvas, area);
}

/// A player's piece, name and count.
pub(super) fn player(
    state: &State,
    seat: Seat,
    count: u16,
    palette: Palette,
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
) {
    let name = if state.players[seat].is_some() { state.name(seat).bold() } else { "Free seat".dim() };
    canvas.split_line(area, vec![palette.badge(seat), " ".into(), name], count.to_string().bold());
}

/// Why the game ended and who won, in a box, if it has ended.
pub(super) fn result(state: &State, canvas: &mut Canvas<'_>, area: &mut Rect) {
    let Some([why, verdict]) = state.result.map(|result| wording::ending(result, state)) else { return };
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let rows = [&verdict, &why].map(|text| wrap(text, block.inner(*area).width).len()).iter().sum::<usize>();
    let outer = take(area, rows as u16 + 2);
    let mut inner = block.inner(outer);
    block.border_style(canvas.theme.good()).render(outer, canvas.buffer);
    canvas.text(&mut inner, &verdict, canvas.theme.good().bold());
    canvas.text(&mut inner, &why, Style::new());
}

/// Draws the rows of the move list around move `at`, which is highlighted. Its cost does not grow with the game.
pub(super) fn moves(list: &[PastMove], at: usize, game: &Description, canvas: &mut Canvas<'_>, mut area: Rect) {
    if area.height < 2 {
        return;
    }
    canvas.heading(&mut area, "Moves");
    let rows = usize::from(area.height);
    let digits = list.len().max(10).ilog10() as usize + 1;
    let first = (at.div_ceil(2) + rows / 2).min(list.len().div_ceil(2)).saturating_sub(rows);
    for (row, pair) in list.chunks(2).enumerate().skip(first).take(rows) {
        let spans = (2 * row + 1..).zip(pair).flat_map(|(number, made)| {
            let name = format!("{:<7}", game.name(made.square).unwrap_or_default());
            [
                format!("{number:>digits$}. ").dim(),
                Span::styled(name, if number == at { canvas.theme.accent() } else { Style::new() }),
            ]
        });
        canvas.line(&mut area, spans.collect::<Line<'_>>());
    }
}

/// Draws the line under a player's name: whether they are to move, whether they are connected, and their clock.
fn standing(room: &Room, seat: Seat, now: Instant, canvas: &mut Canvas<'_>, area: &mut Rect) {
    let theme = canvas.theme;
    let is_own = room.seats.contains(&seat);
    let link = match (is_own, room.lost_at.is_some()) {
        (true, true) => Span::styled("offline", theme.warning()),
        (true, false) if room.seats.len() == 1 => Span::styled("you, online", theme.good()),
        _ if !room.is_remote(seat) => {
            room.state.players[seat].as_ref().and_then(|it| it.level).map(|it| it.to_string()).unwrap_or_default().dim()
        }
        (_, true) => "out of sight".dim(),
        _ if room.attendance.is_away[seat] => Span::styled("away", theme.warning()),
        _ => Span::styled("online", theme.good()),
    };
    let is_moving = room.state.to_move == Some(seat);
    let turn = if is_moving { Span::styled(" ›  ", theme.accent()) } else { "    ".into() };
    let words = if is_moving && link.content.is_empty() { "to move".dim() } else { link };
    let clock = room.time_left(seat, now).map(|left| {
        let style = if left < 20_000 { theme.warning() } else { Style::new().bold() };
        let is_running = room.state.clock.is_some_and(|clocks| clocks.running == Some(seat));
        Span::styled(format!(" {} ", wording::time(left)), if is_running { style.reversed() } else { style.not_bold() })
    });
    canvas.split_line(area, vec![turn, words], clock.unwrap_or_default());
}

/// The latest lines of chat.
fn chat(room: &Room, canvas: &mut Canvas<'_>, mut area: Rect) {
    if area.height < 2 {
        return;
    }
    canvas.heading(&mut area, if room.is_muted { "Chat (muted)" } else { "Chat" });
    let wrapped = room.visible_chat().rev().flat_map(|line| {
        let style = if room.seats.contains(&line.seat) { Style::new().dim() } else { Style::new() };
        let rows = wrap(&format!("{}: {}", room.state.name(line.seat), line.text), area.width);
        rows.into_iter().rev().map(move |row| Line::styled(row, style))
    });
    let latest: Vec<_> = wrapped.take(area.height.into()).collect();
    for line in latest.into_iter().rev() {
        canvas.line(&mut area, line);
    }
}
