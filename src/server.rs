//! Sets up a server in this process, whether for `serve` or as the client's private one.

use std::env;
use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use oddclusters_client_cli::disk;
use oddclusters_server::{Database, Settings};
use tokio::net::TcpListener;

use crate::cli::{Args, DatabaseOption};
use crate::system::folders;

/// The settings that every server of this process has.
pub(crate) fn settings(args: &Args) -> Settings {
    let has_rate_limits = env::var_os("ODDCLUSTERS_RATE_LIMITS").is_none_or(|value| !value.eq_ignore_ascii_case("off"));
    Settings { heartbeat: args.heartbeat, has_rate_limits, ..Default::default() }
}

/// The database that `--database` names, or else the one in the data directory.
pub(crate) fn database(option: &DatabaseOption, args: &Args) -> anyhow::Result<Database> {
    match option.database.clone() {
        Some(text) => Ok(Database::parse(text)?),
        None => Ok(Database::File(database_in(&folders::data_dir(args.data_dir.as_deref())?))),
    }
}

/// The path of a data directory's database.
pub(crate) fn database_in(data_dir: &Path) -> PathBuf {
    data_dir.join("rooms.db")
}

/// Makes a database's folder, private to this user, if there is none.
pub(crate) fn make_folder_of(database: &Path) -> anyhow::Result<()> {
    let folder = disk::folder_of(database);
    disk::make_private_folder(folder).map_err(|error| {
        anyhow!("The folder {} cannot be made ({error}). Choose a writable one with --data-dir.", folder.display())
    })
}

/// Starts listening on an address. An error says what to try instead, and names `option` as the flag to change.
pub(crate) fn bind(address: SocketAddr, option: &str) -> anyhow::Result<TcpListener> {
    oddclusters_server::listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            let other = SocketAddr::new(address.ip(), address.port().wrapping_add(1));
            anyhow!(
                "Port {} is in use. Stop the program that has it, or choose another: {option} {other}",
                address.port()
            )
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("This machine has no address {}. Choose one of its own, or {option} 0.0.0.0", address.ip())
        }
        _ => anyhow!("Cannot listen on {address} ({error}). Choose another address with {option}."),
    })
}
