//! How nodes tell each other which rooms have changed. A notification is only a hint, and any may be lost.

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::RoomId;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_postgres::Client;

use super::connector::Connector;
use super::failure::cause;

/// Rooms that have changed, and that wait to be dealt with.
pub(super) struct ChangedRooms {
    /// `None` stands for every room.
    rooms: Mutex<Option<HashSet<RoomId>>>,
    grown: Notify,
}

impl Default for ChangedRooms {
    /// Holds no room.
    fn default() -> Self {
        Self { rooms: Mutex::new(Some(HashSet::new())), grown: Notify::new() }
    }
}

impl ChangedRooms {
    /// Past this many rooms, it stands for them all.
    const MOST: usize = 1 << 16;

    /// Adds some rooms.
    pub(super) fn add(&self, rooms: impl IntoIterator<Item = RoomId>) {
        let mut changed = self.rooms.lock();
        if let Some(changed) = &mut *changed {
            changed.extend(rooms);
        }
        changed.take_if(|changed| changed.len() > Self::MOST);
        self.grown.notify_one();
    }

    /// Says that any room may have changed.
    pub(super) fn add_all(&self) {
        *self.rooms.lock() = None;
        self.grown.notify_one();
    }

    /// Waits for an addition, and takes all the rooms. `None` stands for every room. Cancelling it loses nothing.
    pub(super) async fn take(&self) -> Option<HashSet<RoomId>> {
        self.grown.notified().await;
        self.rooms.lock().replace(HashSet::new())
    }
}

/// Names this node's changed rooms to the others until that fails. A payload is the node's number, and then rooms.
///
/// `NOTIFY` takes a lock on the whole database as it commits, so it is kept out of the moves' transactions.
pub(super) async fn announce(db: &Client, node: i64, changed: &ChangedRooms) -> Result<Infallible, String> {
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

/// Names one room to every node, for a process that is no node itself and so has the number 0.
pub(super) async fn announce_one(db: &Client, room: RoomId) -> Result<(), tokio_postgres::Error> {
    db.execute("SELECT pg_notify('oddclusters', $1)", &[&format!("0 {room}")]).await.map(drop)
}

/// Collects the rooms that other nodes name, for ever, on a connection that it opens again whenever it is lost.
pub(super) async fn listen(connector: &Connector, node: i64, changed_elsewhere: &Arc<ChangedRooms>) -> Infallible {
    const PAUSE: Duration = Duration::from_millis(250);
    loop {
        let Err(error) = listen_once(connector, node, changed_elsewhere).await;
        tracing::warn!(error, "the connection that listens to other nodes was lost");
        sleep(PAUSE).await;
    }
}

/// Listens until the connection fails to answer. Whatever was said before it began is made up for.
async fn listen_once(
    connector: &Connector,
    node: i64,
    changed_elsewhere: &Arc<ChangedRooms>,
) -> Result<Infallible, String> {
    const CHECK: Duration = Duration::from_millis(500);
    const TIMEOUT: Duration = Duration::from_secs(2);
    let changed = Arc::clone(changed_elsewhere);
    let own = node.to_string();
    let on_notification = move |payload: &str| {
        let mut words = payload.split(' ');
        if words.next() != Some(&own) {
            changed.add(words.filter_map(|room| room.parse().ok()));
        }
    };
    let connection = connector.connect(on_notification).await?;
    let run = |statement| {
        let answer = timeout(TIMEOUT, connection.client.batch_execute(statement));
        async { answer.await.map_err(|_| "it does not answer")?.map_err(|error| cause(&error)) }
    };
    run("LISTEN oddclusters").await?;
    changed_elsewhere.add_all();
    loop {
        sleep(CHECK).await;
        run("SELECT 'listening'").await?;
    }
}
