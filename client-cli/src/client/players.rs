//! Other players: their profiles, the ladders, and blocking.

use oddclusters_protocol::{Ladder, Profile};
use serde::de::DeserializeOwned;

use super::Client;
use crate::error::Error;
use crate::net::escaped;

impl Client {
    /// A player's profile on the user's server.
    pub(crate) async fn profile(&self, name: &str) -> Result<Profile, Error> {
        self.ask_about_players(&format!("/api/v1/players/{}", escaped(name))).await
    }

    /// A page of a game's ladder: the first, or the one that an earlier page named as its `next`.
    pub(crate) async fn ladder(&self, game: &str, page: Option<&str>) -> Result<Ladder, Error> {
        let page = page.map(|page| format!("?page={}", escaped(page))).unwrap_or_default();
        self.ask_about_players(&format!("/api/v1/ladders/{}{page}", escaped(game))).await
    }

    /// Blocks a player, or lifts the block. Returns the sentence that says so.
    pub(crate) async fn set_blocked(&self, name: &str, is_blocked: bool) -> Result<String, Error> {
        let server = self.signed_in()?.endpoint();
        let route = format!("/api/v1/me/blocks/{}", escaped(name));
        if is_blocked {
            server.put(&route).await.map(|()| format!("{name} is blocked."))
        } else {
            server.delete(&route).await.map(|()| format!("{name} is no longer blocked."))
        }
    }

    /// Sends a GET to the user's server. If that fails because the server has no players, the error says so.
    async fn ask_about_players<T: DeserializeOwned>(&self, route: &str) -> Result<T, Error> {
        let server = self.lasting_server().ok_or(Error::NoServer)?;
        let answer = self.endpoint(&server).get_json(route).await;
        if let Err(Error::Refused(_) | Error::WrongService { .. }) = answer {
            self.accounts_at(&server).await?;
        }
        answer
    }
}
