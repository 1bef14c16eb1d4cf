//! Tells the tasks of this node that something which they follow may have changed. They then read it from the store.

use std::collections::HashMap;
use std::sync::Arc;

use oddclusters_protocol::TournamentId;
use parking_lot::Mutex;
use tokio::sync::{Notify, watch};

use crate::room::PlayerId;

/// Something that can be followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Subject {
    Lobby,
    /// Which unfinished games a player has, and the moves of the slow ones.
    Games(PlayerId),
    /// The same, and every move.
    Boards(PlayerId),
    /// Whether a player's sessions still hold, and whether the player is muted.
    Account(PlayerId),
    /// A tournament's entrants, pairings and results.
    Tournament(TournamentId),
    /// The moves in a tournament's games.
    TournamentBoards(TournamentId),
}

/// The subjects that somebody follows. Announcing any other costs one lookup.
#[derive(Default)]
pub(crate) struct Changes {
    followed: Mutex<HashMap<Subject, watch::Sender<()>>>,
    follower_added: Notify,
    /// Signalled when this node has stored a result that is to be rated.
    pub(crate) result_stored: Notify,
    /// Signalled when this node has stored something that a tournament must act on, now or at a set time.
    pub(crate) tournament_due: Notify,
}

/// Follows one subject until it is dropped.
pub(crate) struct Follower {
    changes: Arc<Changes>,
    subject: Subject,
    signal: watch::Receiver<()>,
}

impl Changes {
    /// Starts to follow a subject. Read it only afterwards, so that no change falls in between.
    pub(crate) fn follow(self: &Arc<Self>, subject: Subject) -> Follower {
        let signal = self.followed.lock().entry(subject).or_default().subscribe();
        self.follower_added.notify_waiters();
        Follower { changes: Arc::clone(self), subject, signal }
    }

    /// Tells a subject's followers to read it again.
    pub(crate) fn announce(&self, subject: Subject) {
        if let Some(signal) = self.followed.lock().get(&subject) {
            signal.send_replace(());
        }
    }

    /// Tells the followers of every subject that passes a test.
    pub(crate) fn announce_all(&self, test: impl Fn(Subject) -> bool) {
        for (_, signal) in self.followed.lock().iter().filter(|&(&subject, _)| test(subject)) {
            signal.send_replace(());
        }
    }

    /// Whether a subject that passes a test is followed.
    pub(crate) fn is_followed(&self, test: impl Fn(Subject) -> bool) -> bool {
        self.followed.lock().keys().any(|&subject| test(subject))
    }

    /// Waits until a subject that passes a test is followed.
    pub(crate) async fn wait_for_follower(&self, test: impl Fn(Subject) -> bool) {
        loop {
            let added = self.follower_added.notified();
            if self.is_followed(&test) {
                return;
            }
            added.await;
        }
    }
}

impl Follower {
    /// Waits for an announcement since the last call. Any number of them end one wait.
    pub(crate) async fn changed(&mut self) {
        self.signal.changed().await.expect("a subject's sender stays while it has a follower");
    }
}

impl Drop for Follower {
    /// Forgets a subject with its last follower.
    fn drop(&mut self) {
        let mut followed = self.changes.followed.lock();
        // The receiver goes under the lock, or two that are dropped at once could each count the other.
        self.signal = watch::channel(()).1;
        if followed.get(&self.subject).is_some_and(watch::Sender::is_closed) {
            followed.remove(&self.subject);
        }
    }
}
