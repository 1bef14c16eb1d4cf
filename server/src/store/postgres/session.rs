//! A session is the time for which a node holds one lease. When the lease is lost, the session's connections close and
//! all rooms leave memory. The node then takes a new lease, and begins a new session.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use oddclusters_protocol::RoomId;
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::batch::Batcher;
use super::clock::Clock;
use super::connection::{ConnectionPool, out_of_reach};
use super::connector::Connector;
use super::lease::{self, Lease};
use super::log::{self, Tail};
use super::notifications::{self, ChangedRooms};
use super::presence;
use crate::store::{Append, CommitMetrics, RemotePresence, WriteError};

/// The connections that go with one lease. What every move needs is batched, and waits behind nothing else.
pub(super) struct Session {
    pub(super) node: i64,
    pub(super) ended: CancellationToken,
    pub(super) pool: ConnectionPool,
    /// Runs long queries, so that no room waits behind a list of games.
    pub(super) list_pool: ConnectionPool,
    pub(super) appends: Batcher<Append, bool>,
    pub(super) tails: Batcher<(RoomId, u64), Tail>,
    pub(super) remote_presence: Batcher<RoomId, Vec<RemotePresence>>,
    is_refused: Arc<AtomicBool>,
}

impl Session {
    /// Sets up the session's pools and batches. Their connections are opened when they are first used.
    fn new(sessions: &SessionManager, node: i64, ended: CancellationToken) -> Self {
        let own = || ConnectionPool::new(&sessions.connector, 1, &ended);
        let (writer, reader, presence_reader) = (own(), own(), own());
        let (metrics, changed) = (sessions.metrics.clone(), Arc::clone(&sessions.changed_here));
        let is_refused = Arc::<AtomicBool>::default();
        let shared = (writer, metrics, changed, Arc::clone(&is_refused));
        let appends = Batcher::start(move |appends: Vec<Append>| {
            let (writer, metrics, changed, is_refused) = shared.clone();
            async move {
                let started = Instant::now();
                let stored = writer.run(|db| async { log::extend(&{ db }, &appends).await }).await;
                is_refused.store(matches!(stored, Err(WriteError::Failed(_))), Ordering::Relaxed);
                metrics.observe(started.elapsed(), appends.len());
                changed.add(appends.iter().map(|append| append.room));
                stored
            }
        });
        let tails = Batcher::start(move |wanted: Vec<_>| {
            let reader = reader.clone();
            async move { reader.run(|db| log::tails(db, &wanted)).await }
        });
        let remote_presence = Batcher::start(move |rooms: Vec<_>| {
            let presence_reader = presence_reader.clone();
            async move { presence_reader.run(|db| presence::remote_presence(db, node, &rooms)).await }
        });
        Self {
            node,
            pool: ConnectionPool::new(&sessions.connector, 4, &ended),
            list_pool: ConnectionPool::new(&sessions.connector, 2, &ended),
            ended,
            appends,
            tails,
            remote_presence,
            is_refused,
        }
    }

    /// Whether the database refused the latest batch of appends.
    pub(super) fn is_refused(&self) -> bool {
        self.is_refused.load(Ordering::Relaxed)
    }
}

/// Keeps a session going, and holds what lasts from one session to the next.
pub(super) struct SessionManager {
    pub(super) connector: Connector,
    pub(super) clock: Clock,
    pub(super) metrics: CommitMetrics,
    /// The rooms that this node has changed, and has yet to announce.
    pub(super) changed_here: Arc<ChangedRooms>,
    /// The rooms that other nodes have announced, and that this one has yet to look at.
    pub(super) changed_elsewhere: Arc<ChangedRooms>,
    /// Cancelled when the node gives up its lease for good.
    pub(super) retired: CancellationToken,
    /// The session, if there is one, and the token that is cancelled when it or the next one ends.
    current: Mutex<(Option<Arc<Session>>, CancellationToken)>,
}

impl SessionManager {
    /// Begins the first session. Also gives the work of keeping one going, which never ends.
    pub(super) async fn start(connector: Connector) -> Result<(Arc<Self>, impl Future<Output = ()> + use<>), String> {
        let (clock, metrics, changed_here, changed_elsewhere, retired, current) = Default::default();
        let sessions = Arc::new(Self { connector, clock, metrics, changed_here, changed_elsewhere, retired, current });
        let lease = Lease::take(&sessions.connector, &sessions.clock, None).await?;
        sessions.begin(&lease);
        Ok((Arc::clone(&sessions), sessions.keep(lease)))
    }

    /// The session, unless the database is out of reach.
    pub(super) fn session(&self) -> Result<Arc<Session>, WriteError> {
        self.current.lock().0.clone().ok_or_else(out_of_reach)
    }

    /// What is cancelled when the session ends or, between two, when the next does.
    pub(super) fn lease_lost(&self) -> CancellationToken {
        self.current.lock().1.child_token()
    }

    /// Runs one session after another, for ever: it holds a lease while it can, and then takes a new one.
    async fn keep(self: Arc<Self>, mut lease: Lease) {
        const PAUSE: Duration = Duration::from_millis(200);
        loop {
            let error = self.hold(&lease).await;
            tracing::error!(error, "the database is out of reach, so this node has let its players go");
            std::mem::take(&mut *self.current.lock()).1.cancel();
            let former = Some({ lease }.node);
            lease = loop {
                tokio::time::sleep(PAUSE).await;
                match Lease::take(&self.connector, &self.clock, former).await {
                    Ok(lease) => break lease,
                    Err(error) => tracing::debug!(error, "the database is still out of reach"),
                }
            };
            self.begin(&lease);
            tracing::info!("the database is back");
        }
    }

    /// Makes a session for a new lease.
    fn begin(&self, lease: &Lease) {
        let mut current = self.current.lock();
        current.0 = Some(Session::new(self, lease.node, current.1.clone()).into());
    }

    /// Renews the lease and passes notifications both ways until something fails, and says what.
    async fn hold(&self, lease: &Lease) -> String {
        let renewing = async {
            match self.retired.run_until_cancelled(lease.keep(&self.clock, &self.changed_elsewhere)).await {
                Some(Err(error)) if !self.retired.is_cancelled() => error,
                _ => std::future::pending().await,
            }
        };
        tokio::select! {
            error = renewing => error,
            Err(error) = notifications::announce(&lease.connection.client, lease.node, &self.changed_here) => error,
            never = notifications::listen(&self.connector, lease.node, &self.changed_elsewhere) => match never {},
            () = self.clean_up_dead_nodes() => String::new(),
            () = self.lease_lost().cancelled_owned() => "a statement was not answered".to_owned(),
        }
    }

    /// Forgets long-dead nodes now and then, for ever.
    async fn clean_up_dead_nodes(&self) {
        const PERIOD: Duration = Duration::from_secs(600);
        loop {
            if let Ok(session) = self.session() {
                _ = session.pool.run(|db| async move { lease::delete_dead_nodes(&db).await }).await;
            }
            tokio::time::sleep(PERIOD).await;
        }
    }
}
