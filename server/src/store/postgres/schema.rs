//! The first contact with a database: checks that it will do, and creates or migrates the schema.

use std::time::Duration;

use tokio_postgres::Client;

use super::connector::Connector;
use super::failure::{ConnectError, cause};

/// The rest of the sentence that says why a database cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error("holds nothing of Odd Clusters, and was left as it is. Check its URL.")]
    Empty,
    #[error("has rooms already, and only an empty one can be filled. Nothing was copied.")]
    HasRooms,
    #[error("has players already, and only an empty one can be filled. Nothing was copied.")]
    HasPlayers,
    #[error("is being served. Stop its nodes first. Nothing was copied.")]
    Served,
    #[error("has the encoding {0}, which cannot hold every name. Create one with ENCODING 'UTF8'.")]
    Encoding(String),
    #[error("was written by a newer Odd Clusters (format {0}), and was left as it is. Upgrade this program.")]
    TooNew(i32),
    #[error("cannot be used ({}). Give this user a database of its own, on PostgreSQL 12 or later.", cause(.0))]
    Unusable(#[from] tokio_postgres::Error),
}

/// The schema's format.
pub(super) struct Format;

impl Format {
    /// The advisory lock under which it changes: "OddC".
    const LOCK: i64 = 0x4f64_6443;
    /// The script at index N takes version N to version N + 1. Released scripts never change.
    const MIGRATIONS: &[&str] = &[
        include_str!("001.sql"),
        include_str!("002.sql"),
        concat!(
            include_str!("003.sql"),
            include_str!("../players.sql"),
            include_str!("../tournaments.sql"),
            include_str!("../ssh.sql")
        ),
    ];
    /// The latest version that this program knows.
    pub(super) const VERSION: i32 = Self::MIGRATIONS.len() as i32;
}

/// Checks that the database will do, and has the connector's later connections sync every commit.
pub(super) async fn check_settings(connector: &mut Connector) -> Result<(), Fault> {
    let connection = connector.connect(|_| {}).await?;
    let setting = async |name: &str| {
        connection
            .client
            .query_one("SELECT current_setting($1)", &[&name])
            .await
            .and_then(|row| row.try_get::<_, String>(0))
    };
    let encoding = setting("server_encoding").await?;
    if !["UTF8", "SQL_ASCII"].contains(&encoding.as_str()) {
        return Err(Fault::Encoding(encoding));
    }
    if setting("fsync").await? == "off" {
        tracing::warn!("the database runs with fsync off, so a power cut can lose moves");
    }
    // Every other value syncs locally, and says what the operator wants of replicas.
    let commit = setting("synchronous_commit").await?;
    connector.set("synchronous_commit", if commit == "off" { "on" } else { &commit });
    Ok(())
}

/// Brings the schema up to date, all or nothing, for a node that is about to serve.
pub(super) async fn prepare(client: &Client) -> Result<(), Fault> {
    let version = begin_migration(client).await?;
    migrate(client, version).await?;
    client.batch_execute("COMMIT").await?;
    outlast_refused_nodes(client).await
}

/// Waits until no node that is too old for the schema holds a lease, so that none meets a row that it cannot read.
/// They cannot renew their leases, so this takes one lease's term at most.
async fn outlast_refused_nodes(client: &Client) -> Result<(), Fault> {
    const PAUSE: Duration = Duration::from_millis(50);
    let refused = "SELECT FROM nodes
                   WHERE format < (SELECT oldest_reader FROM format) AND expires_at > (SELECT advance_clock(0))";
    while !client.query(refused, &[]).await?.is_empty() {
        tokio::time::sleep(PAUSE).await;
    }
    Ok(())
}

/// Begins a transaction in which no other process can migrate, and returns the schema's version. Closing the
/// connection rolls it back.
pub(super) async fn begin_migration(client: &Client) -> Result<i32, Fault> {
    client.batch_execute("BEGIN; SET LOCAL statement_timeout = 0").await?;
    client.execute("SELECT pg_advisory_xact_lock($1)", &[&Format::LOCK]).await?;
    if client.query_opt("SELECT FROM pg_namespace WHERE nspname = 'oddclusters'", &[]).await?.is_none() {
        client.batch_execute("CREATE SCHEMA oddclusters").await?;
    }
    client.batch_execute(include_str!("stray_tables.sql")).await?;
    version(client).await
}

/// Runs the scripts that a schema of this version lacks, in the transaction of [`begin_migration`].
pub(super) async fn migrate(client: &Client, version: i32) -> Result<(), Fault> {
    for script in Format::MIGRATIONS.iter().skip(version as usize) {
        client.batch_execute(script).await?;
    }
    Ok(())
}

/// The schema's version, 0 for an empty one, if this program may use it.
pub(super) async fn version(db: &Client) -> Result<i32, Fault> {
    let table = "SELECT FROM pg_tables WHERE schemaname = 'oddclusters' AND tablename = 'format'";
    if db.query_opt(table, &[]).await?.is_none() {
        return Ok(0);
    }
    let format = db.query_one("SELECT version, oldest_reader FROM oddclusters.format", &[]).await?;
    let (version, oldest_reader): (i32, i32) = (format.try_get(0)?, format.try_get(1)?);
    if oldest_reader > Format::VERSION {
        return Err(Fault::TooNew(version));
    }
    Ok(version)
}
