//! A node's time in touch with its database. All connections and all rooms in memory end with it, and another begins.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use oddclusters_protocol::RoomId;
use tokio_util::sync::CancellationToken;

use super::batch::Batcher;
use super::clock::Clock;
use super::lease::{self, Lease};
use super::link::{Connections, Dialler, out_of_reach};
use super::log::{self, Tail};
use super::news::{self, Pile};
use super::presence;
use crate::store::{Append, CommitMeter, Sighting, WriteError};

/// The connections that go with one lease. What every move needs is batched, and waits behind nothing else.
pub(super) struct Session {
    pub(super) node: i64,
    pub(super) ended: CancellationToken,
    pub(super) pool: Connections,
    pub(super) appends: Batcher<Append, bool>,
    pub(super) tails: Batcher<(RoomId, u64), Tail>,
    pub(super) sightings: Batcher<RoomId, Vec<Sighting>>,
    is_refused: Arc<AtomicBool>,
}

impl Session {
    /// Opens no connection yet.
    fn new(keeper: &Keeper, node: i64, ended: CancellationToken) -> Self {
        let own = || keeper.dialler.pool(1, &ended);
        let (writer, reader, lookout) = (own(), own(), own());
        let (meter, changed) = (keeper.meter.clone(), Arc::clone(&keeper.changed));
        let is_refused = Arc::<AtomicBool>::default();
        let shared = (writer, meter, changed, Arc::clone(&is_refused));
        let appends = Batcher::start(move |appends: Vec<Append>| {
            let (writer, meter, changed, is_refused) = shared.clone();
            async move {
                let started = Instant::now();
                let stored = writer.run(|db| async { log::extend(&{ db }, &appends).await }).await;
                is_refused.store(matches!(stored, Err(WriteError::Failed(_))), Ordering::Relaxed);
                meter.observe(started.elapsed(), appends.len());
                changed.add(appends.iter().map(|append| append.room));
                stored
            }
        });
        let tails = Batcher::start(move |wanted: Vec<_>| {
            let reader = reader.clone();
            async move { reader.run(|db| log::tails(db, &wanted)).await }
        });
        let sightings = Batcher::start(move |rooms: Vec<_>| {
            let lookout = lookout.clone();
            async move { lookout.run(|db| presence::sightings(db, node, &rooms)).await }
        });
        Self { node, pool: keeper.dialler.pool(6, &ended), ended, appends, tails, sightings, is_refused }
    }

    /// Whether the database refused the latest batch of appends.
    pub(super) fn is_refused(&self) -> bool {
        self.is_refused.load(Ordering::Relaxed)
    }
}

/// What lasts from one session to the next.
pub(super) struct Keeper {
    pub(super) dialler: Dialler,
    pub(super) clock: Clock,
    pub(super) meter: CommitMeter,
    /// The rooms that this node has changed, and those that it has heard of.
    pub(super) changed: Arc<Pile>,
    pub(super) heard: Arc<Pile>,
    /// Cancelled when the node gives up its lease for good.
    pub(super) retired: CancellationToken,
    /// The session, if there is one, and what ends it or the next.
    present: Mutex<(Option<Arc<Session>>, CancellationToken)>,
}

impl Keeper {
    /// Begins the first session. Also gives the work of keeping one going, which never ends.
    pub(super) async fn start(dialler: Dialler) -> Result<(Arc<Self>, impl Future<Output = ()> + use<>), String> {
        let (clock, meter, changed, heard, retired, present) = Default::default();
        let keeper = Arc::new(Self { dialler, clock, meter, changed, heard, retired, present });
        let lease = Lease::take(&keeper.dialler, &keeper.clock, None).await?;
        keeper.begin(&lease);
        Ok((Arc::clone(&keeper), keeper.keep(lease)))
    }

    /// The session, unless the database is out of reach.
    pub(super) fn session(&self) -> Result<Arc<Session>, WriteError> {
        self.present().0.clone().ok_or_else(out_of_reach)
    }

    /// What is cancelled when the session ends or, between two, when the next does.
    pub(super) fn tenure(&self) -> CancellationToken {
        self.present().1.child_token()
    }

    /// Holds each lease while it can, and then takes another.
    async fn keep(self: Arc<Self>, mut lease: Lease) {
        const PAUSE: Duration = Duration::from_millis(200);
        loop {
            let error = self.hold(&lease).await;
            tracing::error!(error, "the database is out of reach, so this node has let its players go");
            std::mem::take(&mut *self.present()).1.cancel();
            let former = Some({ lease }.node);
            lease = loop {
                tokio::time::sleep(PAUSE).await;
                match Lease::take(&self.dialler, &self.clock, former).await {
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
        let mut present = self.present();
        present.0 = Some(Session::new(self, lease.node, present.1.clone()).into());
    }

    /// Renews the lease and passes news both ways until something fails, and says what.
    async fn hold(&self, lease: &Lease) -> String {
        let renewing = async {
            match self.retired.run_until_cancelled(lease.keep(&self.clock, &self.heard)).await {
                Some(Err(error)) if !self.retired.is_cancelled() => error,
                _ => std::future::pending().await,
            }
        };
        tokio::select! {
            error = renewing => error,
            Err(error) = news::tell(&lease.line.client, lease.node, &self.changed) => error,
            never = news::listen(&self.dialler, lease.node, &self.heard) => match never {},
            () = self.tidy() => String::new(),
            () = self.tenure().cancelled_owned() => "a statement was not answered".to_owned(),
        }
    }

    /// Forgets long-dead nodes now and then, for ever.
    async fn tidy(&self) {
        const PERIOD: Duration = Duration::from_secs(600);
        loop {
            if let Ok(session) = self.session() {
                _ = session.pool.run(|db| async move { lease::forget_the_dead(&db).await }).await;
            }
            tokio::time::sleep(PERIOD).await;
        }
    }

    /// The session and its end.
    fn present(&self) -> MutexGuard<'_, (Option<Arc<Session>>, CancellationToken)> {
        self.present.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
