//! ConnectionPool to the database, and what their failures mean.

use std::error::Error as _;
use std::time::Duration;

use deadpool_postgres::{Client, Manager, Pool, Runtime};
use futures_util::{StreamExt, stream};
use tokio::time::timeout;
use tokio_postgres::error::Severity;
use tokio_postgres::{AsyncMessage, Config, Error};
use tokio_postgres_rustls::MakeRustlsConnect;
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::Address;
use crate::store::WriteError;

/// Makes connections, all set up alike.
#[derive(Clone)]
pub(super) struct Connector {
    config: Config,
    tls: MakeRustlsConnect,
}

/// A connection outside any pool. Dropping it closes it, whatever it is waiting for.
pub(super) struct DirectConnection {
    pub(super) client: tokio_postgres::Client,
    _driver: AbortOnDropHandle<()>,
}

impl Connector {
    /// How long a connection may take to open, unless the URL says otherwise.
    const TIMEOUT: Duration = Duration::from_secs(2);

    /// Prepares the settings of every connection. It fails only if the certificate authorities cannot be read.
    pub(super) fn new(address: &Address) -> Result<Self, String> {
        let mut connector = Self { config: address.config.clone(), tls: address.trust.connector()? };
        if connector.config.get_application_name().is_none() {
            connector.config.application_name("oddclusters");
        }
        connector.config.keepalives_idle(Duration::from_secs(30));
        connector.set("search_path=oddclusters");
        connector.set(r"default_transaction_isolation=read\ committed");
        // A node that is cut off must not keep its locks.
        connector.set("idle_in_transaction_session_timeout=3s");
        connector.set("statement_timeout=8s");
        // A batch then finds its rooms one by one, and so locks them in its own order, whatever the tables' sizes.
        for setting in ["enable_seqscan=off", "enable_hashjoin=off", "enable_mergejoin=off", "jit=off"] {
            connector.set(setting);
        }
        connector.set("plan_cache_mode=force_custom_plan");
        Ok(connector)
    }

    /// Gives every later connection a setting, written as `name=value`.
    pub(super) fn set(&mut self, setting: &str) {
        self.config.options(format!("{} -c {setting}", self.config.get_options().unwrap_or_default()));
    }

    /// Opens a connection, whose notifications go to `on_notification`.
    pub(super) async fn connect(
        &self,
        on_notification: impl Fn(&str) + Send + 'static,
    ) -> Result<DirectConnection, String> {
        let connected = timeout(self.connect_timeout(), self.config.connect(self.tls.clone())).await;
        let (client, mut connection) = connected.map_err(|_| "it does not answer")?.map_err(|error| cause(&error))?;
        let driver = tokio::spawn(async move {
            let mut messages = stream::poll_fn(|context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                if let AsyncMessage::Notification(notification) = message {
                    on_notification(notification.payload());
                }
            }
        });
        Ok(DirectConnection { client, _driver: AbortOnDropHandle::new(driver) })
    }

    /// Up to this many connections, opened as they are needed. Their work is abandoned once `ended` is cancelled.
    pub(super) fn pool(&self, size: usize, ended: &CancellationToken) -> ConnectionPool {
        let pool = Pool::builder(Manager::new(self.config.clone(), self.tls.clone())).max_size(size);
        let pool = pool.runtime(Runtime::Tokio1).create_timeout(Some(self.connect_timeout())).build();
        ConnectionPool { pool: pool.expect("a pool with a runtime can be built"), ended: ended.clone() }
    }

    /// How long a connection may take to open.
    fn connect_timeout(&self) -> Duration {
        self.config.get_connect_timeout().copied().unwrap_or(Self::TIMEOUT)
    }
}

/// A pool that lasts as long as one lease.
#[derive(Clone)]
pub(super) struct ConnectionPool {
    pool: Pool,
    ended: CancellationToken,
}

impl ConnectionPool {
    /// Longer than the database allows a statement, so a link that is silent for this long is dead.
    const TIMEOUT: Duration = Duration::from_secs(10);

    /// Runs some statements on a connection of their own. If they get no answer, the lease is given up.
    pub(super) async fn run<T, F>(&self, work: impl FnOnce(Client) -> F) -> Result<T, WriteError>
    where
        F: Future<Output = Result<T, Error>>,
    {
        let client = self.ended.run_until_cancelled(self.pool.get()).await.ok_or_else(out_of_reach)?;
        let client = client.map_err(|error| {
            tracing::error!(%error, "no connection to the database could be made");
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

/// An error's innermost words, without the details in which the database quotes its data.
pub(super) fn cause(error: &Error) -> String {
    match (error.as_db_error(), error.source()) {
        (Some(refusal), _) => refusal.message().to_owned(),
        (None, Some(source)) => format!("{error}: {source}"),
        (None, None) => error.to_string(),
    }
}
