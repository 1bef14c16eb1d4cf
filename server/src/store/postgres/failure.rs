//! Why the database could not be entered, or did not carry out a statement.

use std::error::Error as _;

use tokio_postgres::Error;

/// Why there is no connection, as the rest of a sentence that begins with the database's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum ConnectError {
    #[error("cannot be reached ({0}). Check that it runs, and check its URL and password.")]
    Unreachable(String),
    #[error("cannot be reached over TLS: {0}.")]
    Handshake(String),
    #[error("was not contacted, since TLS cannot be set up: {0}.")]
    TlsFiles(String),
    #[error("accepts a login and then does not answer. If it is behind a pooler, allow 11 connections for each node.")]
    NoSession,
    #[error("is behind a pooler that shares sessions between connections. Put the pooler in session mode.")]
    SharedSessions,
}

impl From<ConnectError> for String {
    /// A cause that can stand alone, in the log or in brackets.
    fn from(error: ConnectError) -> Self {
        match error {
            ConnectError::Unreachable(cause) | ConnectError::Handshake(cause) | ConnectError::TlsFiles(cause) => cause,
            ConnectError::NoSession | ConnectError::SharedSessions => format!("it {error}"),
        }
    }
}

/// An error's innermost words, without the details in which the database quotes its data.
pub(super) fn cause(error: &Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(source)) => format!("{error}: {source}"),
        (None, None) => error.to_string(),
    }
}
