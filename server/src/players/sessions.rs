//! Sessions: the random secrets by which a signed-in player is known. Only their hashes are stored.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use oddclusters_protocol::{Code, Credentials, Refusal, Secret, SessionEntry, printable};

use super::accounts::StoredPlayer;
use super::revisions::Revisions;
use super::tables::Tables;
use crate::room::{Account, PlayerId, SecretHash};
use crate::store::statement;

/// A session that was valid when it was looked up.
#[derive(Clone, Debug)]
pub(crate) struct Session {
    pub(crate) hash: SecretHash,
    /// What its player names it by. It is no secret.
    pub(crate) id: String,
    pub(crate) account: Account,
    pub(crate) is_muted: bool,
    /// Whether it is on a computer that others use too.
    pub(crate) is_shared: bool,
    used_at: i64,
}

/// Which of a player's sessions to end.
#[derive(Clone, Copy)]
pub(crate) enum Ending<'a> {
    /// The one with this ID.
    Only(&'a str),
    /// All but the one with this ID.
    AllBut(&'a str),
}

/// The table `sessions`.
pub(crate) struct Sessions {
    tables: Tables,
    revisions: Revisions,
}

impl Sessions {
    /// What every session starts with, which tells it from a bearer token that is meant for a proxy.
    pub(crate) const PREFIX: &str = "oddc_";
    /// A use is stored only if the last one that was is older than this.
    pub(crate) const TOUCH_MS: i64 = 600_000;
    /// How long a session lasts unused: 90 days.
    const IDLE_MS: i64 = 90 * 86_400_000;
    /// The same on a computer that others use too: two hours.
    const SHARED_IDLE_MS: i64 = 7_200_000;
    /// The most sessions of one player.
    const MOST: usize = 50;

    /// Closes the sockets of ended sessions through `revisions`.
    pub(crate) fn new(tables: Tables, revisions: Revisions) -> Self {
        Self { tables, revisions }
    }

    /// Starts a session of 256 random bits for a player whose password has been checked. It is refused if they have
    /// been banned, or the password has changed, since `player` was read. An ssh visitor's counts only when they show it.
    pub(crate) async fn start(
        &self,
        player: &StoredPlayer,
        credentials: &Credentials,
        ssh_visitor: Option<&SecretHash>,
    ) -> Result<Secret, Refusal> {
        const DEVICE_CHARS: usize = 60;
        if player.is_banned {
            return Err(Refusal::new(Code::NotAllowed, "This account is banned. Ask whoever runs this server."));
        }
        let secret = format!("{}{}", Self::PREFIX, BASE64_URL_SAFE_NO_PAD.encode(rand::random::<[u8; 32]>()));
        let device: String =
            credentials.device.iter().flat_map(|device| device.trim().chars()).take(DEVICE_CHARS).collect();
        let idle_ms = if credentials.shared { Self::SHARED_IDLE_MS } else { Self::IDLE_MS };
        let now = self.tables.now();
        // This locks the player's row, so that a ban or a new password comes wholly before or after the session.
        let unchanged = "UPDATE players SET standing = 0 WHERE id = $1 AND standing = 0 AND password = $2";
        let statements = vec![
            statement!(unchanged, player.id, player.password_hash).or_conflict(),
            statement!(
                "INSERT INTO sessions (hash, id, player, device, created_at, idle_ms, expires_at)
                 VALUES ($1, $2, $3, $4, $5, $6, $5 + $6)",
                SecretHash::of_phrase(&secret).held_by(ssh_visitor),
                format!("{:016x}", rand::random::<u64>()),
                player.id,
                printable(&device),
                now,
                idle_ms,
            ),
            statement!("DELETE FROM sessions WHERE expires_at < $1", now),
        ];
        if !self.tables.write(statements).await? {
            return Err(Refusal::new(Code::BadCredentials, "This account has just been changed. Try again."));
        }
        for surplus in self.list(player.id).await?.iter().skip(Self::MOST) {
            self.end(player.id, Ending::Only(&surplus.id)).await?;
        }
        Ok(secret.into())
    }

    /// The session with this hash, if it is valid. Looking it up is no use of it.
    pub(crate) async fn find(&self, hash: &SecretHash) -> Result<Option<Session>, Refusal> {
        let query = "SELECT sessions.id, expires_at, idle_ms, player, name, is_bot, is_muted
                     FROM sessions JOIN players ON players.id = player
                     WHERE hash = $1 AND expires_at >= $2 AND standing = 0";
        let found = self.tables.row(statement!(query, hash, self.tables.now())).await?;
        Ok(found.map(|(id, expires_at, idle_ms, player, name, is_bot, is_muted): (_, i64, i64, _, _, u8, u8)| {
            Session {
                hash: hash.clone(),
                id,
                account: Account { id: player, name, is_bot: is_bot != 0 },
                is_muted: is_muted != 0,
                is_shared: idle_ms == Self::SHARED_IDLE_MS,
                used_at: expires_at - idle_ms,
            }
        }))
    }

    /// Notes that a session has been used, which puts its end off. If that cannot be stored, nobody is signed out for it.
    pub(crate) async fn touch(&self, session: &Session) {
        let now = self.tables.now();
        if now - session.used_at >= Self::TOUCH_MS {
            let update = statement!("UPDATE sessions SET expires_at = $1 + idle_ms WHERE hash = $2", now, session.hash);
            _ = self.tables.write(vec![update]).await;
        }
    }

    /// A player's sessions, the latest used first. None is marked as the current one.
    pub(crate) async fn list(&self, player: PlayerId) -> Result<Vec<SessionEntry>, Refusal> {
        let query = "SELECT id, device, created_at, expires_at - idle_ms AS used_at FROM sessions
                     WHERE player = $1 AND expires_at >= $2 ORDER BY used_at DESC";
        let rows = self.tables.rows(statement!(query, player, self.tables.now())).await?;
        let entry = |(id, device, created_at, used_at)| {
            let mut entry = SessionEntry::default();
            entry.id = id;
            entry.device = device;
            entry.created_at = created_at;
            entry.used_at = used_at;
            entry
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    /// Ends some of a player's sessions, and has their sockets closed. One that has ended already is no fault.
    pub(crate) async fn end(&self, player: PlayerId, ending: Ending<'_>) -> Result<(), Refusal> {
        let delete = match ending {
            Ending::Only(id) => statement!("DELETE FROM sessions WHERE player = $1 AND id = $2", player, printable(id)),
            Ending::AllBut(id) => statement!("DELETE FROM sessions WHERE player = $1 AND id <> $2", player, id),
        };
        // If no session ends, the conflict spares every node a revision.
        self.revisions.write(player, vec![delete.or_conflict()]).await.map(drop)
    }
}
