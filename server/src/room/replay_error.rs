//! Why a room's or a tournament's log cannot be replayed: a newer version wrote to it, or it is damaged.

use oddclusters_engine::Illegal;
use serde::de::DeserializeOwned;
use serde_value::DeserializerError;

/// Why a log cannot be replayed. Every case but [`Newer`](Self::Newer) is damage.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReplayError {
    /// A well-formed row holds this name, of an entry, a field, a value or a game that a later version added.
    #[error("this version does not know {0:?}")]
    Newer(String),
    #[error("an entry cannot be read: {0}")]
    Unreadable(serde_json::Error),
    #[error("a stored move {0}")]
    Move(#[from] Illegal),
    #[error("its start is wrong: {0}")]
    Start(String),
    #[error("an entry is out of place")]
    Misplaced,
}

impl ReplayError {
    /// Explains why a row of `Entry`s could not be decoded. It reads the row again, since a JSON error tells its kind only
    /// in words.
    pub(crate) fn of_row<Entry: DeserializeOwned>(text: &str, error: serde_json::Error) -> Self {
        match serde_json::from_str::<serde_value::Value>(text).map(serde_value::Value::deserialize_into::<Vec<Entry>>) {
            Ok(Err(DeserializerError::UnknownVariant(name, _) | DeserializerError::UnknownField(name, _))) => {
                Self::Newer(name)
            }
            _ => Self::Unreadable(error),
        }
    }
}
