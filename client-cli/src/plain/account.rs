//! `account`: the menu of what a player can do with their account.

use super::console::Console;
use super::login::{login, logout, new_password, password, warn_if_exposed};
use super::questions::{Menu, Stop};
use crate::client::Client;
use crate::command::Login;
use crate::error::Error;
use crate::storage::Account;
use crate::text::{players, table, typed_path};

/// One line of the menu.
#[derive(Clone, Copy)]
enum Task {
    Sessions,
    Password,
    Blocks,
    Download,
    SignOut,
    Delete,
}

/// Asks for one thing to do with the account, and does it.
pub(crate) async fn account_menu(client: &mut Client, console: &mut Console) -> Result<(), Error> {
    client.signed_in()?;
    match (Menu { client, console }).account().await {
        Err(Stop::Failed(error)) => Err(error),
        _ => Ok(()),
    }
}

impl Menu<'_> {
    /// Asks for one thing to do with the account, and does it. A guest is offered to sign in or up.
    pub(super) async fn account(&mut self) -> Result<(), Stop> {
        let Some(account) = self.client.account() else {
            let is_new = self.pick_value("Account", &[("Sign in", false), ("Sign up", true)]).await?;
            return Ok(login(self.client, self.console, Login { is_new, ..Login::default() }).await?);
        };
        let tasks = [
            ("Sessions", Task::Sessions),
            ("Change the password", Task::Password),
            ("Blocked players", Task::Blocks),
            ("Download all games", Task::Download),
            ("Sign out", Task::SignOut),
            ("Delete the account", Task::Delete),
        ];
        match self.pick_value(&format!("{} on {}", account.player, account.server), &tasks).await? {
            Task::Sessions => self.sessions().await,
            Task::Password => Ok(self.change_password(&account).await?),
            Task::Blocks => self.blocks().await,
            Task::Download => self.download().await,
            Task::SignOut => Ok(logout(self.client, self.console).await?),
            Task::Delete => Ok(self.delete(&account).await?),
        }
    }

    /// Lists the other sessions, and ends the one that is chosen, or all.
    async fn sessions(&mut self) -> Result<(), Stop> {
        let mut others = self.client.me().await?.sessions;
        others.retain(|session| !session.current);
        if others.is_empty() {
            return Ok(self.console.say("You are signed in on this device alone.")?);
        }
        let mut choices = vec!["None".to_owned(), "All of them".to_owned()];
        choices.extend(table(&others.iter().map(players::session_cells).collect::<Vec<_>>()));
        match self.pick("Which of your other sessions is to end?", &choices).await? {
            0 => return Ok(()),
            1 => self.client.end_session(None).await?,
            chosen => self.client.end_session(Some(&others[chosen - 2].id)).await?,
        }
        Ok(self.console.say("Ended.")?)
    }

    /// Asks for the present password and a new one, and changes it.
    async fn change_password(&mut self, account: &Account) -> Result<(), Error> {
        warn_if_exposed(self.console, &account.server).await?;
        let old = password(self.console, "Present password:").await?;
        self.client.change_password(old, new_password(self.console).await?).await?;
        self.console.say(players::password_changed())
    }

    /// Lists the blocked players, and blocks or unblocks the one who is named.
    async fn blocks(&mut self) -> Result<(), Stop> {
        let blocked = self.client.me().await?.blocked;
        let names = if blocked.is_empty() { "nobody".to_owned() } else { blocked.join(", ") };
        self.console.explain(&format!("Blocked: {names}."))?;
        let Some(name) = self.read::<String>("A name to block or unblock, or Enter:").await? else { return Ok(()) };
        let was_blocked = blocked.iter().any(|it| it.to_lowercase() == name.to_lowercase());
        Ok(self.console.say(&self.client.set_blocked(&name, !was_blocked).await?)?)
    }

    /// Asks for a file's name, and writes every game of the account there. Without files, it prints them.
    async fn download(&mut self) -> Result<(), Stop> {
        if self.client.files().is_err() {
            return Ok(self.console.print_file(&self.client.all_games().await?).await?);
        }
        let file = self.read::<String>("File [my-games.pgn]:").await?;
        let path = typed_path(file.as_deref().unwrap_or("my-games.pgn"));
        self.client.export_games(path.clone()).await?;
        Ok(self.console.say(&format!("Saved to {}.", path.display()))?)
    }

    /// Says what deleting the account does, and deletes it if the player then gives their password.
    async fn delete(&mut self, account: &Account) -> Result<(), Error> {
        self.console.explain(players::deletion_warning())?;
        warn_if_exposed(self.console, &account.server).await?;
        self.client.delete_account(password(self.console, "Your password, to delete it:").await?).await?;
        self.console.say("The account is deleted.")
    }
}
