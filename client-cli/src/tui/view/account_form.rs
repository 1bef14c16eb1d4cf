//! The lines of a form that takes a password.

use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::Input;

use super::canvas::{typing, wrap};
use super::theme::Theme;
use crate::text::players;
use crate::tui::state::{AccountForm, Entry, Purpose};

/// The form's heading, any warnings, and what is typed, with a mark in place of each character of a password.
pub(super) fn lines(form: &AccountForm, theme: Theme, width: u16) -> Vec<Line<'static>> {
    const LABEL: usize = 16;
    let text = |text: &str, style: Style| wrap(text, width).into_iter().map(move |line| Line::styled(line, style));
    let server = form.server.authority();
    let (heading, note) = match form.purpose {
        Purpose::SignIn => (format!("Sign in to {server}"), None),
        Purpose::SignUp => (format!("Sign up on {server}"), Some("Choose a password of at least 8 characters.")),
        Purpose::ChangePassword => ("Change the password".to_owned(), Some("Your other devices will be signed out.")),
        Purpose::Delete => ("Delete the account".to_owned(), Some(players::deletion_warning())),
    };
    let mut lines: Vec<_> = text(&heading, Style::new().bold()).collect();
    lines.extend(note.into_iter().flat_map(|note| text(note, Style::new())));
    lines.extend(players::password_warning(&form.server).iter().flat_map(|warning| text(warning, theme.warning())));
    lines.push(Line::default());
    for (index, (entry, line)) in form.lines.iter().enumerate() {
        let hidden = || Input::new("•".repeat(line.value().chars().count())).with_cursor(line.cursor());
        let shown = if entry.is_secret() { hidden() } else { line.clone() };
        let (style, typed) = if index == form.focus {
            (theme.accent(), typing(&shown, width.saturating_sub(LABEL as u16)))
        } else {
            (Style::new(), vec![shown.value().to_owned().into()])
        };
        lines.push([Span::styled(format!("{:LABEL$}", label(*entry)), style)].into_iter().chain(typed).collect());
    }
    lines
}

/// What a line is called.
fn label(entry: Entry) -> &'static str {
    match entry {
        Entry::Name => "Name",
        Entry::Password => "Password",
        Entry::NewPassword => "New password",
        Entry::Again => "The same again",
        Entry::Key => "The club's key",
    }
}
