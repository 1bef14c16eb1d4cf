//! The player behind a socket, for as long as their session lasts.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use oddclusters_protocol::{Code, Refusal};
use tokio_util::task::AbortOnDropHandle;

use crate::changes::Subject;
use crate::net::services::Services;
use crate::players::{Session, Sessions};
use crate::room::Account;

/// A socket's player. A task watches their session, so a move never has to look it up.
pub(super) struct SignedIn {
    pub(super) account: Account,
    is_muted: Arc<AtomicBool>,
    /// Finishes when the session has ended.
    watcher: AbortOnDropHandle<()>,
}

impl SignedIn {
    /// Starts to watch the session that a handshake showed.
    pub(super) fn new(services: &Arc<Services>, session: Session) -> Self {
        let is_muted = Arc::new(AtomicBool::new(session.is_muted));
        let account = session.account.clone();
        let watcher = tokio::spawn(watch(Arc::clone(services), session, Arc::clone(&is_muted)));
        Self { account, is_muted, watcher: AbortOnDropHandle::new(watcher) }
    }

    /// Completes when the session has ended. It must not be awaited again after that.
    pub(super) async fn ended(&mut self) {
        _ = (&mut self.watcher).await;
    }

    /// Whether the player may chat.
    pub(super) fn allow_chat(&self) -> Result<(), Refusal> {
        if self.is_muted.load(Ordering::Relaxed) {
            return Err(Refusal::new(Code::NotAllowed, "Whoever runs this server has switched your chat off."));
        }
        Ok(())
    }
}

/// Looks a session up whenever its player is revised, and often enough to keep it from expiring, until it has ended.
///
/// The first look covers a revision that came between the handshake and the start of this task.
async fn watch(services: Arc<Services>, session: Session, is_muted: Arc<AtomicBool>) {
    const RETRY: Duration = Duration::from_secs(1);
    const KEEP_ALIVE: Duration = Duration::from_millis(Sessions::TOUCH_MS as u64);
    let mut revisions = services.changes.follow(Subject::Account(session.account.id));
    loop {
        match Box::pin(services.players.sessions.find(&session.hash)).await {
            Ok(Some(current)) => {
                is_muted.store(current.is_muted, Ordering::Relaxed);
                _ = tokio::time::timeout(KEEP_ALIVE, revisions.changed()).await;
            }
            Ok(None) => return,
            Err(_) => tokio::time::sleep(RETRY).await,
        }
    }
}
