//! Connections to the database, and what their failures mean.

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
pub(super) struct Dialler {
    config: Config,
    tls: MakeRustlsConnect,
}

/// A connection outside any pool. Dropping it closes it, whatever it is waiting for.
pub(super) struct Line {
    pub(super) client: tokio_postgres::Client,
    _driver: AbortOnDropHandle<()>,
}

impl Dialler {
    /// How long a connection may take to open, unless the URL says otherwise.
    const PATIENCE: Duration = Duration::from_secs(2);

    /// Fails only if the certificate authorities cannot be read.
    pub(super) fn new(address: &Address) -> Result<Self, String> {
        let mut dialler = Self { config: address.config.clone(), tls: address.trust.connector()? };
        if dialler.config.get_application_name().is_none() {
            dialler.config.application_name("oddclusters");
        }
        dialler.config.keepalives_idle(Duration::from_secs(30));
        dialler.set("search_path=oddclusters");
        dialler.set(r"default_transaction_isolation=read\ committed");
        // A node that is cut off must not keep its locks.
        dialler.set("idle_in_transaction_session_timeout=3s");
        dialler.set("statement_timeout=8s");
        // A batch then finds its rooms one by one, and so locks them in its own order, whatever the tables' sizes.
        for setting in ["enable_seqscan=off", "enable_hashjoin=off", "enable_mergejoin=off", "jit=off"] {
            dialler.set(setting);
        }
        dialler.set("plan_cache_mode=force_custom_plan");
        Ok(dialler)
    }

    /// Gives every later connection a setting, written as `name=value`.
    pub(super) fn set(&mut self, setting: &str) {
        self.config.options(format!("{} -c {setting}", self.config.get_options().unwrap_or_default()));
    }

    /// Opens a connection, whose notifications go to `hear`.
    pub(super) async fn line(&self, hear: impl Fn(&str) + Send + 'static) -> Result<Line, String> {
        let connected = timeout(self.patience(), self.config.connect(self.tls.clone())).await;
        let (client, mut connection) = connected.map_err(|_| "it does not answer")?.map_err(|error| cause(&error))?;
        let driver = tokio::spawn(async move {
            let mut messages = stream::poll_fn(|context| connection.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                if let AsyncMessage::Notification(notification) = message {
                    hear(notification.payload());
                }
            }
        });
        Ok(Line { client, _driver: AbortOnDropHandle::new(driver) })
    }

    /// Up to this many connections, opened as they are needed. Their work is abandoned once `ended` is cancelled.
    pub(super) fn pool(&self, size: usize, ended: &CancellationToken) -> Connections {
        let pool = Pool::builder(Manager::new(self.config.clone(), self.tls.clone())).max_size(size);
        let pool = pool.runtime(Runtime::Tokio1).create_timeout(Some(self.patience())).build();
        Connections { pool: pool.expect("a pool with a runtime can be built"), ended: ended.clone() }
    }

    /// How long a connection may take to open.
    fn patience(&self) -> Duration {
        self.config.get_connect_timeout().copied().unwrap_or(Self::PATIENCE)
    }
}

/// A pool that lasts as long as one lease.
#[derive(Clone)]
pub(super) struct Connections {
    pool: Pool,
    ended: CancellationToken,
}

impl Connections {
    /// Longer than the database allows a statement, so a link that is silent for this long is dead.
    const PATIENCE: Duration = Duration::from_secs(10);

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
        match self.ended.run_until_cancelled(timeout(Self::PATIENCE, work(client))).await {
            Some(Ok(done)) => done.map_err(|error| fate(&error)),
            Some(Err(_)) | None => {
                self.ended.cancel();
                Err(unanswered())
            }
        }
    }
}

/// The failure of something that was never sent.
pub(super) fn out_of_reach() -> WriteError {
    WriteError::Failed("its database is out of reach".into())
}

/// The failure of something that may have arrived.
pub(super) fn unanswered() -> WriteError {
    WriteError::InDoubt("its database did not answer".into())
}

/// Only an ordinary error proves a rollback. A connection may end between a commit and its answer.
fn fate(error: &Error) -> WriteError {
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
