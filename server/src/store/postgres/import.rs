//! Fills an empty database with another store's rooms and players, in one transaction.

use serde_json::Value;
use tokio_postgres::Client;
use tokio_postgres::types::ToSql;

use super::Address;
use super::connector::{Connector, DirectConnection};
use super::failure::cause;
use super::schema::{self, Fault};
use crate::store::columns::{number, status_code};
use crate::store::{Export, OpenError, UptimeRecord};

/// An open transaction. Dropping it leaves the database as it was.
pub(crate) struct Import(DirectConnection);

impl Import {
    /// Connects, and creates or migrates the schema as part of the transaction. Nobody else writes until that ends.
    pub(crate) async fn begin(address: &Address) -> Result<Self, OpenError> {
        let begin = async {
            let mut connector = Connector::new(address).await?;
            schema::check_settings(&mut connector).await?;
            let connection = connector.connect(|_| {}).await?;
            let db = &connection.client;
            let version = schema::begin_migration(db).await?;
            db.batch_execute("SET LOCAL idle_in_transaction_session_timeout = 0").await?;
            if version > 0 {
                require_unused(db).await?;
            }
            schema::migrate(db, version).await?;
            require_no_players(db).await?;
            Ok(Self(connection))
        };
        begin.await.map_err(|fault: Fault| OpenError::new(address, fault))
    }

    /// Adds some rooms.
    pub(crate) async fn add(&self, rooms: &[Export]) -> Result<(), String> {
        let summaries = || rooms.iter().map(|room| room.summary);
        let ids: Vec<_> = summaries().map(|it| number(it.room)).collect();
        let seqs: Vec<_> = summaries().map(|it| it.seq.cast_signed()).collect();
        let statuses: Vec<_> = summaries().map(|it| status_code(it.status)).collect();
        let deadlines: Vec<_> = summaries().map(|it| it.deadline).collect();
        let times: Vec<_> = summaries().map(|it| it.active_at).collect();
        let unjoined: Vec<_> = rooms.iter().map(|it| it.is_unjoined.then_some(it.summary.active_at)).collect();
        let snapshots: Vec<_> = rooms.iter().map(|it| it.snapshot.as_deref()).collect();
        let add_summaries = "
            INSERT INTO rooms (id, seq, status, deadline, active_at, unjoined_at, snapshot) SELECT * FROM
            unnest($1::bigint[], $2::bigint[], $3::smallint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::text[])";
        self.execute(add_summaries, &[&ids, &seqs, &statuses, &deadlines, &times, &unjoined, &snapshots]).await?;

        let claims = rooms.iter().zip(&ids).flat_map(|(room, &id)| room.claimants.iter().map(move |key| (id, key)));
        let (claimed, keys): (Vec<_>, Vec<_>) = claims.unzip();
        let add_claims = "INSERT INTO claimants (room, key) SELECT * FROM unnest($1::bigint[], $2::text[])";
        self.execute(add_claims, &[&claimed, &keys]).await?;

        let rows = rooms.iter().zip(&ids).flat_map(|(room, &id)| room.rows.iter().map(move |row| (id, row)));
        let (logged, seqs, times, entries): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            rows.map(|(id, row)| (id, row.seq.cast_signed(), row.at, &row.entries)).collect();
        let add_rows = "INSERT INTO log (room, seq, at, entries)
                        SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[])";
        self.execute(add_rows, &[&logged, &seqs, &times, &entries]).await
    }

    /// Deletes the rows that one of the players' tables starts with.
    pub(crate) async fn clear_table(&self, table: &str) -> Result<(), String> {
        self.execute(&format!("DELETE FROM {table}"), &[]).await
    }

    /// Adds rows to one of the players' tables. Each is an object, whose fields are named as the columns are.
    pub(crate) async fn add_to_table(&self, table: &str, rows: Vec<Value>) -> Result<(), String> {
        let add = format!("INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, $1::text::json)");
        self.execute(&add, &[&Value::Array(rows).to_string()]).await
    }

    /// Runs one statement in the transaction.
    async fn execute(&self, statement: &str, parameters: &[&(dyn ToSql + Sync)]) -> Result<(), String> {
        self.0.client.execute(statement, parameters).await.map(drop).map_err(|error| cause(&error))
    }

    /// Commits. Running clocks count from the other store's downtime, so that comes too.
    pub(crate) async fn finish(self, UptimeRecord { alive_at, downtime, back_at }: UptimeRecord) -> Result<(), String> {
        let (db, update) = (&self.0.client, "UPDATE uptime SET alive_at = $1, downtime = $2, back_at = $3");
        db.execute(update, &[&alive_at, &downtime, &back_at]).await.map_err(|error| cause(&error))?;
        db.batch_execute("COMMIT").await.map_err(|error| cause(&error))
    }
}

/// Locks the tables that are to be filled, and fails if the database has a room or a node.
async fn require_unused(db: &Client) -> Result<(), Fault> {
    db.batch_execute("LOCK rooms, uptime IN EXCLUSIVE MODE").await?;
    let look = "SELECT EXISTS (SELECT FROM rooms), EXISTS (SELECT FROM nodes WHERE expires_at > now_ms())";
    let found = db.query_one(look, &[]).await?;
    match (found.try_get(0)?, found.try_get(1)?) {
        (true, _) => Err(Fault::HasRooms),
        (_, true) => Err(Fault::Served),
        _ => Ok(()),
    }
}

/// Locks the table of players, and fails if it has one.
async fn require_no_players(db: &Client) -> Result<(), Fault> {
    db.batch_execute("LOCK players IN EXCLUSIVE MODE").await?;
    if db.query_opt("SELECT FROM players LIMIT 1", &[]).await?.is_some() { Err(Fault::HasPlayers) } else { Ok(()) }
}
