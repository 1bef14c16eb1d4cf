//! Fills an empty database with another store's rooms, in one transaction.

use super::connection::{Connector, DirectConnection, cause};
use crate::store::columns::{number, status_code};
use crate::store::{Export, UptimeRecord};

/// An open transaction. Dropping it leaves the database as it was.
pub(crate) struct Import(DirectConnection);

impl Import {
    /// Fails unless the database has no room, and no node but this one. Nobody else writes until it ends.
    pub(super) async fn begin(connector: &Connector, node: i64) -> Result<Self, String> {
        const BEGIN: &str = "BEGIN; SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0;
                             LOCK rooms, uptime IN EXCLUSIVE MODE";
        const LOOK: &str =
            "SELECT EXISTS (SELECT FROM rooms), EXISTS (SELECT FROM nodes WHERE id <> $1 AND expires_at > now_ms())";
        let connection = connector.connect(|_| {}).await?;
        connection.client.batch_execute(BEGIN).await.map_err(|error| cause(&error))?;
        let found = connection.client.query_one(LOOK, &[&node]).await.map_err(|error| cause(&error))?;
        match (found.get(0), found.get(1)) {
            (true, _) => Err("it has rooms already, and only an empty one can be filled".into()),
            (_, true) => Err("a node is serving it, and must be stopped first".into()),
            _ => Ok(Self(connection)),
        }
    }

    /// Adds some rooms.
    pub(crate) async fn add(&self, rooms: &[Export]) -> Result<(), String> {
        const ADD: &str = "
            WITH rooms AS (
                INSERT INTO rooms (id, seq, status, deadline, active_at)
                SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::smallint[], $4::bigint[], $5::bigint[])
            ), claimants AS (INSERT INTO claimants (room, key) SELECT * FROM unnest($6::bigint[], $7::text[]))
            INSERT INTO log (room, seq, at, entries)
            SELECT * FROM unnest($8::bigint[], $9::bigint[], $10::bigint[], $11::text[])";
        let mut summaries: (Vec<_>, Vec<_>, Vec<_>, Vec<_>, Vec<_>) = Default::default();
        let (mut claims, mut log): ((Vec<_>, Vec<_>), (Vec<_>, Vec<_>, Vec<_>, Vec<_>)) = Default::default();
        for Export { summary, rows, claimants } in rooms {
            let (id, status) = (number(summary.room), status_code(summary.status));
            summaries.extend([(id, summary.seq.cast_signed(), status, summary.deadline, summary.active_at)]);
            claims.extend(claimants.iter().map(|key| (id, key)));
            log.extend(rows.iter().map(|row| (id, row.seq.cast_signed(), row.at, &row.entries)));
        }
        let ((a, b, c, d, e), (f, g), (h, i, j, k)) = (&summaries, &claims, &log);
        self.0.client.execute(ADD, &[a, b, c, d, e, f, g, h, i, j, k]).await.map(drop).map_err(|error| cause(&error))
    }

    /// Commits. Running clocks count from the other store's downtime, so that comes too.
    pub(crate) async fn finish(self, UptimeRecord { alive_at, downtime, back_at }: UptimeRecord) -> Result<(), String> {
        let (db, update) = (&self.0.client, "UPDATE uptime SET alive_at = $1, downtime = $2, back_at = $3");
        db.execute(update, &[&alive_at, &downtime, &back_at]).await.map_err(|error| cause(&error))?;
        db.batch_execute("COMMIT").await.map_err(|error| cause(&error))
    }
}
