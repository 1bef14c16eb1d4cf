//! What stands beside the board: the players, the result, the moves and the chat.

use oddclusters_protocol::{Description, PastMove, RatingChange, Seat};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Padding, Widget};
use tokio::time::Instant;

use super::canvas::{Canvas, take, wrap};
use super::chat;
use super::theme::Palette;
use crate::session::{Countdown, Room};
use crate::text::{Label, Narrator, players, wording};
use crate::tui::state::Game;

/// Draws a live game's panel. The moves and the chat share whatever the rest leaves, and the chat gets it if that is
/// little.
pub(super) fn draw(game: &Game, now: Instant, palette: Palette, canvas: &mut Canvas<'_>, mut area: Rect) {
    const SHARED_ROWS: u16 = 6;
    let room = &game.room;
    let Room { state, description, attendance, .. } = room;
    let narrator = Narrator::of(room);
    let is_spacious = area.height >= 20 || area.height >= 16 && !room.has_chat_partners();
    for seat in Seat::BOTH {
        player(narrator, seat, game.animation.scene().score[seat], palette, canvas, &mut area);
        standing(room, seat, game.rating_changes.map(|changes| changes[seat]), now, canvas, &mut area);
        take(&mut area, u16::from(is_spacious || seat == Seat::Second));
    }
    if let Some(series) = narrator.series() {
        canvas.text(&mut area, &series, Style::new());
    }
    if let Some(note) = clock_note(room, now) {
        canvas.text(&mut area, &note, canvas.theme.warning());
    }
    if !game.animation.is_behind() {
        result(narrator, canvas, &mut area);
    }
    if let Some(terms) = special_terms(room) {
        canvas.line(&mut area, terms.dim());
    }
    let left = state.turns.filter(|_| state.result.is_none()).map(|turns| turns.saturating_sub(state.moves / 2));
    let turns = wording::turn(state).zip(left).map(|(turn, left)| format!("{turn}, {left} left"));
    let watchers = (attendance.watchers > 0).then(|| format!("{} watching", attendance.watchers));
    if turns.is_some() || watchers.is_some() {
        canvas.split_line(&mut area, turns.unwrap_or_default(), watchers.unwrap_or_default().dim());
        take(&mut area, is_spacious.into());
    }
    let has_chat = room.visible_chat().next().is_some() || room.is_muted && room.has_chat_partners();
    let rows = match (has_chat, area.height) {
        (false, rows) => rows,
        (true, ..SHARED_ROWS) => 0,
        (true, rows) => rows / 2,
    };
    moves(&game.list.moves, description, canvas, take(&mut area, rows));
    chat::draw(game, canvas, area);
}

/// A player's piece, label and count.
pub(super) fn player(
    narrator: Narrator<'_>,
    seat: Seat,
    count: u16,
    palette: Palette,
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
) {
    let is_taken = narrator.state.players[seat].is_some();
    let kept_for = narrator.state.invitation.as_ref().map_or("Free seat", |invited| &invited.player);
    let label = if is_taken { narrator.label(seat).to_string().bold() } else { kept_for.dim() };
    // The tag stands on the right, where a long name cannot push it out of view.
    let tag = narrator.tag(seat).map(|tag| format!("{tag}  ")).unwrap_or_default();
    canvas.split_line(area, vec![palette.badge(seat), " ".into(), label], vec![tag.dim(), count.to_string().bold()]);
}

/// The line that says that an unfinished game is rated, or slow.
fn special_terms(room: &Room) -> Option<String> {
    let days = room.state.days.map(wording::days);
    match (room.state.rated, days) {
        _ if room.state.result.is_some() => None,
        (true, Some(days)) => Some(format!("Rated, {days}")),
        (true, None) => Some("Rated".to_owned()),
        (false, days) => days,
    }
}

