//! A server's life, from opening its database to closing its sockets.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use crate::live::Hub;
use crate::store::{Database, OpenError, Sqlite, Store};
use crate::{Settings, net};

/// A game server on one database.
pub struct Server {
    hub: Arc<Hub>,
}

impl Server {
    /// How long a stopping server waits for its writes and its sockets.
    const FAREWELL: Duration = Duration::from_secs(3);

    /// Opens a database, creating its tables on first use.
    pub async fn open(database: &Database, settings: Settings) -> Result<Self, OpenError> {
        Ok(Self::on(database.open().await?, settings))
    }

    /// Opens a SQLite database, for a caller that cannot await. It blocks.
    pub fn open_file(database: &Path, settings: Settings) -> Result<Self, OpenError> {
        Ok(Self::on(Arc::new(Sqlite::open(database)?), settings))
    }

    /// A server that keeps its store's time.
    fn on(store: Arc<dyn Store>, settings: Settings) -> Self {
        Self { hub: Hub::new(Arc::clone(&store), settings, Box::new(move || store.now())) }
    }

    /// Serves `/metrics` on an address of its own, for as long as the future is polled.
    pub fn serve_metrics(&self, listener: TcpListener) -> impl Future<Output = ()> + use<> {
        let hub = Arc::clone(&self.hub);
        async move { net::accept_scrapes(listener, &hub).await }
    }

    /// Serves until `shutdown` completes, and then closes every socket with a code that means "come back".
    pub async fn run(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        tokio::select! {
            () = net::accept(listener, &self.hub) => {}
            () = self.hub.follow_other_processes() => {}
            () = self.hub.keep_time() => {}
            () = self.hub.expire_rooms() => {}
            () = shutdown => {}
        }
        if tokio::time::timeout(Self::FAREWELL, self.hub.stop()).await.is_err() {
            tracing::warn!("stopped before every connection had closed");
        }
    }
}
