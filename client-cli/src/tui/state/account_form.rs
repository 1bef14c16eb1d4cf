//! The forms that take a password: signing in and up, changing the password, and deleting the account.

use oddclusters_protocol::{Credentials, Secret};
use tui_input::Input;

use crate::net::ServerUrl;
use crate::text::players;
use crate::tui::message::PlayersEffect;

/// What a form is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    SignIn,
    SignUp,
    ChangePassword,
    Delete,
}

/// What is typed into one line of a form.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Name,
    Password,
    NewPassword,
    /// The new password a second time.
    Again,
    /// The club's key.
    Key,
}

impl Entry {
    /// Whether what is typed is hidden.
    pub(crate) fn is_secret(self) -> bool {
        matches!(self, Self::Password | Self::NewPassword | Self::Again)
    }
}

/// A form, with one line being typed.
#[derive(Clone)]
pub(crate) struct AccountForm {
    pub(crate) purpose: Purpose,
    /// Where the password will go.
    pub(crate) server: ServerUrl,
    /// There is always one.
    pub(crate) lines: Vec<(Entry, Input)>,
    /// The index of the line being typed.
    pub(crate) focus: usize,
}

impl AccountForm {
    /// The fewest characters that a server takes in a new password.
    const SHORTEST_PASSWORD: usize = 8;

    /// An empty form.
    pub(crate) fn new(purpose: Purpose, server: ServerUrl) -> Self {
        let entries: &[Entry] = match purpose {
            Purpose::SignIn => &[Entry::Name, Entry::Password],
            Purpose::SignUp => &[Entry::Name, Entry::NewPassword, Entry::Again],
            Purpose::ChangePassword => &[Entry::Password, Entry::NewPassword, Entry::Again],
            Purpose::Delete => &[Entry::Password],
        };
        Self { purpose, server, lines: entries.iter().map(|&entry| (entry, Input::default())).collect(), focus: 0 }
    }

    /// Adds a line for the club's key, which starts with this text, unless there is one.
    pub(crate) fn ask_for_key(&mut self, known: &str) {
        if self.typed(Entry::Key).is_none() {
            self.lines.push((Entry::Key, known.into()));
        }
    }

    /// Moves to the first line that is of one of these kinds. Those of them that are hidden are emptied, since a slip
    /// in them cannot be seen.
    pub(crate) fn retype(&mut self, entries: &[Entry]) {
        self.focus = self.lines.iter().position(|(entry, _)| entries.contains(entry)).unwrap_or(self.focus);
        for (_, line) in self.lines.iter_mut().filter(|(entry, _)| entries.contains(entry) && entry.is_secret()) {
            line.reset();
        }
    }

    /// The effect that sends the form. If it cannot be sent, the form moves to the line at fault, and the error says why.
    pub(crate) fn submit(&mut self) -> Result<PlayersEffect, &'static str> {
        if let Some(empty) = self.lines.iter().position(|(_, line)| line.value().is_empty()) {
            self.focus = empty;
            return Err("This line is needed too.");
        }
        if self.typed(Entry::NewPassword) != self.typed(Entry::Again) {
            self.retype(&[Entry::NewPassword, Entry::Again]);
            return Err(players::passwords_differ());
        }
        if self.typed(Entry::NewPassword).is_some_and(|password| password.chars().count() < Self::SHORTEST_PASSWORD) {
            self.retype(&[Entry::NewPassword, Entry::Again]);
            return Err("That password is too short. A few words are best.");
        }
        let secret = |entry| Secret::from(self.typed(entry).unwrap_or_default().to_owned());
        let credentials = |password| {
            let mut credentials =
                Credentials::new(self.typed(Entry::Name).unwrap_or_default().trim(), secret(password));
            credentials.key = self.typed(Entry::Key).map(|key| key.trim().to_owned().into());
            Box::new(credentials)
        };
        Ok(match self.purpose {
            Purpose::SignIn => PlayersEffect::SignIn(self.server.clone(), credentials(Entry::Password)),
            Purpose::SignUp => PlayersEffect::SignUp(self.server.clone(), credentials(Entry::NewPassword)),
            Purpose::ChangePassword => {
                PlayersEffect::ChangePassword(secret(Entry::Password), secret(Entry::NewPassword))
            }
            Purpose::Delete => PlayersEffect::DeleteAccount(secret(Entry::Password)),
        })
    }

    /// The text of a line, if the form has that line.
    fn typed(&self, wanted: Entry) -> Option<&str> {
        self.lines.iter().find(|(entry, _)| *entry == wanted).map(|(_, line)| line.value())
    }
}
