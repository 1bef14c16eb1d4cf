//! The accounts that this user is signed in to: one for each server, in a private folder of its own.
//!
//! That folder holds the session, and the files of the seats that were entered with it. Signing out removes it whole,
//! and a client that is still running cannot write a seat's file into a folder that has gone.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oddclusters_protocol::Secret;
use serde::{Deserialize, Serialize};

use super::data_dir::DataDir;
use crate::error::Error;
use crate::net::{Endpoint, Network, ServerUrl};

/// A session, and whose it is. This is a file format: add optional fields, and change nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Account {
    pub(crate) server: ServerUrl,
    /// The name, as it was registered.
    pub(crate) player: String,
    pub(crate) session: Secret,
    /// The way to its server.
    #[serde(skip)]
    pub(crate) network: Network,
}

impl Account {
    /// The server, as this player reaches it.
    pub(crate) fn endpoint(&self) -> Endpoint {
        Endpoint { session: Some(self.session.clone()), ..self.network.endpoint(self.server.clone()) }
    }
}

/// The folder of accounts.
pub(crate) struct AccountStore {
    pub(super) dir: Arc<dyn DataDir>,
    pub(super) network: Network,
}

impl AccountStore {
    /// The name of the folder of accounts.
    const FOLDER: &str = "accounts";
    /// The name of the file in an account's folder that holds the session.
    const FILE: &str = "session.json";

    /// The store in a data directory. Its folder is made only when somebody signs in.
    pub(crate) fn new(dir: Arc<dyn DataDir>, network: Network) -> Self {
        Self { dir, network }
    }

    /// Every account that can be read, in a fixed order.
    pub(crate) fn all(&self) -> Vec<Account> {
        self.with_folders().into_iter().map(|(account, _)| account).collect()
    }

    /// The account on a server, if the user is signed in there.
    pub(crate) fn at(&self, server: &ServerUrl) -> Option<Account> {
        self.all().into_iter().find(|account| account.server.is_same(server))
    }

    /// Stores an account in place of any other on its server.
    pub(crate) fn store(&self, account: &Account) -> Result<(), Error> {
        self.remove(|old| old.server.is_same(&account.server))?;
        let folder = Path::new(Self::FOLDER).join(format!("{:016x}", rand::random::<u64>()));
        let json = serde_json::to_vec_pretty(account).expect("an account is valid JSON");
        self.dir
            .make_folder(&folder)
            .and_then(|()| self.dir.write(&folder.join(Self::FILE), &json))
            .map_err(|source| self.error(source))
    }

    /// Deletes the accounts that pass a test, with their seats' files.
    pub(crate) fn remove(&self, is_unwanted: impl Fn(&Account) -> bool) -> Result<(), Error> {
        for (_, folder) in self.with_folders().into_iter().filter(|(account, _)| is_unwanted(account)) {
            match self.dir.remove_folder(&folder) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(self.error(error)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Every account that can be read, with its folder.
    pub(super) fn with_folders(&self) -> Vec<(Account, PathBuf)> {
        let mut folders = self.dir.list(Path::new(Self::FOLDER)).unwrap_or_default();
        folders.sort();
        let read = |folder: PathBuf| {
            let stored: Account = serde_json::from_slice(&self.dir.read(&folder.join(Self::FILE)).ok()?).ok()?;
            // A visitor's one server may go by another address on each visit.
            let server = self.network.only_server().cloned().unwrap_or(stored.server);
            Some((Account { server, network: self.network.clone(), ..stored }, folder))
        };
        folders.into_iter().filter_map(read).collect()
    }

    /// A storage error that names the store's folder.
    fn error(&self, source: io::Error) -> Error {
        Error::Storage { path: self.dir.full_name(Path::new(Self::FOLDER)), source }
    }
}
