//! A PostgreSQL database as an operator's jobs open it. Their statements work on every version, so it is never
//! migrated, which would stop the nodes of an older program.

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::connection::ConnectionPool;
use super::connector::Connector;
use super::schema::{self, Fault, Format};
use super::{Address, log, notifications, retention, sql};
use crate::store::{Access, AdminStore, Deletion, OpenError, ReadError, Row, SqlStore, Statement, Summary, WriteError};

/// A few connections. It takes no lease, so it can read a replica too.
pub(in crate::store) struct PostgresAdmin {
    pool: ConnectionPool,
    version: i32,
}

impl PostgresAdmin {
    /// Connects to a database that a server has used.
    pub(in crate::store) async fn connect(address: &Address, access: Access) -> Result<Self, OpenError> {
        const CONNECTIONS: usize = 6;
        let connect = async {
            let connector = Connector::new(address).await?;
            let version = schema::version(&connector.connect(|_| {}).await?.client).await?;
            match version {
                0 => Err(Fault::Empty),
                _ if version > Format::VERSION && access != Access::Read => Err(Fault::TooNew(version)),
                _ => {
                    Ok(Self { pool: ConnectionPool::new(&connector, CONNECTIONS, &CancellationToken::new()), version })
                }
            }
        };
        connect.await.map_err(|fault| OpenError::new(address, fault))
    }
}

#[async_trait]
impl SqlStore for PostgresAdmin {
    /// Reads on any of the connections.
    async fn select(&self, query: Statement) -> Result<Vec<Value>, ReadError> {
        Ok(self.pool.run(|db| async move { sql::query(&db, &query).await }).await?)
    }

    /// Writes on any of the connections.
    async fn transact(&self, statements: Vec<Statement>) -> Result<(), WriteError> {
        self.pool.run(|db| sql::transact(db, &statements)).await?.then_some(()).ok_or(WriteError::Conflict)
    }
}

#[async_trait]
impl AdminStore for PostgresAdmin {
    /// Goes by the version that the schema had when this connected.
    fn has_players(&self) -> bool {
        const FIRST_WITH_PLAYERS: i32 = 3;
        self.version >= FIRST_WITH_PLAYERS
    }

    /// Asks the database.
    async fn now(&self) -> Result<i64, ReadError> {
        Ok(self.pool.run(|db| async move { db.query_one("SELECT now_ms()", &[]).await?.try_get(0) }).await?)
    }

    /// Counts the rows of the table `rooms`.
    async fn count(&self) -> Result<u64, ReadError> {
        Ok(self.pool.run(retention::count).await?)
    }

    /// Reads the primary key.
    async fn summaries(&self, from: RoomId, limit: u32) -> Result<Vec<Summary>, ReadError> {
        Ok(self.pool.run(|db| retention::summaries(db, from, limit)).await?)
    }

    /// Reads the room's rows and its summary in one snapshot.
    async fn log(&self, room: RoomId) -> Result<Vec<Row>, ReadError> {
        self.pool.run(|db| async move { log::tails(db, &[(room, 0)]).await }).await?.remove(0).checked(0)
    }

    /// Reads the rows of the nodes whose leases run.
    async fn is_open(&self, room: RoomId) -> Result<bool, ReadError> {
        Ok(self.pool.run(|db| async move { retention::is_open(&db, room).await }).await?)
    }

    /// Deletes the room in one transaction. If the nodes cannot be notified of that, their polls find it out.
    async fn delete(&self, deletion: Deletion) -> Result<(), WriteError> {
        if !self.pool.run(|db| retention::delete(db, deletion)).await? {
            return Err(WriteError::Conflict);
        }
        if deletion.even_if_open {
            _ = self.pool.run(|db| async move { notifications::announce_one(&db, deletion.room).await }).await;
        }
        Ok(())
    }
}
