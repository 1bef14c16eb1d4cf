//! The tables of `store/ssh.sql`: the host key, and what each visitor's client keeps.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use oddclusters_protocol::{Code, Refusal};

use crate::players::Tables;
use crate::room::SecretHash;
use crate::store::statement;

/// What a visitor's client has stored. The default is that of a visitor who has stored nothing.
#[derive(Debug, Default)]
pub struct VisitorData {
    /// How often it has been stored.
    pub revision: i64,
    /// Whatever the client wrote. The server does not read it.
    pub text: String,
}

/// The tables `ssh_host_key` and `ssh_visitors`.
#[derive(Clone)]
pub(crate) struct SshTables(pub(crate) Tables);

impl SshTables {
    /// The most that one visitor may store.
    const MAX_BYTES: usize = 256 << 10;
    const DAY_MS: i64 = 86_400_000;
    /// How long a visitor's data is kept after their last visit.
    const KEPT_MS: i64 = 90 * Self::DAY_MS;

    /// The seed of the host key, which is made if there is none. Of nodes that make one at once, the first counts.
    pub(crate) async fn host_key_seed(&self) -> Result<[u8; 32], Refusal> {
        let read = || self.0.column::<String>(statement!("SELECT seed FROM ssh_host_key"));
        let mut seeds = read().await?;
        if seeds.is_empty() {
            let insert = "INSERT INTO ssh_host_key (id, seed) VALUES (1, $1) ON CONFLICT DO NOTHING";
            self.0.write(vec![statement!(insert, BASE64_STANDARD.encode(rand::random::<[u8; 32]>()))]).await?;
            seeds = read().await?;
        }
        let seed = seeds.pop().and_then(|seed| BASE64_STANDARD.decode(seed).ok()?.try_into().ok());
        let damaged = "The ssh host key is damaged. Restore a backup, or empty the table ssh_host_key for a new one.";
        seed.ok_or_else(|| Refusal::new(Code::Unavailable, damaged))
    }

    /// A visitor's data. Reading it puts off its expiry, which is stored once a day at most.
    pub(crate) async fn load(&self, visitor: &SecretHash) -> Result<VisitorData, Refusal> {
        let query = statement!("SELECT revision, data, used_at FROM ssh_visitors WHERE id = $1", visitor);
        let Some((revision, text, used_at)) = self.0.row::<(_, _, i64)>(query).await? else {
            return Ok(VisitorData::default());
        };
        let now = self.0.now();
        if now - used_at >= Self::DAY_MS {
            _ = self
                .0
                .write(vec![statement!("UPDATE ssh_visitors SET used_at = $1 WHERE id = $2", now, visitor)])
                .await;
        }
        Ok(VisitorData { revision, text })
    }

    /// Replaces a visitor's data, unless it has been stored again since the revision that `data` names. Returns whether
    /// it did. Each new visitor clears away those who have expired.
    pub(crate) async fn store(&self, visitor: &SecretHash, data: VisitorData) -> Result<bool, Refusal> {
        let VisitorData { revision, text } = data;
        if text.len() > Self::MAX_BYTES {
            let advice = "This server keeps no more for your key. Drop some games with `rooms --forget`.";
            return Err(Refusal::new(Code::NotAllowed, advice));
        }
        let now = self.0.now();
        let statements = if revision == 0 {
            let insert = "INSERT INTO ssh_visitors (id, revision, data, used_at) VALUES ($1, 1, $2, $3)
                          ON CONFLICT DO NOTHING";
            let expire = statement!("DELETE FROM ssh_visitors WHERE used_at < $1", now - Self::KEPT_MS);
            vec![statement!(insert, visitor, text, now).or_conflict(), expire]
        } else {
            let update = "UPDATE ssh_visitors SET revision = revision + 1, data = $1, used_at = $2
                          WHERE id = $3 AND revision = $4";
            vec![statement!(update, text, now, visitor, revision).or_conflict()]
        };
        self.0.write(statements).await
    }
}
