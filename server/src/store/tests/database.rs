//! A new, empty database of either kind.

use std::sync::Arc;

use tempfile::TempDir;
use tokio_postgres::NoTls;

use super::{claimed, row};
use crate::store::{Access, AdminStore, Database, Store};

/// A database, and a way to edit it behind its stores' backs.
pub(in crate::store) struct TestDatabase {
    pub(in crate::store) address: Database,
    url: Option<String>,
    folder: TempDir,
}

impl TestDatabase {
    pub(super) fn file() -> Self {
        let folder = TempDir::new().unwrap();
        Self { address: Database::File(folder.path().join("games.db")), url: None, folder }
    }

    /// In the instance of `scripts/with-postgres`, with these options for `CREATE DATABASE`.
    pub(in crate::store) async fn postgres(options: &str) -> Self {
        let server = std::env::var("POSTGRES_URL").expect("run this under scripts/with-postgres");
        let name = format!("test_{}", rand::random::<u64>());
        run(&server, &format!("CREATE DATABASE {name} {options}")).await;
        let url = format!("{server}?dbname={name}");
        Self { address: Database::parse(url.clone().into()).unwrap(), url: Some(url), folder: TempDir::new().unwrap() }
    }

    /// A store of its own, as another process would have.
    pub(in crate::store) async fn open(&self) -> Arc<dyn Store> {
        self.address.open().await.unwrap()
    }

    pub(in crate::store) async fn admin(&self, access: Access) -> Arc<dyn AdminStore> {
        self.address.open_for_admin(access).await.unwrap()
    }

    pub(in crate::store) fn is_postgres(&self) -> bool {
        self.url.is_some()
    }

    /// Gives room 1 three rows.
    pub(in crate::store) async fn play(&self) {
        let store = self.open().await;
        for append in [claimed("ada", row(1, 1, "a")), row(1, 2, "b"), row(1, 3, "c")] {
            store.append(append).await.unwrap();
        }
    }

    /// Makes the tables as the first release made them, with these rooms: an ID, a status and the text of each row.
    pub(in crate::store) async fn release(&self, rooms: &[(u64, u8, &[&str])]) {
        let (sqlite, postgres) = (
            concat!(
                "PRAGMA application_id = 0x4f646443;",
                include_str!("../sqlite/001.sql"),
                include_str!("../sqlite/002.sql")
            ),
            concat!("CREATE SCHEMA oddclusters;", include_str!("../postgres/001.sql")),
        );
        self.edit(if self.is_postgres() { postgres } else { sqlite }).await;
        for (room, status, rows) in rooms {
            for (seq, entries) in (1..).zip(*rows) {
                self.edit(&format!(
                    "INSERT INTO log (room, seq, at, entries) VALUES ({room}, {seq}, {room}, '{entries}')"
                ))
                .await;
            }
            let summary = format!("{room}, {}, {status}, {room}", rows.len());
            self.edit(&match self.url {
                Some(_) => format!("INSERT INTO rooms (id, seq, status, active_at) VALUES ({summary})"),
                None => format!(
                    "UPDATE log SET previous = id - 1 WHERE seq > 1;
                     INSERT INTO rooms (id, seq, status, active_at, head) SELECT {summary}, max(id) FROM log"
                ),
            })
            .await;
        }
    }

    pub(in crate::store) async fn edit(&self, sql: &str) {
        match &self.url {
            Some(url) => run(url, &format!("SET search_path = oddclusters; {sql}")).await,
            None => {
                rusqlite::Connection::open(self.folder.path().join("games.db")).unwrap().execute_batch(sql).unwrap();
            }
        }
    }
}

async fn run(url: &str, sql: &str) {
    let (client, connection) = tokio_postgres::connect(url, NoTls).await.unwrap();
    tokio::spawn(connection);
    client.batch_execute(sql).await.unwrap();
}
