//! Makes connections that are all set up alike.
//!
//! Settings are sent as statements after the login, because a pooler refuses or ignores those that come with it.

use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_postgres::{AsyncMessage, Client, Config, Error, SimpleQueryMessage};
use tokio_util::task::AbortOnDropHandle;

use super::Address;
use super::dialer::{Dialer, Driver};
use super::failure::{ConnectError, cause};

/// A way to the database that is known to give each connection a session of its own.
#[derive(Clone)]
pub(super) struct Connector {
    dialer: Arc<Dialer>,
    /// The statements that every connection begins with.
    set_up: String,
}

/// A connection outside any pool. Dropping it closes it, whatever it is waiting for.
pub(super) struct DirectConnection {
    pub(super) client: Client,
    driver: AbortOnDropHandle<()>,
}

impl DirectConnection {
    /// Starts the task that drives a connection, and that passes its notifications to `on_notification`.
    fn start((client, mut driver): (Client, Driver), on_notification: impl Fn(&str) + Send + 'static) -> Self {
        let driver = tokio::spawn(async move {
            let mut messages = stream::poll_fn(|context| driver.poll_message(context));
            while let Some(Ok(message)) = messages.next().await {
                if let AsyncMessage::Notification(notification) = message {
                    on_notification(notification.payload());
                }
            }
        });
        Self { client, driver: AbortOnDropHandle::new(driver) }
    }

    /// The ID of the server's process that answers. It prepares no statement, since not every pooler can.
    async fn backend(&self) -> Result<Option<String>, Error> {
        let messages = self.client.simple_query("SELECT pg_backend_pid()").await?;
        Ok(messages.iter().find_map(|message| match message {
            SimpleQueryMessage::Row(row) => row.get(0).map(str::to_owned),
            _ => None,
        }))
    }
}

impl Connector {
    /// Finds the database, and refuses a pooler that shares sessions before any setting can leak into one.
    pub(super) async fn new(address: &Address) -> Result<Self, ConnectError> {
        let mut connector = Self { dialer: Arc::new(Dialer::new(address)?), set_up: String::new() };
        connector.require_own_sessions().await?;
        connector.set("search_path", "oddclusters");
        connector.set("default_transaction_isolation", "read committed");
        // A node that is cut off must not keep its locks.
        connector.set("idle_in_transaction_session_timeout", "3s");
        connector.set("statement_timeout", "8s");
        // A batch then finds its rooms one by one, and so locks them in its own order, whatever the tables' sizes.
        for setting in ["enable_seqscan", "enable_hashjoin", "enable_mergejoin", "jit"] {
            connector.set(setting, "off");
        }
        connector.set("plan_cache_mode", "force_custom_plan");
        Ok(connector)
    }

    /// Gives every later connection a setting. Neither text is escaped.
    pub(super) fn set(&mut self, name: &str, value: &str) {
        self.set_up += &format!("SET {name} = '{value}';");
    }

    /// Searches the hosts for a connection, whose notifications go to `on_notification`.
    pub(super) async fn connect(
        &self,
        on_notification: impl Fn(&str) + Send + 'static,
    ) -> Result<DirectConnection, ConnectError> {
        let connection = DirectConnection::start(self.dialer.search().await?, on_notification);
        self.first_answer(connection.client.batch_execute(&self.set_up)).await?;
        Ok(connection)
    }

    /// How long a login may take, and then again a connection's first statement.
    pub(super) fn timeout(&self) -> Duration {
        self.dialer.timeout()
    }

    /// Fails if two connections are served by one process, or one by two, as under a pooler in transaction mode.
    async fn require_own_sessions(&self) -> Result<(), ConnectError> {
        let first = DirectConnection::start(self.dialer.search().await?, |_| {});
        let before = self.first_answer(first.backend()).await?;
        let second = DirectConnection::start(self.dialer.search().await?, |_| {});
        let other = self.first_answer(second.backend()).await?;
        let after = self.first_answer(first.backend()).await?;
        if before == after && before != other { Ok(()) } else { Err(ConnectError::SharedSessions) }
    }

    /// Waits for a new connection's answer, which a pooler holds back while it has no server connection to spare.
    async fn first_answer<T>(&self, answer: impl Future<Output = Result<T, Error>>) -> Result<T, ConnectError> {
        let answer = timeout(self.timeout(), answer).await.map_err(|_| ConnectError::NoSession)?;
        answer.map_err(|error| ConnectError::Unreachable(cause(&error)))
    }
}

impl deadpool_postgres::Connect for Connector {
    /// Opens a pool's connection where the last search ended. The pool limits the time that this takes.
    fn connect(
        &self,
        _: &Config,
    ) -> Pin<Box<dyn Future<Output = Result<(Client, JoinHandle<()>), Error>> + Send + '_>> {
        Box::pin(async {
            let route = self.dialer.last_route().expect("a connector is made by a search that succeeds");
            let login = self.dialer.log_in(&route).await.map_err(|failure| failure.error)?;
            let DirectConnection { client, driver } = DirectConnection::start(login, |_| {});
            client.batch_execute(&self.set_up).await?;
            Ok((client, driver.detach()))
        })
    }
}
