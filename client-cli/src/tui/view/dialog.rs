//! Dialogs, each a box in the middle of the screen.

use crossterm::event::KeyCode;
use oddclusters_protocol::printable;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::canvas::{Canvas, centred, typing, wrap};
use super::{account_form, hints, study};
use crate::text::{Narrator, wording};
use crate::tui::message::Target;
use crate::tui::state::{App, Dialog, Field, Screen};

/// Draws a dialog, as high as its lines need.
pub(super) fn draw(app: &App, dialog: &Dialog, canvas: &mut Canvas<'_>, area: Rect) {
    const FRAME: u16 = 6;
    let width = area.width.min(60) - FRAME;
    let text = |text: &str, style: Style| wrap(text, width).into_iter().map(move |line| Line::styled(line, style));
    let fault = app.status_message.iter().flat_map(|fault| text(fault, canvas.theme.warning()));
    let lines: Vec<_> = match dialog {
        Dialog::Account(form) => account_form::lines(form, canvas.theme, width).into_iter().chain(fault).collect(),
        Dialog::Ask(question, answers) => {
            let keys: Vec<_> =
                answers.iter().map(|it| (it.key.map(String::from).unwrap_or_default(), &it.label)).collect();
            let mut keys: Vec<_> = keys.iter().map(|(key, label)| (key.as_str(), label.as_str())).collect();
            if keys.is_empty() {
                keys.push(("Enter", "go on"));
            }
            text(question, Style::new()).chain([Line::default(), canvas.keys(&keys, u16::MAX - 2)]).collect()
        }
        Dialog::Leave(_) => {
            let absence = app.game.as_ref().and_then(|game| game.room.absence());
            let question = format!("{} Leave?", absence.map(wording::absence).unwrap_or_default());
            let keys = canvas.keys(&[("y", "leave for now"), ("r", "resign"), ("n", "stay")], u16::MAX - 2);
            text(&question, Style::new()).chain([Line::default(), keys]).collect()
        }
        Dialog::Input(prompt) => text(&question(app, prompt.field), Style::new().bold())
            .chain([Line::default(), typing(&prompt.line, width).into()])
            .chain(matches(&prompt.names))
            .chain(fault)
            .collect(),
        Dialog::Wait(what) => text(&format!("{what}…"), Style::new()).collect(),
        Dialog::Keys => {
            let line = |(key, what): (&str, &'static str)| {
                Line::from(vec![Span::styled(format!("{key:<7}"), canvas.theme.accent()), what.into()])
            };
            let keys = match app.screen {
                Screen::Study(_) => study::all_keys(),
                _ => hints::all(app.game.as_ref().map(|game| &game.room)),
            };
            keys.into_iter().map(line).collect()
        }
    };
    let padding = u16::from(lines.len() as u16 + 4 <= area.height);
    let outer = centred(area, width + FRAME, lines.len() as u16 + 2 + 2 * padding);
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::symmetric(2, padding));
    let mut inner = block.inner(outer);
    Clear.render(outer, canvas.buffer);
    block.border_style(canvas.theme.accent()).render(outer, canvas.buffer);
    canvas.targets.spots.clear();
    canvas.targets.wheel_steps = false;
    match (dialog, lines.last()) {
        (Dialog::Ask(_, answers), Some(keys)) if !answers.is_empty() => {
            let codes: Vec<_> = answers.iter().map(|answer| answer.key.map(KeyCode::Char)).collect();
            canvas.allow_clicks(Rect { y: inner.bottom().saturating_sub(1), height: 1, ..inner }, keys, &codes);
        }
        (Dialog::Ask(..) | Dialog::Keys, _) => canvas.targets.spots.push((outer, Target::Key(KeyCode::Esc))),
        _ => {}
    }
    for line in lines {
        canvas.line(&mut inner, line);
    }
}

/// The prompt for a typed field.
fn question(app: &App, field: Field) -> String {
    let question = match field {
        Field::SeatName(seat) if let Some(game) = app.game.as_ref().filter(|game| game.room.seats.len() > 1) => {
            let colour = &game.room.description.pieces[seat].colour;
            return format!("What is {} ({colour}) called?", Narrator::of(&game.room).label(seat));
        }
        Field::Room => "Type or paste the room's ID, or its link.",
        Field::GameText(_) => "Type or paste a game's moves, a position, a room's ID or a link.",
        Field::GameFile(_) => "Which file holds the game?",
        Field::Save => "Save the game as:",
        Field::Name | Field::SeatName(_) => "What should other players call you?",
        Field::Server => "Which server? Leave it empty to play on this machine.",
        Field::Export => "Save all your games as:",
        Field::Invited => "Whom do you challenge?",
        Field::Profile => "Whose profile?",
        Field::Blocked => "Whom do you block? They can no longer challenge you, or be seated with you.",
        Field::Opponent => "Games against whom? Leave it empty for anybody.",
        Field::Key => "What is this server's key?",
    };
    question.to_owned()
}

/// The lines that list the files which a path could be completed to.
fn matches(names: &[String]) -> Vec<Line<'static>> {
    const SHOWN: usize = 6;
    let more = (names.len() > SHOWN).then(|| format!("and {} more", names.len() - SHOWN));
    names.iter().take(SHOWN).map(|name| printable(name)).chain(more).map(|line| line.dim().into()).collect()
}
