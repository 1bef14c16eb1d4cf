//! How nodes tell each other which rooms have changed. A notification is only a hint, and any may be lost.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oddclusters_protocol::RoomId;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_postgres::Client;

use super::link::{Dialler, cause};

/// Rooms that have changed, and that wait to be dealt with.
pub(super) struct Pile {
    /// `None` stands for every room.
    rooms: Mutex<Option<HashSet<RoomId>>>,
    grown: Notify,
}

impl Default for Pile {
    /// Holds no room.
    fn default() -> Self {
        Self { rooms: Mutex::new(Some(HashSet::new())), grown: Notify::new() }
    }
}

impl Pile {
    /// Past this many rooms, it stands for them all.
    const MOST: usize = 1 << 16;

    /// Adds some rooms.
    pub(super) fn add(&self, rooms: impl IntoIterator<Item = RoomId>) {
        let mut pile = self.rooms();
        if let Some(pile) = &mut *pile {
            pile.extend(rooms);
        }
        pile.take_if(|pile| pile.len() > Self::MOST);
        self.grown.notify_one();
    }

    /// Says that any room may have changed.
    pub(super) fn add_all(&self) {
        *self.rooms() = None;
        self.grown.notify_one();
    }

    /// Waits for an addition, and empties the pile. `None` stands for every room. Cancelling it loses nothing.
    pub(super) async fn take(&self) -> Option<HashSet<RoomId>> {
        self.grown.notified().await;
        self.rooms().replace(HashSet::new())
    }

    /// The rooms.
    fn rooms(&self) -> MutexGuard<'_, Option<HashSet<RoomId>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Names this node's changed rooms to the others until that fails. A payload is the node's number, and then rooms.
///
/// `NOTIFY` takes a lock on the whole database as it commits, so it is kept out of the moves' transactions.
pub(super) async fn tell(db: &Client, node: i64, changed: &Pile) -> Result<Infallible, String> {
    // Each takes 10 of the 8,000 bytes that a payload may have.
    const ROOMS_A_PAYLOAD: usize = 750;
    let failed = |error| cause(&error);
    let notify = "SELECT pg_notify('oddclusters', payload) FROM unnest($1::text[]) AS payload";
    let notify = db.prepare(notify).await.map_err(failed)?;
    loop {
        let rooms: Vec<_> = changed.take().await.into_iter().flatten().map(|room| room.to_string()).collect();
        let payloads: Vec<_> =
            rooms.chunks(ROOMS_A_PAYLOAD).map(|rooms| format!("{node} {}", rooms.join(" "))).collect();
        if !payloads.is_empty() {
            db.execute(&notify, &[&payloads]).await.map_err(failed)?;
        }
    }
}

/// Piles up the rooms that other nodes name, for ever, on a connection that it opens again whenever it is lost.
pub(super) async fn listen(dialler: &Dialler, node: i64, heard: &Arc<Pile>) -> Infallible {
    const PAUSE: Duration = Duration::from_millis(250);
    loop {
        let Err(error) = listen_once(dialler, node, heard).await;
        tracing::warn!(error, "the connection that listens to other nodes was lost");
        sleep(PAUSE).await;
    }
}

/// Listens until the connection fails to answer. Whatever was said before it began is made up for.
async fn listen_once(dialler: &Dialler, node: i64, heard: &Arc<Pile>) -> Result<Infallible, String> {
    const CHECK: Duration = Duration::from_millis(500);
    const PATIENCE: Duration = Duration::from_secs(2);
    let (pile, own) = (Arc::clone(heard), node.to_string());
    let hear = move |payload: &str| {
        let mut words = payload.split(' ');
        if words.next() != Some(&own) {
            pile.add(words.filter_map(|room| room.parse().ok()));
        }
    };
    let line = dialler.line(hear).await?;
    let run = |statement| {
        let answer = timeout(PATIENCE, line.client.batch_execute(statement));
        async { answer.await.map_err(|_| "it does not answer")?.map_err(|error| cause(&error)) }
    };
    run("LISTEN oddclusters").await?;
    heard.add_all();
    loop {
        sleep(CHECK).await;
        run("SELECT 'listening'").await?;
    }
}
