//! Which store an operator means.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use super::postgres::{self, Postgres, PostgresAdmin};
use super::{Access, AdminStore, OpenError, Sqlite, SqliteAdmin, Store};

/// Where a server's rooms are kept.
#[derive(Clone)]
pub enum Database {
    /// A SQLite file.
    File(PathBuf),
    /// A PostgreSQL database.
    Postgres(Box<postgres::Address>),
}

impl Database {
    /// Reads a path or a URL, whose parameters may be in libpq's variables. An error never quotes the text.
    pub fn parse(text: OsString) -> Result<Self, OpenError> {
        let url = text.to_string_lossy();
        match url.trim().split_once("://") {
            Some((scheme, rest)) if ["postgres", "postgresql"].contains(&scheme.to_ascii_lowercase().as_str()) => {
                Ok(Self::Postgres(postgres::Address::parse(rest, &|name| std::env::var_os(name))?.into()))
            }
            // A mistyped URL or a list of libpq's keywords must not become the name of a file.
            None if !Self::is_url(&url) => Ok(Self::File(text.into())),
            _ => Err("A database is the path of a SQLite file, or a URL that starts with postgres://.".into()),
        }
    }

    /// Whether text is a URL or a connection string, even a mistyped one, and so may hold a password.
    pub fn is_url(text: &str) -> bool {
        ["://", "postgres:", "postgresql:", "host=", "password="].iter().any(|sign| text.contains(sign))
    }

    /// Opens it for a lasting server, creating or upgrading its tables as needed.
    pub(crate) async fn open(&self) -> Result<Arc<dyn Store>, OpenError> {
        Ok(match self {
            Self::File(path) => Arc::new(Sqlite::open_on_local_disk(path)?),
            Self::Postgres(address) => Arc::new(Postgres::connect(address).await?),
        })
    }

    /// Opens it as it is, for an operator's job. A file must exist.
    pub(crate) async fn open_for_admin(&self, access: Access) -> Result<Arc<dyn AdminStore>, OpenError> {
        Ok(match self {
            Self::File(path) => Arc::new(SqliteAdmin::open(path, access)?),
            Self::Postgres(address) => Arc::new(PostgresAdmin::connect(address, access).await?),
        })
    }
}
