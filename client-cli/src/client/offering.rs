//! What a server offers: its choices for a new game, and whether it has players who sign in.

use std::time::Duration;

use oddclusters_protocol::{Accounts, Games, Level, Presets};

use super::Client;
use crate::error::Error;
use crate::net::ServerUrl;

/// What a server offers. The default is what a server of the first release does, and the private one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Offering {
    pub(crate) presets: Presets,
    /// `None` if nobody signs in there.
    pub(crate) accounts: Option<Accounts>,
    /// Whether it says that it has the study board's routes, with which come random openings.
    pub(crate) has_study: bool,
}

impl Offering {
    /// Whether the server takes `seek` and `subscribe`.
    pub(crate) fn has_subscriptions(&self) -> bool {
        !self.presets.quick_clocks.is_empty()
    }
}

impl Client {
    /// What the player's server offers. The default stands in for a server that does not answer promptly.
    pub(crate) async fn offering(&self) -> Offering {
        const TIMEOUT: Duration = Duration::from_secs(2);
        let Some(server) = self.lasting_server() else { return Offering::default() };
        tokio::time::timeout(TIMEOUT, self.offering_at(&server)).await.ok().and_then(Result::ok).unwrap_or_default()
    }

    /// Asks a server what it offers.
    pub(super) async fn offering_at(&self, server: &ServerUrl) -> Result<Offering, Error> {
        let games: Games = self.endpoint(server).get_json("/api/v1/games").await?;
        Ok(Offering { presets: usable(games.presets), has_study: games.study.is_some(), accounts: games.accounts })
    }

    /// Asks a server who may sign up and play there. It fails if the server has no players.
    pub(crate) async fn accounts_at(&self, server: &ServerUrl) -> Result<Accounts, Error> {
        self.offering_at(server).await?.accounts.ok_or_else(|| Error::NoPlayers(server.to_string()))
    }
}

/// A server's presets without the levels that this version cannot name. A list that a form cannot do without is
/// replaced by the default one if it is empty.
fn usable(mut presets: Presets) -> Presets {
    presets.levels.to_mut().retain(|&level| level != Level::Unknown);
    if presets.levels.is_empty() {
        presets.levels = Presets::default().levels;
    }
    if presets.turns.is_empty() {
        presets.turns = Presets::default().turns;
    }
    presets
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_later_servers_presets_leave_something_to_choose() {
        let read = |presets| usable(serde_json::from_value(presets).unwrap());
        assert_eq!(read(json!({"levels": ["easy", "perfect"]})).levels[..], [Level::Easy]);
        assert_eq!(read(json!({"levels": ["perfect"], "turns": []})), Presets::default());
    }
}
