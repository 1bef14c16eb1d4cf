//! Gives the client a private server and the engine. The client's crate cannot depend on either, which keeps it thin.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;

use oddclusters_client_cli::{Backend, SavedGame, SavedGames, Source, SshAccess};
use oddclusters_protocol::Description;
use oddclusters_server::{Server, Settings};
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio_util::task::TaskTracker;

use crate::saved_file::SavedFile;
use crate::ssh::{HostKey, SshServer};
use crate::{saved_game, server};

/// The client's [`Backend`]: a server and the engine, both inside this process.
pub(crate) struct InProcess {
    pub(crate) database: PathBuf,
    pub(crate) settings: Settings,
    /// The servers that were started, so that the process can let them finish.
    pub(crate) servers: TaskTracker,
    /// Where hosted rooms take visitors over ssh, if they do, and the key by which those know this machine.
    pub(crate) ssh: Option<(std::net::TcpListener, HostKey)>,
}

impl InProcess {
    /// Has every room that is hosted from now on take visitors at an address. Returns what an invitation says of that.
    pub(crate) async fn listen_for_ssh(&mut self, address: SocketAddr) -> anyhow::Result<SshAccess> {
        let listener = server::bind(address, "--ssh-listen")?.into_std()?;
        let host_key = HostKey::of(&self.open()?.ssh_gateway(), Some(&self.database)).await?;
        let access = SshAccess::Hosted { listen: listener.local_addr()?, host_key: host_key.fingerprint() };
        self.ssh = Some((listener, host_key));
        Ok(access)
    }

    /// Opens a private server on the database.
    fn open(&self) -> anyhow::Result<Server> {
        server::make_folder_of(&self.database)?;
        Ok(Server::open_file(&self.database, Settings { is_private: true, ..self.settings.clone() })?)
    }
}

impl Backend for InProcess {
    /// Describes each of the engine's games, with its diagrams.
    fn games(&self) -> Vec<Description> {
        saved_game::guides()
    }

    /// Runs the same server as `serve` does, but one whose games pause when their players have left.
    fn serve(&self, address: Option<SocketAddr>, stop: oneshot::Receiver<()>) -> Result<SocketAddr, String> {
        let start = || -> anyhow::Result<SocketAddr> {
            let listener = server::bind(address.unwrap_or((Ipv4Addr::LOCALHOST, 0).into()), "--listen")?;
            let bound = listener.local_addr()?;
            let server = self.open()?;
            let ssh = match self.ssh.as_ref().filter(|_| address.is_some()) {
                Some((listener, host_key)) => {
                    let listener = TcpListener::from_std(listener.try_clone()?)?;
                    Some(SshServer::start(listener, server.ssh_gateway(), host_key, bound)?)
                }
                None => None,
            };
            self.servers.spawn(server.run(listener, SshServer::stop_after(ssh, async { _ = stop.await })));
            Ok(bound)
        };
        start().map_err(|error| error.to_string())
    }

    /// Reads the first game of a record's text. `None` if it cannot be read.
    fn parse(&self, record: &str) -> Option<Box<dyn SavedGame>> {
        saved_game::parse(record)
    }

    /// Reads a file of saved games.
    fn read(&self, source: &Source) -> Result<SavedGames, String> {
        Ok(saved_game::all_in(&SavedFile::read(source).map_err(|error| error.to_string())?))
    }
}
