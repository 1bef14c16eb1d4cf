//! The database that `lists` fills: a temporary SQLite file, or an empty PostgreSQL database on this machine.

use std::ffi::OsString;
use std::fs::File;
use std::net::IpAddr;
use std::path::Path;

use anyhow::ensure;
use rusqlite::Connection;
use tempfile::TempDir;
use tokio_postgres::config::Host;
use tokio_postgres::{Client, Config, NoTls};

use super::population::Population;
use crate::bench::node::Node;

/// A database in the server's format that held no room and no player, so that all its rows may be replaced.
pub(super) enum Database {
    Sqlite(TempDir),
    Postgres { url: String, client: Client },
}

impl Database {
    /// Has `serve` make the tables, in a new file or at this URL.
    pub(super) async fn prepare(binary: &Path, postgres: Option<String>) -> anyhow::Result<Self> {
        let database = match postgres {
            Some(url) => Self::Postgres { client: connect(&url).await?, url },
            None => Self::Sqlite(TempDir::new()?),
        };
        if let Self::Postgres { client, .. } = &database {
            let schema = client.query_opt("SELECT FROM pg_namespace WHERE nspname = 'oddclusters'", &[]).await?;
            ensure!(schema.is_none(), "That database is not empty, and its games would be lost. Name a new one.");
        }
        Node::start(binary, &database.address())?;
        Ok(database)
    }

    /// What `serve` takes as `--database`.
    pub(super) fn address(&self) -> OsString {
        match self {
            Self::Sqlite(folder) => folder.path().join("rooms.db").into(),
            Self::Postgres { url, .. } => url.into(),
        }
    }

    /// Replaces its rooms and players, and leaves no writing to go on in the background.
    pub(super) async fn fill(&self, population: &Population, sample: usize) -> anyhow::Result<()> {
        if let Self::Postgres { client, .. } = self {
            client.batch_execute("SET search_path = oddclusters").await?;
            client.batch_execute(&population.script(sample, ["", ""])?).await?;
            client.batch_execute("VACUUM ANALYZE").await?;
            // Only some users may ask for this, and without it the figures are just noisier.
            _ = client.batch_execute("CHECKPOINT").await;
            return Ok(());
        }
        let db = Connection::open(self.address())?;
        db.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1048576")?;
        let script = population.script(sample, ["head,", "0,"])?;
        db.execute_batch(&format!("BEGIN; {script} COMMIT; PRAGMA journal_mode = WAL"))?;
        drop(db);
        Ok(File::options().write(true).open(self.address())?.sync_all()?)
    }
}

/// Connects without TLS, and refuses any host but a loopback address.
async fn connect(url: &str) -> anyhow::Result<Client> {
    let config: Config = url.parse()?;
    let is_local = |host: &Host| matches!(host, Host::Tcp(name) if name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()));
    ensure!(
        config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(IpAddr::is_loopback),
        "Load goes only to this machine. Give --postgres a URL with 127.0.0.1."
    );
    let (client, connection) = config.connect(NoTls).await?;
    tokio::spawn(connection);
    Ok(client)
}
