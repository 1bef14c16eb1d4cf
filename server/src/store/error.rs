//! How a store fails.

use std::fmt::Display;

/// Why a database cannot be used, and what to do about it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OpenError(String);

impl OpenError {
    /// Names the database at fault.
    pub(super) fn new(database: impl Display, fault: impl Display) -> Self {
        Self(format!("The database {database} {fault}"))
    }
}

impl From<String> for OpenError {
    /// Takes whole sentences.
    fn from(sentences: String) -> Self {
        Self(sentences)
    }
}

impl From<&str> for OpenError {
    /// Takes whole sentences.
    fn from(sentences: &str) -> Self {
        Self(sentences.to_owned())
    }
}

/// Why a row is not known to be stored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum WriteError {
    /// The write's condition did not hold, as when another process wrote that row first. Nothing was stored.
    #[error("the row exists")]
    Conflict,
    /// Nothing was stored.
    #[error("{0}")]
    Failed(String),
    /// The write may or may not have been stored.
    #[error("{0}, so the commit is in doubt")]
    OutcomeUnknown(String),
}

/// Why a log cannot be read.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ReadError {
    /// The store did not answer. It may later.
    #[error("{0}")]
    Failed(String),
    /// The rows are not all there.
    #[error("row {0} of the log is missing or damaged")]
    Broken(u64),
    /// The room has been deleted.
    #[error("the room has been deleted")]
    Gone,
}

impl From<WriteError> for ReadError {
    /// Converts the failure of a shared connection or queue, whose outcome does not matter to a read.
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Failed(cause) | WriteError::OutcomeUnknown(cause) => Self::Failed(cause),
            WriteError::Conflict => Self::Failed(error.to_string()),
        }
    }
}
