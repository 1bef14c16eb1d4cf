//! Signing up, in and out, and what a player can do with their account.

use std::collections::HashSet;

use oddclusters_protocol::{Code, Credentials, GuestSeat, Me, PasswordCheck, Secret, SignedIn};

use super::Client;
use crate::error::Error;
use crate::net::{ServerUrl, escaped};
use crate::storage::{Account, Place, SavedSeat};
use crate::text::wording;

impl Client {
    /// The account on the player's server, if they are signed in there.
    pub(crate) fn account(&self) -> Option<Account> {
        self.accounts().at(&self.lasting_server()?)
    }

    /// The account on the player's server. The error says how to sign in.
    pub(crate) fn signed_in(&self) -> Result<Account, Error> {
        let server = self.lasting_server().ok_or(Error::NoServer)?;
        let signed_out = || Error::SignInRequired { why: "You are not signed in.".into(), server: server.to_string() };
        self.accounts().at(&server).ok_or_else(signed_out)
    }

    /// Makes an account, and signs in to it.
    pub(crate) async fn sign_up(&self, server: &ServerUrl, credentials: Credentials) -> Result<Account, Error> {
        self.start_session(server, "/api/v1/players", credentials).await
    }

    /// Signs in, in place of whoever was signed in to that server.
    pub(crate) async fn sign_in(&self, server: &ServerUrl, credentials: Credentials) -> Result<Account, Error> {
        self.start_session(server, "/api/v1/sessions", credentials).await
    }

    /// Asks a route for a session and stores it, and then ends the one that it replaces.
    async fn start_session(&self, server: &ServerUrl, route: &str, mut asked: Credentials) -> Result<Account, Error> {
        asked.device = Some(self.settings.device.clone());
        asked.shared = self.settings.is_shared_device;
        let SignedIn { session, player, .. } = self.guest_endpoint(server).post(route, &asked).await?;
        let account = Account { server: server.clone(), player, session, network: self.surroundings.network.clone() };
        let replaced = self.accounts().at(server);
        self.accounts().store(&account)?;
        if let Some(replaced) = replaced {
            _ = end_current_session(&replaced).await;
        }
        Ok(account)
    }

    /// Removes every trace of an account from this device, and then asks its server to end the session. Returns the
    /// sentence that says how that went.
    pub(crate) async fn sign_out(&self, account: &Account) -> Result<String, Error> {
        self.accounts().remove(|stored| stored == account)?;
        let Account { player, server, .. } = account;
        Ok(match end_current_session(account).await {
            Ok(()) | Err(Error::SignedOut { .. }) => format!("{player} is signed out of {server}."),
            Err(_) => format!(
                "{player} is signed out on this device. {server} did not answer, so it lists the session until that \
                 expires or you end it from another device."
            ),
        })
    }

    /// If an error says that a session has ended, removes every trace of it from this device.
    pub(crate) fn forget_ended_session(&self, error: &Error) {
        if let Error::SignedOut { session, .. } = error {
            _ = self.accounts().remove(|stored| stored.session == *session);
        }
    }

    /// The player's sessions and blocks.
    pub(crate) async fn me(&self) -> Result<Me, Error> {
        self.signed_in()?.endpoint().get_json("/api/v1/me").await
    }

    /// Ends the session with this ID, or with `None` every one but this device's.
    pub(crate) async fn end_session(&self, id: Option<&str>) -> Result<(), Error> {
        self.signed_in()?.endpoint().delete(&format!("/api/v1/sessions/{}", escaped(id.unwrap_or("others")))).await
    }

    /// Changes the password, which ends the player's other sessions.
    pub(crate) async fn change_password(&self, old: Secret, new: Secret) -> Result<(), Error> {
        self.signed_in()?.endpoint().post("/api/v1/me/password", &PasswordCheck::new(old, Some(new))).await
    }

    /// Deletes the account from its server, and every trace of it from this device.
    pub(crate) async fn delete_account(&self, password: Secret) -> Result<(), Error> {
        let account = self.signed_in()?;
        account.endpoint().post::<()>("/api/v1/me/deletion", &PasswordCheck::new(password, None)).await?;
        self.accounts().remove(|stored| *stored == account)
    }

    /// The seats that this device holds on a server as a guest, the earliest played first.
    pub(crate) fn guest_seats(&self, server: &ServerUrl) -> Result<Vec<SavedSeat>, Error> {
        let is_there = |saved: &SavedSeat| matches!(&saved.place, Place::Remote(known) if known.is_same(server));
        let saved_seats = self.seat_store().contents()?.saved_seats.into_iter().rev();
        Ok(saved_seats.filter(|saved| !saved.is_players && !saved.seats.is_empty() && is_there(saved)).collect())
    }

    /// Gives an account this device's guest seats on its server, and deletes their files. Returns the sentences that say
    /// how that went.
    pub(crate) async fn adopt_guest_seats(&self, account: &Account) -> Result<String, Error> {
        let mut tokens = HashSet::new();
        let mut adopted = 0;
        let mut refusals = Vec::new();
        for saved in self.guest_seats(&account.server)? {
            let Some(room) = saved.room else { continue };
            match account.endpoint().post("/api/v1/me/seats", &GuestSeat::new(room, saved.token)).await {
                Ok(()) => _ = tokens.insert(*saved.token.as_bytes()),
                // A rematch has passed to the account together with the game before it.
                Err(Error::Refused(why)) if why.code == Code::BadToken && tokens.contains(saved.token.as_bytes()) => {}
                Err(Error::Refused(why)) => {
                    refusals.push(why.message);
                    continue;
                }
                Err(error) => return Err(error),
            }
            saved.delete()?;
            adopted += 1;
        }
        let kept = refusals.first().map(|why| format!(" {} could not be. {why}", refusals.len())).unwrap_or_default();
        Ok(format!("Added to your account: {}.{kept}", wording::count(adopted, "game")))
    }
}

/// Asks an account's server to end its session.
async fn end_current_session(account: &Account) -> Result<(), Error> {
    account.endpoint().delete("/api/v1/sessions/current").await
}
