//! Challenges to the player: hearing of them, and turning them down. One is accepted by joining its room.
//! A tournament's game that has begun is heard of in the same way.

use oddclusters_protocol::{RoomId, Topic};

use super::{Client, MyGame};
use crate::error::Error;
use crate::net::{ListEvent, ServerUrl, Subscriptions, escaped};
use crate::storage::{Account, Place};

/// How a challenge is turned down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rejection {
    Decline,
    /// Declines it, and every later one from the same player.
    Block,
}

/// The open challenges to a player and their urgent games in tournaments, kept up to date by their server.
pub(crate) struct Challenges {
    client: Client,
    server: ServerUrl,
    subscriptions: Subscriptions,
    /// In the order in which they were first heard of.
    open: Vec<MyGame>,
}

impl Challenges {
    /// Waits for challenges and pairings that have not been heard of yet. It is safe to cancel.
    pub(crate) async fn next(&mut self) -> Vec<MyGame> {
        loop {
            let ListEvent::Games(list) = self.subscriptions.next().await else { continue };
            let mut listed = self.client.listed_games(&self.server, list.games);
            listed.retain(|game| game.is_challenge() || game.is_timed_pairing() || game.is_new_pairing());
            self.open.retain(|known| listed.iter().any(|it| it.room == known.room));
            listed.retain(|it| self.open.iter().all(|known| known.room != it.room));
            self.open.extend(listed.iter().cloned());
            if !listed.is_empty() {
                return listed;
            }
        }
    }

    /// The open challenge that was heard of last.
    pub(crate) fn latest(&self) -> Option<&MyGame> {
        self.open.iter().rfind(|game| game.is_challenge())
    }

    /// The tournament's game that was heard of last.
    pub(crate) fn latest_pairing(&self) -> Option<&MyGame> {
        self.open.iter().rfind(|game| game.tournament().is_some())
    }
}

impl Client {
    /// Starts to listen for challenges on the player's server, if they are signed in there.
    pub(crate) fn challenges(&self) -> Option<Challenges> {
        let account = self.account()?;
        let subscriptions = Subscriptions::open(account.endpoint(), vec![Topic::Games], self.settings.heartbeat);
        Some(Challenges { client: self.clone(), server: account.server, subscriptions, open: Vec::new() })
    }

    /// Turns down a challenge, and returns the sentence that says so.
    pub(crate) async fn reject(&self, challenge: &MyGame, how: Rejection) -> Result<String, Error> {
        let account = if let Place::Remote(server) = &challenge.place { self.accounts().at(server) } else { None };
        let (Some(account), Some(room), Some(from)) = (account, challenge.room, challenge.opponent()) else {
            return Err(Error::Other("That challenge is no longer open.".into()));
        };
        match (how, &from.player) {
            (Rejection::Block, Some(name)) => {
                account.endpoint().put(&format!("/api/v1/me/blocks/{}", escaped(name))).await?;
                Ok(format!("{name} is blocked."))
            }
            _ => {
                self.call_off(&account, room).await?;
                Ok(format!("The challenge from {} is declined.", from.name))
            }
        }
    }

    /// Declines the challenge in a room, or withdraws the account's own room while that waits.
    pub(crate) async fn call_off(&self, account: &Account, room: RoomId) -> Result<(), Error> {
        account.endpoint().delete(&format!("/api/v1/me/challenges/{room}")).await
    }
}
