//! The way to the tables of players and tournaments: typed rows, and a refusal in place of the store's errors.

use std::sync::Arc;

use oddclusters_protocol::{Code, Refusal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};

use crate::store::{SqlStore, Statement, WriteError};

/// A store that runs portable SQL, and its time.
#[derive(Clone)]
pub(crate) struct Tables {
    store: Arc<dyn SqlStore>,
    now: Arc<dyn Fn() -> i64 + Send + Sync>,
}

impl Tables {
    /// `now` gives the store's time, in milliseconds since 1970.
    pub(crate) fn new(store: Arc<dyn SqlStore>, now: impl Fn() -> i64 + Send + Sync + 'static) -> Self {
        Self { store, now: Arc::new(now) }
    }

    /// The store's time, in milliseconds since 1970.
    pub(crate) fn now(&self) -> i64 {
        (self.now)()
    }

    /// A query's rows, each read into a tuple or a struct in the order of its columns.
    pub(crate) async fn rows<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>, Refusal> {
        let rows = self.store.select(query).await.map_err(|error| unreadable(&error))?;
        rows.into_iter().map(|row| serde_json::from_value(row).map_err(|error| unreadable(&error))).collect()
    }

    /// The row of a query that has one at most.
    pub(crate) async fn row<T: DeserializeOwned>(&self, query: Statement) -> Result<Option<T>, Refusal> {
        Ok(self.rows(query).await?.pop())
    }

    /// The values of a query that has one column.
    pub(crate) async fn column<T: DeserializeOwned>(&self, query: Statement) -> Result<Vec<T>, Refusal> {
        Ok(self.rows(query).await?.into_iter().map(|(value,)| value).collect())
    }

    /// Runs statements in one transaction, and says whether their conditions held. If not, nothing was stored.
    pub(crate) async fn write(&self, statements: Vec<Statement>) -> Result<bool, Refusal> {
        Self::outcome(self.store.transact(statements).await)
    }

    /// Whether a write was stored, which it was not if it met a conflict. Any other failure is a refusal.
    pub(crate) fn outcome(written: Result<(), WriteError>) -> Result<bool, Refusal> {
        let message = match written {
            Ok(()) => return Ok(true),
            Err(WriteError::Conflict) => return Ok(false),
            Err(WriteError::Failed(cause)) => format!("The server could not store that ({cause}). Try again soon."),
            Err(WriteError::OutcomeUnknown(cause)) => {
                format!("The server cannot tell if that was stored ({cause}). Look, and try again if need be.")
            }
        };
        Err(Refusal::new(Code::Unavailable, message))
    }
}

/// Reads a column that holds a truth value as 0 or 1.
pub(super) fn truth<'de, D: Deserializer<'de>>(column: D) -> Result<bool, D::Error> {
    i64::deserialize(column).map(|number| number != 0)
}

/// The refusal for tables that cannot be read.
pub(super) fn unreadable(cause: &dyn std::error::Error) -> Refusal {
    Refusal::new(Code::Unavailable, format!("The server cannot read its database now ({cause}). Try again soon."))
}
