//! Why an operator's job was not done.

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
