//! The store of many nodes: one PostgreSQL database, which does all of their coordination.

mod address;
mod batch;
mod clock;
mod import;
mod lease;
mod link;
mod log;
mod news;
mod presence;
mod schema;
mod session;
#[cfg(test)]
mod tests;
mod tls;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use deadpool_postgres::Client;
use oddclusters_protocol::RoomId;
use tokio::sync::{Mutex, oneshot};
use tokio::time::{Interval, MissedTickBehavior};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

pub(super) use self::address::Address;
use self::import::Import;
use self::link::Dialler;
use self::schema::Fault;
use self::session::Keeper;
use super::{
    Append, Card, CommitMeter, Crowd, Deletion, Lock, OpenError, OpenRooms, Pulse, ReadError, Row, Sighting, Store,
    Summary, WriteError,
};

/// One node's way to the database.
pub(crate) struct Postgres {
    keeper: Arc<Keeper>,
    /// When the next share of the open rooms is polled, and how many shares have been.
    backstop: Mutex<(Interval, u64)>,
    _keeping: AbortOnDropHandle<()>,
}

impl Postgres {
    /// Every open room is polled once in this time, in case a notification was lost.
    const BACKSTOP: Duration = Duration::from_secs(5);
    /// In how many shares, so that the polls do not all come at once.
    const SHARES: u32 = 25;

    /// Connects, and creates or migrates the schema as needed. From then on it reconnects by itself.
    pub(crate) async fn connect(address: &Address) -> Result<Self, OpenError> {
        let connect = async {
            let mut dialler = Dialler::new(address).map_err(Fault::Authorities)?;
            schema::prepare(&mut dialler).await?;
            Keeper::start(dialler).await.map_err(Fault::Unreachable)
        };
        let (keeper, keeping) = connect.await.map_err(|fault| OpenError::new(address, fault))?;
        let period = Self::BACKSTOP / Self::SHARES;
        let mut ticks = tokio::time::interval_at(tokio::time::Instant::now() + period, period);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Ok(Self { keeper, backstop: Mutex::new((ticks, 0)), _keeping: AbortOnDropHandle::new(tokio::spawn(keeping)) })
    }

    /// Fails unless a server has used the database.
    pub(crate) async fn require(address: &Address) -> Result<(), OpenError> {
        let look = async { schema::require(&Dialler::new(address).map_err(Fault::Authorities)?).await };
        look.await.map_err(|fault| OpenError::new(address, fault))
    }

    /// Begins to fill the database, or says why it cannot be.
    pub(crate) async fn import(&self) -> Result<Import, String> {
        Import::begin(&self.keeper.dialler, self.keeper.session().map_err(|error| error.to_string())?.node).await
    }

    /// Runs statements that are in no batch.
    async fn run<T, F>(&self, work: impl FnOnce(Client) -> F) -> Result<T, WriteError>
    where
        F: Future<Output = Result<T, tokio_postgres::Error>>,
    {
        self.keeper.session()?.pool.run(work).await
    }

    /// Tells the other nodes of a write to a room, which is a conflict unless it has a result.
    fn told<T>(&self, room: RoomId, written: Result<Option<T>, WriteError>) -> Result<T, WriteError> {
        self.keeper.changed.add([room]);
        written?.ok_or(WriteError::Conflict)
    }
}

#[async_trait]
impl Store for Postgres {
    /// Joins the next batch, unless it touches more than one known room's log.
    async fn append(&self, append: Append) -> Result<RoomId, WriteError> {
        let room = append.room;
        if append.row.seq == 1 || append.claimant.is_some() || append.sequel.is_some() {
            return self.told(room, self.run(|db| log::append(db, &append)).await);
        }
        self.keeper.session()?.appends.ask(append).await?.then_some(room).ok_or(WriteError::Conflict)
    }

