//! A node's proof of life. A node that cannot renew its lease counts as dead, to itself as to the others.

use std::convert::Infallible;
use std::time::{Duration, Instant};

use tokio::time::{sleep, timeout};
use tokio_postgres::{Client, Error};

use super::clock::Clock;
use super::connector::{Connector, DirectConnection};
use super::failure::cause;
use super::notifications::ChangedRooms;
use super::schema::Format;

/// A row in `nodes`, and the connection that renews it.
pub(super) struct Lease {
    pub(super) node: i64,
    pub(super) connection: DirectConnection,
}

impl Lease {
    /// How long it runs after each renewal.
    const TERM: Duration = Duration::from_secs(3);
    /// The time between renewals.
    const RENEWAL_INTERVAL: Duration = Duration::from_millis(500);

    /// Takes a lease, and ends this process's former one if that still runs. Its connection does not wait for syncs, so
    /// that a slow disk cannot make the lease expire.
    pub(super) async fn take(connector: &Connector, clock: &Clock, former: Option<i64>) -> Result<Self, String> {
        let lease = Self { node: rand::random_range(1..i64::MAX), connection: connector.connect(|_| {}).await? };
        let (db, term) = (&lease.connection.client, Self::TERM.as_millis() as i64);
        let register = async {
            db.batch_execute("SET synchronous_commit = off").await?;
            if former.is_none() {
                drop_needless_skew(db).await?;
            }
            db.execute("SELECT advance_clock($1)", &[&clock.now()]).await?;
            db.execute("UPDATE nodes SET expires_at = least(expires_at, now_ms()) WHERE id = $1", &[&former]).await?;
            let insert =
                "INSERT INTO nodes (id, format, alive_at, expires_at) VALUES ($1, $2, now_ms(), now_ms() + $3)";
            db.execute(insert, &[&lease.node, &Format::VERSION, &term]).await
        };
        Self::in_time(register).await?;
        lease.renew(clock).await?;
        Ok(lease)
    }

    /// Renews the lease until that fails. When another node dies, every room is marked as changed, since any may have
    /// lost a player or a notification.
    pub(super) async fn keep(&self, clock: &Clock, changed_elsewhere: &ChangedRooms) -> Result<Infallible, String> {
        let mut known = Vec::new();
        loop {
            let living = self.renew(clock).await?;
            if known.iter().any(|node| !living.contains(node)) {
                changed_elsewhere.add_all();
            }
            known = living;
            sleep(Self::RENEWAL_INTERVAL).await;
        }
    }

    /// Renews the lease once, synchronises the clock, and returns the IDs of the nodes that are alive.
    async fn renew(&self, clock: &Clock) -> Result<Vec<i64>, String> {
        const RENEW: &str = "
            WITH time AS MATERIALIZED (SELECT advance_clock($3) AS now)
            UPDATE nodes SET alive_at = now, expires_at = now + $2 FROM time WHERE id = $1 AND expires_at > now
            RETURNING alive_at, ARRAY(SELECT id FROM nodes WHERE expires_at > now)";
        let (asked, term) = (Instant::now(), Self::TERM.as_millis() as i64);
        let renewed =
            Self::in_time(self.connection.client.query_opt(RENEW, &[&self.node, &term, &clock.now()])).await?;
        let renewed = renewed.ok_or("the node's lease has expired")?;
        clock.set(renewed.get(0), asked, Instant::now());
        Ok(renewed.get(1))
    }

    /// Waits for an answer for as long as the lease could last.
    async fn in_time<T>(answer: impl Future<Output = Result<T, Error>>) -> Result<T, String> {
        timeout(Self::TERM - Self::RENEWAL_INTERVAL, answer)
            .await
            .map_err(|_| "it does not answer")?
            .map_err(|error| cause(&error))
    }
}

/// Drops the clock's skew if no node is alive, and the machine's clock has caught up with every time that is stored.
async fn drop_needless_skew(db: &Client) -> Result<(), Error> {
    let drop = "UPDATE clock SET skew = 0 WHERE skew > 0
                AND now_ms() - skew > greatest((SELECT alive_at FROM uptime), (SELECT max(expires_at) FROM nodes))";
    db.batch_execute(drop).await
}

/// Ends a lease as of now.
pub(super) async fn end(db: &Client, node: i64) -> Result<(), Error> {
    db.execute("UPDATE nodes SET alive_at = now_ms(), expires_at = now_ms() WHERE id = $1", &[&node]).await.map(drop)
}

/// Deletes the leases that expired over an hour ago, and what their nodes said.
pub(super) async fn delete_dead_nodes(db: &Client) -> Result<(), Error> {
    let forget = "WITH dead AS (DELETE FROM nodes WHERE expires_at < now_ms() - 3600000 RETURNING id)
                  DELETE FROM presence WHERE EXISTS (SELECT FROM dead) AND node = ANY (ARRAY(SELECT id FROM dead))";
    db.batch_execute(forget).await
}