/// Why the game ended and who won, in a box, if it has ended. The box is green only for a win that is not the reader's
/// loss.
fn result(narrator: Narrator<'_>, canvas: &mut Canvas<'_>, area: &mut Rect) {
    let Some(result) = narrator.state.result else { return };
    let [why, verdict] = narrator.ending(result);
    let is_lost = result.winner.is_some_and(|winner| narrator.own == [winner.other()]);
    let style = if result.winner.is_some() && !is_lost { canvas.theme.good() } else { Style::new() };
    let (heading, rest) = if is_lost { ("You lost.".to_owned(), vec![why, verdict]) } else { (verdict, vec![why]) };
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    let rows = rest.iter().chain([&heading]).map(|text| wrap(text, block.inner(*area).width).len()).sum::<usize>();
    let outer = take(area, rows as u16 + 2);
    let mut inner = block.inner(outer);
    block.border_style(style).render(outer, canvas.buffer);
    canvas.text(&mut inner, &heading, style.bold());
    for sentence in &rest {
        canvas.text(&mut inner, sentence, Style::new());
    }
}

/// Draws the rows of the move list up to the last move, which is highlighted. Its cost does not grow with the game.
fn moves(list: &[PastMove], game: &Description, canvas: &mut Canvas<'_>, mut area: Rect) {
    if area.height < 2 {
        return;
    }
    canvas.heading(&mut area, "Moves");
    let rows = usize::from(area.height);
    let digits = list.len().max(10).ilog10() as usize + 1;
    let first = list.len().div_ceil(2).saturating_sub(rows);
    for (row, pair) in list.chunks(2).enumerate().skip(first).take(rows) {
        let spans = (2 * row + 1..).zip(pair).flat_map(|(number, made)| {
            let name = format!("{:<7}", game.name(made.square).unwrap_or_default());
            [
                format!("{number:>digits$}. ").dim(),
                Span::styled(name, if number == list.len() { canvas.theme.accent() } else { Style::new() }),
            ]
        });
        canvas.line(&mut area, spans.collect::<Line<'_>>());
    }
}

/// Draws the line under a player's name: whether they are to move, whether they are connected, and their clock. After
/// a rated game, their new rating replaces the clock.
fn standing(
    room: &Room,
    seat: Seat,
    change: Option<RatingChange>,
    now: Instant,
    canvas: &mut Canvas<'_>,
    area: &mut Rect,
) {
    let theme = canvas.theme;
    let is_own = room.seats.contains(&seat);
    let is_alone = room.seats.len() == 1;
    let link = match (is_own, room.lost_at.is_some()) {
        (true, true) => Span::styled("offline", theme.warning()),
        (true, false) if room.unnamed_seats().contains(&seat) && (!is_alone || room.has_remote_player()) => {
            "@ adds a name".dim()
        }
        (true, false) if is_alone && Narrator::of(room).label(seat) != Label::You => "you".dim(),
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
        let (sign, style) =
            if room.is_low_on_time(seat, now) { ("! ", theme.danger()) } else { ("", Style::new().bold()) };
        let is_running = room.running_clock() == Some(seat);
        Span::styled(
            format!(" {sign}{} ", wording::time(left)),
            if is_running { style.reversed() } else { style.not_bold() },
        )
    });
    let rating = change.map(|change| {
        let style = if change.after > change.before { theme.good() } else { Style::new() };
        Span::styled(players::rating_change(change), style.bold())
    });
    canvas.split_line(area, vec![turn, words], rating.or(clock).unwrap_or_default());
}

/// What the clocks' faces do not tell: that they are paused, and what is being counted down.
fn clock_note(room: &Room, now: Instant) -> Option<String> {
    const PAUSED: &str = "The clocks wait for both players.";
    let Some((countdown, left)) = room.countdown(now) else {
        let is_paused = room.state.clock?.paused && room.state.result.is_none() && room.lost_at.is_none();
        return is_paused.then(|| PAUSED.to_owned());
    };
    let seconds = left.as_millis().div_ceil(1000);
    let left = wording::time_in_list(seconds as u64 * 1000);
    Some(match countdown {
        Countdown::FirstMove => Narrator::of(room).first_move_warning(&left)?,
        Countdown::StartClocks => format!("{PAUSED} You may start them in {left}."),
        Countdown::Claim => format!("You may claim the win in {left}."),
        Countdown::Hold => format!("The clocks go on in {seconds} s."),
    })
}
