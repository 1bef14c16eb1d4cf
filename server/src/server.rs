//! Puts a server's parts together, runs them, and stops them.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;

use crate::changes::Changes;
use crate::cluster::{DeadlineWatcher, Expiry, Following, Readiness};
use crate::computer::Computer;
use crate::config::Settings;
use crate::feeds::Feeds;
use crate::heavy::HeavyWork;
use crate::lobby::{Listings, Pairing};
use crate::metrics::Metrics;
use crate::net::{self, Acceptor, Services, SshGateway};
use crate::players::{Players, Tables};
use crate::rooms::{Registry, RoomServices};
use crate::shutdown::Shutdown;
use crate::ssh_tables::SshTables;
use crate::store::{Database, OpenError, Sqlite, Store};
use crate::timekeeping::{Timekeeper, Uptime};
use crate::tournaments::Director;

/// A game server on one database.
pub struct Server {
    store: Arc<dyn Store>,
    pub(crate) uptime: Arc<Uptime>,
    /// The parts that requests are handed to.
    pub(crate) services: Arc<Services>,
    acceptor: Acceptor,
    ssh_tables: SshTables,
    following: Following,
    pub(crate) deadlines: DeadlineWatcher,
    pub(crate) expiry: Expiry,
}

impl Server {
    /// How long a stopping server waits for its writes and its sockets.
    const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);

    /// Opens a database, creating its tables on first use.
    pub async fn open(database: &Database, settings: Settings) -> Result<Self, OpenError> {
        Ok(Self::new(database.open().await?, settings))
    }

    /// Opens a SQLite database, for a caller that cannot await. It blocks.
    ///
    /// Unlike [`open`](Self::open) it accepts a network file system, since a player's home folder may be on one.
    pub fn open_file(database: &Path, settings: Settings) -> Result<Self, OpenError> {
        Ok(Self::new(Arc::new(Sqlite::open(database)?), settings))
    }

    /// Makes each part, and gives it the parts and the jobs of the store that it needs.
    pub(crate) fn new(store: Arc<dyn Store>, settings: Settings) -> Self {
        let settings = Arc::new(settings);
        let metrics = Arc::new(Metrics::new(store.metrics()));
        let shutdown = Shutdown::default();
        let uptime = Arc::new(Uptime::new(store.clone()));
        let computer = Arc::new(Computer::new(metrics.clone(), &settings));
        let heavy_work = Arc::new(HeavyWork::default());
        let changes = Arc::new(Changes::default());
        let time = uptime.clone();
        let tables = Tables::new(store.clone(), move || time.now());
        let players = Arc::new(Players::new(&tables, &changes, heavy_work.clone()));
        let rooms = Registry::new(RoomServices {
            settings: settings.clone(),
            metrics: metrics.clone(),
            shutdown: shutdown.clone(),
            computer: computer.clone(),
            heavy_work: heavy_work.clone(),
            changes: changes.clone(),
            timekeeper: Timekeeper::new(uptime.clone(), store.clone(), settings.has_rate_limits),
            logs: store.clone(),
            presence: store.clone(),
            cluster: store.clone(),
        });
        let tournaments = Director::new(tables.clone(), rooms.clone(), players.clone());
        let listings = Listings::new(store.clone(), players.ratings.clone(), tournaments.lists.clone());
        let feeds = Feeds::new(changes.clone(), listings.clone(), players.clone(), tournaments.clone());
        let following =
            Following::new(store.clone(), rooms.clone(), players.clone(), tournaments.lists.clone(), changes.clone());
        let pairing =
            Pairing::new(rooms.clone(), listings.clone(), players.ratings.clone(), store.clone(), store.clone());
        let deadlines = DeadlineWatcher {
            is_private: settings.is_private,
            has_nodes: store.has_nodes(),
            rooms: rooms.clone(),
            uptime: uptime.clone(),
            index: store.clone(),
            logs: store.clone(),
            newer_rooms: Default::default(),
        };
        let expiry =
            Expiry { settings: settings.clone(), uptime: uptime.clone(), logs: store.clone(), rooms: store.clone() };
        let readiness = Readiness::new(store.clone());
        let services = Services {
            settings,
            metrics,
            shutdown,
            computer,
            heavy_work,
            rooms,
            listings,
            pairing,
            readiness,
            players,
            tournaments,
            changes,
            feeds,
            logs: store.clone(),
        };
        let services = Arc::new(services);
        let acceptor = Acceptor::new(Arc::clone(&services));
        Self { store, uptime, services, acceptor, ssh_tables: SshTables(tables), following, deadlines, expiry }
    }

    /// Serves `/metrics` on an address of its own, for as long as the future is polled.
    pub fn serve_metrics(&self, listener: TcpListener) -> impl Future<Output = ()> + use<> {
        let services = Arc::clone(&self.services);
        async move { net::accept_scrapes(listener, &services).await }
    }

    /// The way in for visitors over ssh. Call it once, on the runtime that runs the server.
    pub fn ssh_gateway(&self) -> SshGateway {
        SshGateway::new(self.acceptor.clone(), self.ssh_tables.clone())
    }

    /// Serves until `shutdown` completes, and then closes every socket with a code that means "come back".
    pub async fn run(self, listener: TcpListener, shutdown: impl Future<Output = ()>) {
        tokio::select! {
            () = self.acceptor.accept(listener) => {}
            () = self.follow_other_nodes() => {}
            () = self.deadlines.run() => {}
            () = self.expiry.run() => {}
            () = self.services.players.rater.run() => {}
            () = self.services.players.revisions.follow() => {}
            () = self.services.tournaments.run() => {}
            () = shutdown => {}
        }
        if tokio::time::timeout(Self::SHUTDOWN_TIMEOUT, self.stop()).await.is_err() {
            tracing::warn!("stopped before every connection had closed");
        }
    }

    /// Passes other nodes' changes on to the rooms in memory and to subscribers, for ever.
    pub(crate) async fn follow_other_nodes(&self) {
        self.following.run().await;
    }

    /// Asks every connection to close, and waits for them and for the rooms.
    pub(crate) async fn stop(&self) {
        self.services.shutdown.begin();
        self.store.retire().await;
        self.services.shutdown.finished().await;
        // While a clock runs, one last heartbeat makes the outage begin now, and not up to a second ago.
        if self.uptime.last_heartbeat().next_deadline.is_some() {
            _ = self.uptime.heartbeat().await;
        }
    }
}
