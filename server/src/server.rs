//! A server's life, from opening its database to closing its sockets.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use crate::live::{Hub, system_time};
use crate::store::{OpenError, Sqlite};
use crate::{PublicUrl, net};

/// How a server behaves.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether it runs only while somebody plays on this machine. Its timed games then pause while their players are away.
    pub is_private: bool,
    /// How often each socket is pinged. One that is silent for three beats is closed.
    pub heartbeat: Duration,
    /// Whether rates are limited. Sizes always are.
    pub has_rate_limits: bool,
    /// Where people reach it. Invitation links start with this, and its pages may open a socket.
    pub public_url: Option<PublicUrl>,
}

impl Default for Settings {
    /// A lasting server, whose pings keep a socket open through a proxy's usual 60-second timeout.
    fn default() -> Self {
        Self { is_private: false, heartbeat: Duration::from_secs(10), has_rate_limits: true, public_url: None }
    }
}

/// A game server on one database.
pub struct Server {
    hub: Arc<Hub>,
}

impl Server {
    /// How long a stopping server waits for its writes and its sockets.
    const FAREWELL: Duration = Duration::from_secs(3);

    /// Opens a SQLite database, creating it on first use. It blocks.
    pub fn open(database: &Path, settings: Settings) -> Result<Self, OpenError> {
        Ok(Self { hub: Hub::new(Arc::new(Sqlite::open(database)?), settings, system_time()) })
    }

    /// Serves until `shutdown` completes, and then closes every socket with a code that means "come back".
    pub async fn run(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        tokio::select! {
            () = net::accept(listener, &self.hub) => {}
            () = self.hub.follow_other_processes() => {}
            () = self.hub.keep_time() => {}
            () = shutdown => {}
        }
        if tokio::time::timeout(Self::FAREWELL, self.hub.stop()).await.is_err() {
            tracing::warn!("stopped before every connection had closed");
        }
    }
}
