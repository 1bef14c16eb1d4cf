//! Registers players, finds and lists them, changes their passwords, and mutes, bans and deletes them.

use oddclusters_protocol::{Code, Refusal, printable};
use serde::Deserialize;

use super::names::PlayerName;
use super::revisions::Revisions;
use super::tables::{Tables, truth};
use crate::room::{Account, PlayerId};
use crate::store::{Statement, statement};

/// A player's row, unless the account has been deleted.
#[derive(Deserialize)]
pub(crate) struct StoredPlayer {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    #[serde(deserialize_with = "truth")]
    pub(crate) is_bot: bool,
    #[serde(deserialize_with = "truth")]
    pub(crate) is_banned: bool,
    pub(crate) created_at: i64,
    pub(crate) password_hash: String,
}

impl StoredPlayer {
    /// What a room keeps of the player.
    pub(crate) fn account(&self) -> Account {
        Account { id: self.id, name: self.name.clone(), is_bot: self.is_bot }
    }
}

/// A player as an operator's list shows them.
#[derive(Clone, Deserialize)]
pub struct ListedPlayer {
    pub(crate) id: PlayerId,
    /// The list is in this order.
    folded: String,
    /// The name as it was registered.
    pub name: String,
    /// When they signed up, in milliseconds since 1970.
    pub created_at: i64,
    /// Whether the account is a program's.
    #[serde(deserialize_with = "truth")]
    pub is_bot: bool,
    /// Whether they are kept from chatting.
    #[serde(deserialize_with = "truth")]
    pub is_muted: bool,
    /// Whether they are kept from signing in.
    #[serde(deserialize_with = "truth")]
    pub is_banned: bool,
    #[serde(deserialize_with = "truth")]
    pub(crate) is_deleted: bool,
}

/// The table `players`.
pub(crate) struct Accounts {
    tables: Tables,
    revisions: Revisions,
}

impl Accounts {
    /// Ends sessions through `revisions`.
    pub(crate) fn new(tables: Tables, revisions: Revisions) -> Self {
        Self { tables, revisions }
    }

    /// Adds a player, unless the name or one that looks like it is taken.
    pub(crate) async fn register(
        &self,
        name: &PlayerName,
        password_hash: String,
        is_bot: bool,
    ) -> Result<StoredPlayer, Refusal> {
        let player = StoredPlayer {
            id: PlayerId(rand::random_range(1..i64::MAX)),
            name: name.as_str().to_owned(),
            is_bot,
            is_banned: false,
            created_at: self.tables.now(),
            password_hash,
        };
        let [skeleton, cased_skeleton] = name.skeletons();
        let insert = statement!(
            "INSERT INTO players (id, name, folded, skeleton, cased_skeleton, password, is_bot, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING",
            player.id,
            player.name,
            name.folded(),
            skeleton,
            cased_skeleton,
            player.password_hash,
            is_bot,
            player.created_at,
        );
        if name.is_reserved() || !self.tables.write(vec![insert.or_conflict()]).await? {
            let message = format!("The name {}, or one that looks like it, is taken. Choose another.", player.name);
            return Err(Refusal::new(Code::NameTaken, message));
        }
        Ok(player)
    }

    /// The player whose name somebody typed, in any letter case.
    pub(crate) async fn find(&self, typed: &str) -> Result<Option<StoredPlayer>, Refusal> {
        let Ok(name) = typed.parse::<PlayerName>() else { return Ok(None) };
        let query =
            "SELECT id, name, is_bot, standing, created_at, password FROM players WHERE folded = $1 AND standing < 2";
        self.tables.row(statement!(query, name.folded())).await
    }

    /// Like [`Self::find`], but it is a refusal if there is no such player.
    pub(crate) async fn require(&self, typed: &str) -> Result<StoredPlayer, Refusal> {
        const SHOWN_CHARS: usize = 40;
        self.find(typed).await?.ok_or_else(|| {
            let shown = printable(&typed.trim().chars().take(SHOWN_CHARS).collect::<String>());
            Refusal::new(Code::UnknownPlayer, format!("No player here is called \"{shown}\". Check the spelling."))
        })
    }

