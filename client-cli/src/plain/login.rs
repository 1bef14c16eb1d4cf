//! `login` and `logout`.

use oddclusters_protocol::{Credentials, Secret, SignUp};

use super::console::Console;
use crate::client::Client;
use crate::command::Login;
use crate::error::Error;
use crate::net::ServerUrl;
use crate::storage::Account;
use crate::text::{players, wording};

/// Signs in to the player's server, or up. It then offers to adopt the seats that this device holds there as a guest.
pub(crate) async fn login(client: &Client, console: &mut Console, login: Login) -> Result<(), Error> {
    let server = client.lasting_server().ok_or(Error::NoServer)?;
    let rule = client.accounts_at(&server).await?.sign_up;
    let key = match rule {
        SignUp::Closed if login.is_new => {
            return Err(Error::Other(format!("{server} takes no new players. Ask its operator for an account.")));
        }
        SignUp::Key if login.is_new => Some(club_key(client, console).await?),
        _ => None,
    };
    let name = match login.player {
        Some(name) => name,
        None if console.is_interactive() => console.ask("Name:").await?.ok_or_else(cancelled)?,
        None => return Err(Error::Other("Give the player's name, as in `oddclusters login Ada`.".into())),
    };
    warn_if_exposed(console, &server).await?;
    let password = if login.is_new { new_password(console).await? } else { password(console, "Password:").await? };
    let mut credentials = Credentials::new(name, password);
    credentials.key = key;
    credentials.bot = login.is_bot;
    let account = if login.is_new {
        client.sign_up(&server, credentials).await?
    } else {
        client.sign_in(&server, credentials).await?
    };
    console.say(&format!("{} is signed in to {server}.", account.player))?;
    offer_adoption(client, console, &account, login.adopts).await
}

/// Signs out of the player's server.
pub(crate) async fn logout(client: &Client, console: &mut Console) -> Result<(), Error> {
    let servers: Vec<_> = client.accounts().all().iter().map(|account| account.server.to_string()).collect();
    match client.account() {
        Some(account) => console.explain(&client.sign_out(&account).await?),
        None if servers.is_empty() => console.say("Nobody is signed in."),
        None => Err(Error::Other(format!("You are signed in to {}. Choose with --server.", servers.join(" and ")))),
    }
}

/// Warns if a password would reach this server unencrypted, and lets a person stop there.
pub(super) async fn warn_if_exposed(console: &mut Console, server: &ServerUrl) -> Result<(), Error> {
    let Some(warning) = players::password_warning(server) else { return Ok(()) };
    console.warn(&warning);
    if console.is_interactive() && !console.confirm("Go on?", false).await? { Err(cancelled()) } else { Ok(()) }
}

/// Asks for a password.
pub(super) async fn password(console: &mut Console, prompt: &str) -> Result<Secret, Error> {
    let missing = || Error::Other("No password was given. Type it when asked, or pipe it in as a line.".into());
    console.password(prompt).await?.filter(|password| !password.reveal().is_empty()).ok_or_else(missing)
}

/// Asks for a new password. At a terminal, where a slip cannot be seen, it must be typed twice.
pub(super) async fn new_password(console: &mut Console) -> Result<Secret, Error> {
    loop {
        let first = password(console, "New password, of at least 8 characters:").await?;
        if !console.is_typed_at() || first == password(console, "The same again:").await? {
            return Ok(first);
        }
        console.say(players::passwords_differ())?;
    }
}

/// The club's key: the one that the player has set, or else one that a person types.
async fn club_key(client: &Client, console: &mut Console) -> Result<Secret, Error> {
    match client.settings.preferences.key.clone() {
        Some(key) => Ok(key.into()),
        None if console.is_interactive() => Ok(console.ask("The club's key:").await?.ok_or_else(cancelled)?.into()),
        None => Err(Error::Other("Signing up there needs the club's key. Give it with --key.".into())),
    }
}

/// Adopts this device's guest seats if the player has agreed or now does. A script is only told that there are some.
async fn offer_adoption(
    client: &Client,
    console: &mut Console,
    account: &Account,
    has_agreed: bool,
) -> Result<(), Error> {
    let games = client.guest_seats(&account.server)?.len();
    if games == 0 {
        return Ok(());
    }
    if !has_agreed && !console.is_interactive() {
        let games = wording::count(games, "game");
        return console
            .say(&format!("This device has played {games} there as a guest. To take them over, add --adopt."));
    }
    if has_agreed || console.confirm(&players::adoption_question(games, &account.player), false).await? {
        console.explain(&client.adopt_guest_seats(account).await?)?;
    }
    Ok(())
}

/// The error for a player who has stopped at a question.
fn cancelled() -> Error {
    Error::Other("Stopped. No password was sent.".into())
}
