//! An operator's jobs on players. Each takes a name in any letter case, and returns it as it was registered.

use futures_util::{Stream, TryStreamExt, stream};
use oddclusters_protocol::{Secret, Status};

use super::error::AdminError;
use super::{Admin, scan};
use crate::heavy::Requester;
use crate::players::{Accounts, ListedPlayer, PlayerName, Players};
use crate::room::PlayerId;

impl Admin {
    /// Every player who has not been deleted, in order of their names.
    pub async fn list_players(&self) -> Result<Vec<ListedPlayer>, AdminError> {
        let mut listed: Vec<ListedPlayer> = all_players(&self.players()?.accounts).try_collect().await?;
        listed.retain(|player| !player.is_deleted);
        Ok(listed)
    }

    /// Registers a player, whatever the server's rule for signing up, and returns their new password too.
    pub async fn add_player(&self, name: &str, is_bot: bool) -> Result<(String, Secret), AdminError> {
        let players = self.players()?;
        let name: PlayerName = name.parse()?;
        let password = random_password();
        let hash = players.passwords.hash(Requester::default(), &password).await?;
        Ok((players.accounts.register(&name, hash, is_bot).await?.name, password))
    }

    /// Gives a player a new password, which it returns too, and ends all their sessions.
    pub async fn reset_password(&self, name: &str) -> Result<(String, Secret), AdminError> {
        let players = self.players()?;
        let player = players.accounts.require(name).await?;
        let password = random_password();
        let hash = players.passwords.hash(Requester::default(), &password).await?;
        players.accounts.set_password(&player, &hash, None).await?;
        Ok((player.name, password))
    }

    /// Switches a player's chat off or on.
    pub async fn set_muted(&self, name: &str, is_muted: bool) -> Result<String, AdminError> {
        let accounts = self.players()?.accounts;
        let player = accounts.require(name).await?;
        accounts.set_muted(player.id, is_muted).await?;
        Ok(player.name)
    }

    /// Bans a player, which ends their sessions and deletes the rooms in which they wait, or lifts the ban.
    pub async fn set_banned(&self, name: &str, is_banned: bool) -> Result<String, AdminError> {
        let players = self.players()?;
        let player = players.accounts.require(name).await?;
        players.accounts.set_banned(player.id, is_banned).await?;
        if is_banned {
            self.delete_waiting_rooms(&players, player.id).await?;
        }
        Ok(player.name)
    }

    /// Deletes an account, and the rooms in which its player waits. A dry run only finds the player.
    pub async fn delete_player(&self, name: &str) -> Result<String, AdminError> {
        let players = self.players()?;
        let player = players.accounts.require(name).await?;
        if !self.is_dry {
            self.delete_waiting_rooms(&players, player.id).await?;
            players.accounts.delete(player.id).await?;
        }
        Ok(player.name)
    }

    /// Deletes the rooms in which a player waits or is awaited, so that nobody expects a game with someone who has gone.
    async fn delete_waiting_rooms(&self, players: &Players, player: PlayerId) -> Result<(), AdminError> {
        for room in players.lists.unfinished_rooms(player).await? {
            if let Some(summary) = scan::summary(&*self.store, room).await?
                && summary.status == Status::Waiting
            {
                self.remove(summary, true).await?;
            }
        }
        Ok(())
    }
}

/// Every player, deleted ones too, in order of their names.
pub(super) fn all_players(accounts: &Accounts) -> impl Stream<Item = Result<ListedPlayer, AdminError>> {
    const PAGE: usize = 1_000;
    let next_page = move |after: Option<ListedPlayer>| async move {
        let page = accounts.list(after.as_ref(), PAGE).await?;
        let last = page.last().cloned();
        Ok::<_, AdminError>(last.map(|last| (stream::iter(page.into_iter().map(Ok)), Some(last))))
    };
    stream::try_unfold(None, next_page).try_flatten()
}

/// A password of 79 random bits in four groups, without the letters and digits that look alike.
fn random_password() -> Secret {
    const ALPHABET: &[u8] = b"abcdefghjkmnpqrstuvwxyz23456789";
    let letter = |_| char::from(ALPHABET[rand::random_range(..ALPHABET.len())]);
    [(); 4].map(|()| (0..4).map(letter).collect::<String>()).join("-").into()
}
