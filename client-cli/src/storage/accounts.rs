//! The accounts that this user is signed in to: one for each server, in a private folder of its own.
//!
//! That folder holds the session, and the files of the seats that were entered with it. Signing out removes it whole,
//! and a client that is still running cannot write a seat's file into a folder that has gone.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use oddclusters_protocol::Secret;
use serde::{Deserialize, Serialize};

use super::disk::{self, Access};
use crate::error::Error;
use crate::net::{Endpoint, ServerUrl};

/// A session, and whose it is. This is a file format: add optional fields, and change nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Account {
    pub(crate) server: ServerUrl,
    /// The name, as it was registered.
    pub(crate) player: String,
    pub(crate) session: Secret,
}

impl Account {
    /// The server, as this player reaches it.
    pub(crate) fn endpoint(&self) -> Endpoint {
        Endpoint { url: self.server.clone(), session: Some(self.session.clone()) }
    }
}

/// The folder of accounts.
pub(crate) struct AccountStore {
    folder: PathBuf,
}

impl AccountStore {
    /// The name of the file in an account's folder that holds the session.
    const FILE: &str = "session.json";

    /// The store in a data directory. Its folder is made only when somebody signs in.
    pub(crate) fn new(data_dir: &Path) -> Self {
        Self { folder: data_dir.join("accounts") }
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
        let folder = self.folder.join(format!("{:016x}", rand::random::<u64>()));
        let json = serde_json::to_vec_pretty(account).expect("an account is valid JSON");
        disk::make_private_folder(&folder)
            .and_then(|()| disk::replace(&folder.join(Self::FILE), &json, Access::Private))
            .map_err(|source| self.error(source))
    }

    /// Deletes the accounts that pass a test, with their seats' files.
    pub(crate) fn remove(&self, is_unwanted: impl Fn(&Account) -> bool) -> Result<(), Error> {
        for (_, folder) in self.with_folders().into_iter().filter(|(account, _)| is_unwanted(account)) {
            match fs::remove_dir_all(folder) {
                Err(error) if error.kind() != ErrorKind::NotFound => return Err(self.error(error)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Every account that can be read, with its folder.
    pub(super) fn with_folders(&self) -> Vec<(Account, PathBuf)> {
        let mut folders: Vec<_> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
        folders.sort();
        let read =
            |folder: PathBuf| Some((serde_json::from_slice(&fs::read(folder.join(Self::FILE)).ok()?).ok()?, folder));
        folders.into_iter().filter_map(read).collect()
    }

    /// A storage error that names the store's folder.
    fn error(&self, source: io::Error) -> Error {
        Error::Storage { path: self.folder.clone(), source }
    }
}
