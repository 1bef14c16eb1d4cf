//! A pool of connections to the database, and what a statement's failure means for its write.

use std::sync::Arc;
use std::time::Duration;

use deadpool_postgres::{Client, Manager, ManagerConfig, Pool, Runtime};
use tokio::time::timeout;
use tokio_postgres::error::Severity;
use tokio_postgres::{Config, Error};
use tokio_util::sync::CancellationToken;

use super::connector::Connector;
use super::failure::cause;
use crate::store::WriteError;

/// A pool that lasts as long as one lease.
#[derive(Clone)]
pub(super) struct ConnectionPool {
    pool: Pool,
    connector: Arc<Connector>,
    ended: CancellationToken,
}

impl ConnectionPool {
    /// Longer than the database allows a statement, so a link that is silent for this long is dead.
    const TIMEOUT: Duration = Duration::from_secs(10);

    /// Up to `size` connections, opened as they are needed. Their work is abandoned once `ended` is cancelled.
    pub(super) fn new(connector: &Connector, size: usize, ended: &CancellationToken) -> Self {
        let manager = Manager::from_connect(Config::new(), connector.clone(), ManagerConfig::default());
        let pool = Pool::builder(manager).max_size(size).runtime(Runtime::Tokio1);
        let pool = pool.create_timeout(Some(connector.timeout())).build().expect("a pool with a runtime can be built");
        Self { pool, connector: Arc::new(connector.clone()), ended: ended.clone() }
    }

    /// Runs some statements on a connection of their own. If they get no answer, the lease is given up.
    pub(super) async fn run<T, F>(&self, work: impl FnOnce(Client) -> F) -> Result<T, WriteError>
    where
        F: Future<Output = Result<T, Error>>,
    {
        let client = self.ended.run_until_cancelled(self.client()).await.ok_or_else(out_of_reach)?;
        let client = client.map_err(|error| {
            tracing::error!(error, "no connection to the database could be made");
            out_of_reach()
        })?;
        match self.ended.run_until_cancelled(timeout(Self::TIMEOUT, work(client))).await {
            Some(Ok(done)) => done.map_err(|error| write_error(&error)),
            Some(Err(_)) | None => {
                self.ended.cancel();
                Err(unanswered())
            }
        }
    }

    /// Takes a connection. The pool opens new ones at the address that last worked, so if that fails, the hosts are
    /// searched again.
    async fn client(&self) -> Result<Client, String> {
        if let Ok(client) = self.pool.get().await {
            return Ok(client);
        }
        self.connector.connect(|_| {}).await?;
        self.pool.get().await.map_err(|error| error.to_string())
    }
}

/// The error of a statement that was never sent, and so changed nothing.
pub(super) fn out_of_reach() -> WriteError {
    WriteError::Failed("its database is out of reach".into())
}

/// The error of a statement that got no answer, and so may have been carried out.
pub(super) fn unanswered() -> WriteError {
    WriteError::OutcomeUnknown("its database did not answer".into())
}

/// Logs a statement's failure, and tells whether it was rolled back. Only an ordinary error proves that, since a
/// connection may end between a commit and its answer.
fn write_error(error: &Error) -> WriteError {
    tracing::error!(error = cause(error), "a statement failed");
    match error.as_db_error() {
        Some(refusal) if refusal.parsed_severity() == Some(Severity::Error) => {
            WriteError::Failed(refusal.message().to_owned())
        }
        _ => unanswered(),
    }
}
