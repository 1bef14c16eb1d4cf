//! The invitation screen: the room's ID, the command, the link, and its QR code where that fits.

use qrcode::{EcLevel, QrCode};
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Span;

use super::canvas::{Canvas, centred, take};
use crate::client::Invitation;
use crate::session::Room;
use crate::text::{Colours, Glyphs};

/// Draws the screen. The command has the whole width, so that it can be selected as one line.
pub(super) fn draw(invitation: &Invitation, room: &Room, canvas: &mut Canvas<'_>, area: Rect) {
    let mut area = centred(area, 78, 26);
    let (heading, who) = match invitation.is_handoff {
        true => ("Move your seat to another device", "There, within 5 minutes, type:"),
        false if invitation.link.is_none() => ("Invite your opponent", "In another terminal, they type:"),
        false => ("Invite your opponent", "They type:"),
    };
    if area.height > 20 {
        take(&mut area, 1);
    }
    canvas.line(&mut area, vec![heading.bold(), format!(". {who}").into()]);
    canvas.text(&mut area, &invitation.commands[0], canvas.theme.accent());
    if let Some(ssh) = &invitation.ssh {
        let host_key = ssh.host_key.as_ref().map(|key| format!(" (host key {key})").dim()).unwrap_or_default();
        canvas.line(&mut area, vec!["or, over ssh:".into(), host_key]);
        canvas.text(&mut area, &ssh.command, canvas.theme.accent());
    }
    take(&mut area, 1);
    let code = invitation.link.as_ref().and_then(|link| QrCode::with_error_correction_level(link, EcLevel::L).ok());
    area.width -= code.map_or(0, |code| draw_code(&code, canvas, area));

    canvas.line(&mut area, vec!["Room  ".dim(), room.id.to_string().bold()]);
    if let Some(link) = &invitation.link {
        take(&mut area, 1);
        canvas.line(&mut area, "Link".dim());
        canvas.text(&mut area, link, Style::new());
    }
    let warning = invitation.is_handoff.then_some("Whoever has this can play your seat. It works once.");
    let listed =
        (room.state.public && !invitation.is_handoff).then_some("The room is in the lobby while you are here.");
    for note in [warning, listed, invitation.note].into_iter().flatten() {
        take(&mut area, 1);
        canvas.text(&mut area, note, Style::new());
    }
    if room.state.players.contains(&None) {
        take(&mut area, 1);
        canvas.line(&mut area, Span::styled("Waiting for an opponent…", canvas.theme.good()));
    }
    if invitation.commands.len() > 1 {
        take(&mut area, 1);
        canvas.line(&mut area, "From this machine's other networks".dim());
        for command in &invitation.commands[1..] {
            canvas.text(&mut area, command, Style::new());
        }
    }
}

/// Draws a code at the right of an area, dark on light and two modules to a character. Returns the width that it took.
fn draw_code(code: &QrCode, canvas: &mut Canvas<'_>, area: Rect) -> u16 {
    const MARGIN: usize = 2;
    const TEXT: u16 = 30;
    let side = (code.width() + 2 * MARGIN) as u16;
    if canvas.theme.glyphs == Glyphs::Ascii || side + TEXT > area.width || side.div_ceil(2) > area.height {
        return 0;
    }
    // With no colours, the text's own colour has to be the light one, as it is on a dark terminal.
    let is_inverted = canvas.theme.colours == Colours::None;
    let is_filled = |x: u16, y: u16| {
        let [x, y] = [x, y].map(|at| usize::from(at).checked_sub(MARGIN).filter(|&at| at < code.width()));
        x.zip(y).is_some_and(|at| code[at] == qrcode::Color::Dark) != is_inverted
    };
    let style =
        Style::new().fg(canvas.theme.colour([0; 3], Color::Black)).bg(canvas.theme.colour([0xff; 3], Color::Gray));
    let place = Rect::new(area.right() - side, area.y, side, side.div_ceil(2));
    for at in place.positions() {
        let x = at.x - place.x;
        let y = 2 * (at.y - place.y);
        let symbol = [[' ', '▄'], ['▀', '█']][usize::from(is_filled(x, y))][usize::from(is_filled(x, y + 1))];
        canvas.buffer[at].set_char(symbol).set_style(style);
    }
    side + 2
}
