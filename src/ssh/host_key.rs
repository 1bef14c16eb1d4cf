//! The key by which visitors know the server.

use std::path::Path;

use anyhow::anyhow;
use oddclusters_server::SshGateway;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

/// The server's Ed25519 key. It is kept in the store, so it is the same after a restart and on every node.
pub(crate) struct HostKey(pub(super) PrivateKey);

impl HostKey {
    /// Reads a server's key, or makes it. If the store is the SQLite `file`, that is first closed to other users.
    pub(crate) async fn of(gateway: &SshGateway, file: Option<&Path>) -> anyhow::Result<Self> {
        if let Some(file) = file {
            make_private(file).map_err(|error| {
                let file = file.display();
                anyhow!("{file} holds the ssh host key, but cannot be made private ({error}). Run `chmod 600` on it.")
            })?;
        }
        let seed = gateway.host_key_seed().await.map_err(|refusal| anyhow!(refusal.message))?;
        Ok(Self(Ed25519Keypair::from_seed(&seed).into()))
    }

    /// The fingerprint that an ssh client shows on a first visit.
    pub(crate) fn fingerprint(&self) -> String {
        self.0.fingerprint(HashAlg::Sha256).to_string()
    }
}

/// Takes every right to an open SQLite database from all but its owner. Later files get the same rights from SQLite.
#[cfg(unix)]
fn make_private(database: &Path) -> std::io::Result<()> {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    const OWNER: u32 = 0o700;
    const OTHERS: u32 = 0o077;
    for suffix in ["", "-wal", "-shm"] {
        let mut file = database.canonicalize()?.into_os_string();
        file.push(suffix);
        let mode = fs::metadata(&file)?.permissions().mode();
        if mode & OTHERS != 0 {
            fs::set_permissions(&file, Permissions::from_mode(mode & OWNER))?;
        }
    }
    Ok(())
}

/// Does nothing, since here a file has the rights of its folder.
#[cfg(not(unix))]
fn make_private(_: &Path) -> std::io::Result<()> {
    Ok(())
}
