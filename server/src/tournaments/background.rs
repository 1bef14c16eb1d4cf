//! The background jobs of tournaments: doing what is due, ending the abandoned, and following what other nodes store.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use oddclusters_protocol::Refusal;
use tokio::time::{sleep, timeout};

use super::Director;
use super::log::tournament_id;
use crate::changes::Subject;
use crate::store::statement;
use crate::tournament::Command;

impl Director {
    /// Runs the jobs for ever. A private server runs none: nobody could come to a round that it started.
    pub(crate) async fn run(self: &Arc<Self>) {
        if !self.services().settings.has_players() {
            return std::future::pending().await;
        }
        tokio::join!(self.attend_as_due(), self.follow_other_nodes(), self.end_abandoned());
    }

    /// Counts results as this node stores them, and starts rounds on time. Now and then it looks for what a dead node has
    /// left undone.
    async fn attend_as_due(&self) {
        const SWEEP: Duration = Duration::from_secs(5);
        loop {
            let until_due = self.attend_all().await.ok().flatten();
            let pause = until_due.map_or(SWEEP, |until_due| until_due.min(SWEEP));
            _ = timeout(pause, self.services().changes.tournament_due.notified()).await;
        }
    }

    /// Attends to every tournament that has something due, and says how long it is until the next will.
    async fn attend_all(&self) -> Result<Option<Duration>, Refusal> {
        const AT_ONCE: usize = 8;
        let began_at = self.tables.now();
        let query = "SELECT id FROM tournaments WHERE due_at <= $1
                     UNION SELECT tournament FROM tournament_games WHERE result IS NOT NULL AND is_counted = 0";
        let due = self.tables.column(statement!(query, began_at)).await?.into_iter().map(tournament_id);
        let attend = async |id| {
            if let Err(refusal) = self.attend(id).await {
                tracing::debug!(tournament = %id, error = %refusal, "a tournament could not go on, and will be tried again");
            }
        };
        stream::iter(due).for_each_concurrent(AT_ONCE, attend).await;
        let query = statement!("SELECT due_at FROM tournaments WHERE due_at > $1 ORDER BY due_at LIMIT 1", began_at);
        let next: Option<i64> = self.tables.column(query).await?.pop();
        Ok(next.map(|at| Duration::from_millis((at - self.tables.now()).max(0).cast_unsigned())))
    }

    /// Now and then, ends the tournaments that wait for an organiser who has deleted their account.
    async fn end_abandoned(self: &Arc<Self>) {
        const PERIOD: Duration = Duration::from_secs(60);
        let query = "SELECT tournaments.id, organiser FROM tournaments JOIN players ON players.id = organiser
                     WHERE is_over = 0 AND standing = 2";
        loop {
            for (id, organiser) in self.tables.rows(statement!(query)).await.unwrap_or_default() {
                let id = tournament_id(id);
                if self.waits_for_organiser(id).await == Ok(true) {
                    _ = self.execute(id, organiser, Command::End).await;
                }
            }
            sleep(PERIOD).await;
        }
    }

    /// Announces the tournaments that any process has changed, with one query a second for all subscribers. With no
    /// subscriber to a tournament or the lobby, it sleeps.
    async fn follow_other_nodes(&self) {
        const PERIOD: Duration = Duration::from_secs(1);
        // A row is dated before it is committed, so the query looks back further than a commit can take.
        const RECENT_MS: i64 = 15_000;
        let changes = &self.services().changes;
        let is_concerned =
            |subject| matches!(subject, Subject::Tournament(_) | Subject::TournamentBoards(_) | Subject::Lobby);
        let mut seen = HashMap::new();
        loop {
            changes.wait_for_follower(is_concerned).await;
            let query = "SELECT id, seq, is_public FROM tournaments WHERE changed_at > $1";
            if let Ok(recent) =
                self.tables.rows::<(i64, u64, u8)>(statement!(query, self.tables.now() - RECENT_MS)).await
            {
                for &(id, _, is_public) in recent.iter().filter(|(id, seq, _)| seen.get(id) != Some(seq)) {
                    self.announce_change(tournament_id(id), is_public != 0);
                }
                seen = recent.into_iter().map(|(id, seq, _)| (id, seq)).collect();
            }
            sleep(PERIOD).await;
        }
    }
}
