//! The embedded store: one SQLite file, one thread that writes, and one connection that reads.

mod log;
mod open;
#[cfg(test)]
mod tests;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use oddclusters_protocol::RoomId;
use rusqlite::Connection;
use tokio::sync::Mutex;

pub use self::open::OpenError;
use self::writer::Writer;
use super::{Append, ReadError, Row, Store, WriteError};

/// A store in a file, which other processes may have open too.
pub(crate) struct Sqlite {
    reader: Arc<Mutex<Connection>>,
    writer: Writer,
}

impl Sqlite {
    /// How often to look for other processes' commits.
    const POLL: Duration = Duration::from_millis(100);

    /// Opens the file, creating or upgrading it as needed. A file that is not ours to use is left untouched.
    pub(crate) fn open(path: &Path) -> Result<Self, OpenError> {
        let open = || -> Result<Self, open::Fault> {
            let writer = Writer::start(open::prepared(path)?)?;
            Ok(Self { reader: Arc::new(Mutex::new(open::connect(path)?)), writer })
        };
        open().map_err(|fault| OpenError::new(path, fault))
    }
}

#[async_trait]
impl Store for Sqlite {
    /// Joins the writer's next batch.
    async fn create(&self, creator: String, first: Append) -> Result<RoomId, WriteError> {
        self.writer.write(first, Some(creator)).await
    }

    /// Joins the writer's next batch.
    async fn append(&self, append: Append) -> Result<(), WriteError> {
        self.writer.write(append, None).await.map(drop)
    }

    /// Reads off the async threads, and never waits for the writer.
    async fn read(&self, room: RoomId, after: u64) -> Result<Vec<Row>, ReadError> {
        let mut reader = Arc::clone(&self.reader).lock_owned().await;
        let read = tokio::task::spawn_blocking(move || log::read(&mut reader, room, after));
        read.await.map_err(|error| ReadError::Failed(error.to_string()))?
    }

    /// Polls, since SQLite has no way to notify.
    async fn changed_elsewhere(&self) -> Vec<RoomId> {
        tokio::time::sleep(Self::POLL).await;
        self.writer.changed_elsewhere().await
    }
}