    /// Gives a player a new password, and ends every session but the one with the ID `kept`. It is refused if the
    /// password has changed since `player` was read.
    pub(crate) async fn set_password(
        &self,
        player: &StoredPlayer,
        hash: &str,
        kept: Option<&str>,
    ) -> Result<(), Refusal> {
        let update = "UPDATE players SET password = $1 WHERE id = $2 AND password = $3";
        let statements = vec![
            statement!(update, hash, player.id, player.password_hash).or_conflict(),
            end_sessions(player.id, kept),
        ];
        if !self.revisions.write(player.id, statements).await? {
            return Err(Refusal::new(Code::BadCredentials, "The password has just been changed. Try again."));
        }
        Ok(())
    }

    /// The next players in order of their names, deleted ones included.
    pub(crate) async fn list(&self, after: Option<&ListedPlayer>, limit: usize) -> Result<Vec<ListedPlayer>, Refusal> {
        let query = "SELECT id, folded, name, created_at, is_bot, is_muted, standing % 2, standing / 2 FROM players
                     WHERE folded > $1 ORDER BY folded LIMIT $2";
        self.tables.rows(statement!(query, after.map_or("", |player| &player.folded), limit)).await
    }

    /// Whether a player's account has been deleted.
    pub(crate) async fn is_deleted(&self, player: PlayerId) -> Result<bool, Refusal> {
        let query = statement!("SELECT id FROM players WHERE id = $1 AND standing = 2", player);
        Ok(self.tables.row::<(PlayerId,)>(query).await?.is_some())
    }

    /// Those of these players who are banned or deleted.
    pub(crate) async fn departed(&self, players: Vec<PlayerId>) -> Result<Vec<PlayerId>, Refusal> {
        self.tables.column(statement!("SELECT id FROM players WHERE id IN ($1) AND standing > 0", players)).await
    }

    /// Switches a player's chat off or on, also on the sockets that are open.
    pub(crate) async fn set_muted(&self, player: PlayerId, is_muted: bool) -> Result<(), Refusal> {
        let update = statement!("UPDATE players SET is_muted = $2 WHERE id = $1", player, is_muted);
        self.revisions.write(player, vec![update]).await.map(drop)
    }

    /// Bans a player, which ends all their sessions, or lets them sign in again.
    pub(crate) async fn set_banned(&self, player: PlayerId, is_banned: bool) -> Result<(), Refusal> {
        let update = statement!("UPDATE players SET standing = $2 WHERE id = $1 AND standing < 2", player, is_banned);
        let sign_out = is_banned.then(|| end_sessions(player, None));
        self.revisions.write(player, [update].into_iter().chain(sign_out).collect()).await.map(drop)
    }

    /// Deletes all that is only this player's. The name stays taken, because the logs of their games keep it, and the
    /// ratings stay unlisted, because an opponent's unfinished game may still need them.
    pub(crate) async fn delete(&self, player: PlayerId) -> Result<(), Refusal> {
        let statements = [
            "UPDATE players SET standing = 2, password = '' WHERE id = $1",
            "DELETE FROM sessions WHERE player = $1",
            "DELETE FROM blocks WHERE player = $1 OR blocked = $1",
            "DELETE FROM player_games WHERE player = $1",
            "DELETE FROM rating_history WHERE player = $1",
        ];
        self.revisions.write(player, statements.map(|sql| statement!(sql, player)).into()).await.map(drop)
    }
}

/// Ends every session of a player but the one with the ID `kept`.
fn end_sessions(player: PlayerId, kept: Option<&str>) -> Statement {
    statement!("DELETE FROM sessions WHERE player = $1 AND id <> $2", player, kept.unwrap_or_default())
}
