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
    flags: Arc<Flags>,
    /// Finishes when the session has ended.
    watcher: AbortOnDropHandle<()>,
}

/// What a socket and its watcher tell each other.
struct Flags {
    is_muted: AtomicBool,
    /// Whether the player has done something since the watcher last looked.
    has_acted: AtomicBool,
}

impl SignedIn {
    /// Starts to watch the session that a handshake showed.
    pub(super) fn new(services: &Arc<Services>, session: Session) -> Self {
        let flags = Arc::new(Flags { is_muted: session.is_muted.into(), has_acted: false.into() });
        let account = session.account.clone();
        let watcher = tokio::spawn(watch(Arc::clone(services), session, Arc::clone(&flags)));
        Self { account, flags, watcher: AbortOnDropHandle::new(watcher) }
    }

    /// Completes when the session has ended. It must not be awaited again after that.
    pub(super) async fn ended(&mut self) {
        _ = (&mut self.watcher).await;
    }

    /// Notes that the player has done something, and so is still at the computer.
    pub(super) fn note_action(&self) {
        self.flags.has_acted.store(true, Ordering::Relaxed);
    }

    /// Whether the player may chat.
    pub(super) fn allow_chat(&self) -> Result<(), Refusal> {
        if self.flags.is_muted.load(Ordering::Relaxed) {
            return Err(Refusal::new(Code::NotAllowed, "Whoever runs this server has switched your chat off."));
        }
        Ok(())
    }
}

/// Looks a session up whenever its player is revised, and every few minutes, until it has ended. An open socket
/// keeps its session from expiring, but on a shared computer only while its player does something.
///
/// The first look covers a revision that came between the handshake and the start of this task.
async fn watch(services: Arc<Services>, session: Session, flags: Arc<Flags>) {
    const RETRY: Duration = Duration::from_secs(1);
    const KEEP_ALIVE: Duration = Duration::from_millis(Sessions::TOUCH_MS as u64);
    let mut revisions = services.changes.follow(Subject::Account(session.account.id));
    loop {
        match Box::pin(services.players.sessions.find(&session.hash)).await {
            Ok(Some(current)) => {
                flags.is_muted.store(current.is_muted, Ordering::Relaxed);
                if flags.has_acted.swap(false, Ordering::Relaxed) || !current.is_shared {
                    Box::pin(services.players.sessions.touch(&current)).await;
                }
                _ = tokio::time::timeout(KEEP_ALIVE, revisions.changed()).await;
            }
            Ok(None) => return,
            Err(_) => tokio::time::sleep(RETRY).await,
        }
    }
}