    /// A tail joins the next batch. A whole log may be long, and is read alone.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        let tail = match after {
            0 => self.run(|db| async move { log::tails(db, &[(room, 0)]).await }).await?.remove(0),
            _ => self.keeper.session()?.tails.ask((room, after)).await?,
        };
        tail.checked(after)
    }

    /// One lookup.
    async fn room_of(&self, claimant: String) -> Result<Option<RoomId>, ReadError> {
        Ok(self.run(|db| async move { log::room_of(&db, &claimant).await }).await?)
    }

    /// The rooms that other nodes have named, or the next share of the open ones.
    async fn changed_elsewhere(&self, open: OpenRooms<'_>) -> Vec<RoomId> {
        let ((ticks, polled), shares) = (&mut *self.backstop.lock().await, u64::from(Self::SHARES));
        tokio::select! {
            biased;
            _ = ticks.tick() => {
                *polled += 1;
                open().into_iter().filter(|room| room.bits() % shares == *polled % shares).collect()
            }
            heard = self.keeper.heard.take() => heard.map_or_else(open, Vec::from_iter),
        }
    }

    /// While the database refuses moves, as on a full disk, all time is an outage, even if it takes the pulse.
    async fn pulse(&self, now: i64) -> Result<Pulse, WriteError> {
        let tolerance = if self.keeper.session()?.is_refused() { 0 } else { Pulse::OUTAGE_MS };
        self.run(|db| upkeep::pulse(db, now, tolerance)).await
    }

    /// Reads the index of deadlines.
    async fn overdue(&self, time: i64) -> Result<Vec<RoomId>, ReadError> {
        Ok(self.run(|db| upkeep::overdue(db, time)).await?)
    }

    /// Nobody repeats a withdrawal that fails, so the lease is given up, which withdraws everything.
    async fn publish(&self, room: RoomId, crowd: Crowd, card: Option<Card>) -> Result<(), WriteError> {
        let session = self.keeper.session()?;
        let published = session.pool.run(|db| presence::publish(db, session.node, room, crowd, card)).await;
        if published.is_err() && crowd == Crowd::default() {
            session.ended.cancel();
        }
        self.told(room, published.map(|is_stored| is_stored.then_some(())))
    }

    /// Joins the next batch.
    async fn sightings(&self, room: RoomId) -> Result<Vec<Sighting>, ReadError> {
        Ok(self.keeper.session()?.sightings.ask(room).await?)
    }

    /// Reads the index of shelves.
    async fn shelved(&self, shelves: Vec<String>, limit: u32) -> Result<Vec<String>, ReadError> {
        Ok(self.run(|db| presence::shelved(db, &shelves, limit)).await?)
    }

    /// An advisory lock, which a task holds.
    async fn lock_pairing(&self) -> Option<Lock> {
        let (pool, (taken, lock)) = (self.keeper.session().ok()?.pool.clone(), oneshot::channel());
        tokio::spawn(async move { pool.run(|db| presence::hold_pairing(db, taken)).await });
        Some(Box::new(lock.await.ok()?))
    }

    /// Reads a partial index.
    async fn unjoined(&self, before: i64, limit: u32) -> Result<Vec<RoomId>, ReadError> {
        Ok(self.run(|db| upkeep::unjoined(db, before, limit)).await?)
    }

    /// One statement.
    async fn set_aside(&self, room: RoomId, time: i64) -> Result<(), WriteError> {
        self.run(|db| upkeep::set_aside(db, room, time)).await
    }

    /// One transaction.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        let deleted = self.run(|db| upkeep::delete(db, deletion)).await;
        self.told(deletion.room, deleted.map(|is_deleted| is_deleted.then_some(())))
    }

    /// Reads the primary key.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError> {
        Ok(self.run(|db| upkeep::summaries(db, from, limit)).await?)
    }

    /// Counts them all.
    async fn count(&self) -> Result<u64, ReadError> {
        Ok(self.run(upkeep::count).await?)
    }

    /// That of the batches of appends.
    fn meter(&self) -> CommitMeter {
        self.keeper.meter.clone()
    }

    /// The database's.
    fn now(&self) -> i64 {
        self.keeper.clock.now()
    }

    /// Always.
    fn has_nodes(&self) -> bool {
        true
    }

    /// While it has a lease.
    fn is_reachable(&self) -> bool {
        self.keeper.session().is_ok()
    }

    /// That of the lease.
    fn tenure(&self) -> CancellationToken {
        self.keeper.tenure()
    }

    /// Ends the lease, but leaves the connections open for the last writes.
    async fn retire(&self) {
        self.keeper.retired.cancel();
        if let Ok(session) = self.keeper.session() {
            let node = session.node;
            _ = session.pool.run(|db| async move { lease::end(&db, node).await }).await;
        }
    }
}
