//! Has a player's open sockets, on every node, look at their session again.
//!
//! Whatever ends a session or mutes a player gives the player a new revision. A node with signed-in sockets asks once a
//! second who has been revised, so an operator's command, which runs in a process of its own, reaches it too.

use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::Refusal;

use super::tables::Tables;
use crate::changes::{Changes, Subject};
use crate::room::PlayerId;
use crate::store::{Statement, statement};

/// Stores revisions, and follows those of other processes.
#[derive(Clone)]
pub(crate) struct Revisions {
    tables: Tables,
    changes: Arc<Changes>,
}

impl Revisions {
    /// Announces revisions through `changes`.
    pub(crate) fn new(tables: Tables, changes: Arc<Changes>) -> Self {
        Self { tables, changes }
    }

    /// Runs statements that revise a player in one transaction, and says whether their conditions held.
    pub(crate) async fn write(&self, player: PlayerId, statements: Vec<Statement>) -> Result<bool, Refusal> {
        let revise = [
            statement!("UPDATE revisions SET latest = latest + 1"),
            statement!("UPDATE players SET revision = (SELECT latest FROM revisions) WHERE id = $1", player),
        ];
        let written = self.tables.write(revise.into_iter().chain(statements).collect()).await;
        self.changes.announce(Subject::Account(player));
        written
    }

    /// Announces the revisions that any process stores, for ever. With no signed-in socket it sleeps.
    pub(crate) async fn follow(&self) {
        const PERIOD: Duration = Duration::from_secs(1);
        let mut seen = None;
        loop {
            self.changes.wait_for_follower(is_account).await;
            if let Ok(latest) = self.announce_since(seen).await {
                seen = Some(latest);
            }
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// Announces the revisions after this one, or every player if none has been seen yet. Returns the latest.
    async fn announce_since(&self, seen: Option<i64>) -> Result<i64, Refusal> {
        let Some(mut latest) = seen else {
            let latest = self.tables.column(statement!("SELECT latest FROM revisions")).await?.pop();
            self.changes.announce_all(is_account);
            return Ok(latest.unwrap_or(0));
        };
        let revised = statement!("SELECT id, revision FROM players WHERE revision > 0 AND revision > $1", latest);
        for (player, revision) in self.tables.rows(revised).await? {
            self.changes.announce(Subject::Account(player));
            latest = latest.max(revision);
        }
        Ok(latest)
    }
}

/// Whether a subject is some player's account.
fn is_account(subject: Subject) -> bool {
    matches!(subject, Subject::Account(_))
}
