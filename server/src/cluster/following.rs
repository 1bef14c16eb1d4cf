//! Keeps this node's rooms and subscriptions up to date with what other nodes write.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::RoomId;
use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::changes::{Changes, Subject};
use crate::players::Players;
use crate::rooms::Registry;
use crate::store::ClusterStore;
use crate::tournaments::TournamentLists;

/// The background job that follows other nodes.
pub(crate) struct Following {
    store: Arc<dyn ClusterStore>,
    rooms: Arc<Registry>,
    players: Arc<Players>,
    tournaments: TournamentLists,
    changes: Arc<Changes>,
    /// The changed rooms whose players and lobby have yet to be told.
    untold: Mutex<HashSet<RoomId>>,
    untold_grew: Notify,
}

impl Following {
    /// Passes the news of `store` on to `rooms`, and to those who follow `changes`.
    pub(crate) fn new(
        store: Arc<dyn ClusterStore>,
        rooms: Arc<Registry>,
        players: Arc<Players>,
        tournaments: TournamentLists,
        changes: Arc<Changes>,
    ) -> Self {
        Self { store, rooms, players, tournaments, changes, untold: Mutex::default(), untold_grew: Notify::new() }
    }

    /// Follows for ever. With no room in memory and no subscription it sleeps.
    pub(crate) async fn run(&self) {
        tokio::join!(self.tell_rooms(), self.tell_subscribers());
    }

    /// Tells each room in memory when another node may have changed it.
    async fn tell_rooms(&self) {
        loop {
            tokio::select! {
                biased;
                () = self.rooms.wait_for_a_room() => {}
                () = self.changes.wait_for_follower(is_list) => {}
            }
            let changed = self.store.changed_elsewhere(&|| self.rooms.loaded()).await;
            for &room in &changed {
                self.rooms.notify_changed(room).await;
            }
            if !changed.is_empty() {
                self.untold.lock().extend(changed);
                self.untold_grew.notify_one();
            }
        }
    }

    /// Has the lobby, and the lists of the changed rooms' players and tournaments, read again. Changes gather between the
    /// rounds, each of which costs two queries at most.
    async fn tell_subscribers(&self) {
        const PAUSE: Duration = Duration::from_millis(100);
        loop {
            self.untold_grew.notified().await;
            let rooms: Vec<_> = self.untold.lock().drain().collect();
            self.changes.announce(Subject::Lobby);
            if self.changes.is_followed(|subject| matches!(subject, Subject::Games(_) | Subject::Boards(_))) {
                for subject in self.players.lists.affected_by(&rooms).await.unwrap_or_default() {
                    self.changes.announce(subject);
                }
            }
            if self.changes.is_followed(|subject| matches!(subject, Subject::TournamentBoards(_))) {
                for tournament in self.tournaments.of_rooms(&rooms).await.unwrap_or_default() {
                    self.changes.announce(Subject::TournamentBoards(tournament));
                }
            }
            tokio::time::sleep(PAUSE).await;
        }
    }
}

/// Whether a subject is a list that rooms change.
fn is_list(subject: Subject) -> bool {
    !matches!(subject, Subject::Account(_) | Subject::Tournament(_))
}
