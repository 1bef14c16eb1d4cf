//! How a request to a room fails, and the sentences that a player gets when the server is at fault.

use oddclusters_protocol::{Code, Refusal, RoomId};

use crate::room::ReplayError;
use crate::store::{ReadError, WriteError};

/// Why a request was not carried out.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Nothing changed, and the sender is told why.
    Refused(Refusal),
    /// The request may or may not have been stored, so nothing is claimed. The room leaves memory, its sockets close,
    /// and their clients resume, which loads the room from its log again.
    OutcomeUnknown,
}

impl Failure {
    /// The refusal, or else one with this message, for a request that can simply be made again.
    pub(super) fn or_unavailable(self, message: &str) -> Refusal {
        if let Self::Refused(refusal) = self { refusal } else { Refusal::new(Code::Unavailable, message) }
    }
}

impl From<Refusal> for Failure {
    /// Lets `?` pass a refusal on.
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// The refusal for a write that failed and changed no room.
pub(super) fn unwritable(cause: &WriteError) -> Refusal {
    let message = format!("The server could not store that ({cause}), so nothing has changed. Try again soon.");
    Refusal::new(Code::Unavailable, message)
}

/// The refusal for a command that kept losing the race for the log's next row.
pub(super) fn too_busy() -> Refusal {
    Refusal::new(Code::Unavailable, "The room is too busy, and nothing has changed. Try again.")
}

/// The refusal for a room that could not be read. A fault of the store is also logged.
pub(super) fn unreadable(room: RoomId, error: &ReadError) -> Refusal {
    match error {
        ReadError::Gone => {
            Refusal::new(Code::UnknownRoom, format!("This server has no room {room}. Check the ID and the server."))
        }
        ReadError::Broken(_) => damaged(room, error),
        ReadError::Failed(_) => {
            tracing::error!(%room, %error, "a read failed");
            let message = format!("The server cannot read room {room} now ({error}). Try again soon.");
            Refusal::new(Code::Unavailable, message)
        }
    }
}

/// The refusal for a room whose log cannot be replayed. The cause is logged.
pub(super) fn unreplayable(room: RoomId, error: &ReplayError) -> Refusal {
    let ReplayError::Newer(_) = error else { return damaged(room, error) };
    tracing::warn!(%room, %error, "a room needs a newer version of this program");
    let advice = "It was left as it is, and opens once this server has been upgraded.";
    Refusal::new(Code::Unavailable, format!("Room {room} was written by a newer Odd Clusters. {advice}"))
}

/// The refusal for a room whose log is damaged. The cause is logged.
fn damaged(room: RoomId, error: &dyn std::error::Error) -> Refusal {
    tracing::error!(%room, error = ?error.to_string(), "a room is damaged");
    let advice = "It was left as it is. Restore the server's database from a backup.";
    Refusal::new(Code::Unavailable, format!("Room {room} is damaged. {advice}"))
}

/// Runs work whose cost grows with a game's length, or a tournament's size, away from the threads that serve sockets. A panic is a refusal.
pub(crate) async fn off_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |_| Refusal::new(Code::Unavailable, "The server failed at that, and nothing has changed. Try again.");
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
