//! The connection that reads. It never waits for the writer.

use std::sync::Arc;

use rusqlite::Connection;
use tokio::sync::Mutex;

use crate::store::ReadError;

/// A connection that async code can query.
pub(super) struct Reader(Arc<Mutex<Connection>>);

impl Reader {
    /// Takes over a connection.
    pub(super) fn new(connection: Connection) -> Self {
        Self(Arc::new(Mutex::new(connection)))
    }

    /// Runs a query away from the async threads, after those that came before it.
    pub(super) async fn query<T: Send + 'static, E: Into<ReadError>>(
        &self,
        query: impl FnOnce(&mut Connection) -> Result<T, E> + Send + 'static,
    ) -> Result<T, ReadError> {
        let mut connection = Arc::clone(&self.0).lock_owned().await;
        let read = tokio::task::spawn_blocking(move || query(&mut connection).map_err(Into::into));
        read.await.map_err(|error| ReadError::Failed(error.to_string()))?
    }
}
