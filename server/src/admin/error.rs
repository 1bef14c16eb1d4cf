//! Why an operator's job was not done.

use oddclusters_protocol::Refusal;

use crate::store::{OpenError, ReadError, WriteError};

/// Why a job was not done, as a sentence.
#[derive(Debug, thiserror::Error)]
pub enum AdminError {
    /// A database cannot be used.
    #[error(transparent)]
    Open(#[from] OpenError),
    /// Anything else.
    #[error("{0}")]
    Failed(String),
}

impl From<ReadError> for AdminError {
    /// Keeps the store's words.
    fn from(error: ReadError) -> Self {
        Self::Failed(format!("The database cannot be read ({error})."))
    }
}

impl From<WriteError> for AdminError {
    /// Keeps the store's words.
    fn from(error: WriteError) -> Self {
        Self::Failed(format!("The database cannot be written ({error}). Run the same command again to go on."))
    }
}

impl From<Refusal> for AdminError {
    /// Keeps the words that a player would get.
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.message)
    }
}
