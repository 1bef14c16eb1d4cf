//! Which servers a client can reach.

use std::fmt;
use std::sync::Arc;

use oddclusters_protocol::Refusal;
use tokio::io::DuplexStream;

use super::address::ServerUrl;
use super::endpoint::Endpoint;

/// Opens a connection to a server inside this process, which then speaks HTTP on it.
pub type Connector = Box<dyn Fn() -> Result<DuplexStream, Refusal> + Send + Sync>;

/// The way to servers. Every connection is made through one, and the default leads nowhere.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Network {
    #[default]
    None,
    /// Any server, over TCP.
    Open,
    /// One server, inside this process. No socket is ever opened.
    Only(Arc<OnlyServer>),
}

/// The server that a visitor's client runs in.
pub(crate) struct OnlyServer {
    /// The address at which other people reach it.
    pub(super) url: ServerUrl,
    pub(super) connect: Connector,
}

impl Network {
    /// The way to a server inside this process, which other people reach at `url`.
    pub(crate) fn only(url: ServerUrl, connect: Connector) -> Self {
        Self::Only(Arc::new(OnlyServer { url: url.in_process(), connect }))
    }

    /// The one server that can be reached, if there is no choice.
    pub(crate) fn only_server(&self) -> Option<&ServerUrl> {
        match self {
            Self::Only(server) => Some(&server.url),
            Self::None | Self::Open => None,
        }
    }

    /// A server as a guest reaches it this way.
    pub(crate) fn endpoint(&self, url: ServerUrl) -> Endpoint {
        Endpoint { url, session: None, network: self.clone() }
    }
}

impl fmt::Debug for OnlyServer {
    /// Writes its address.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.url, f)
    }
}

impl PartialEq for OnlyServer {
    /// Compares the addresses.
    fn eq(&self, other: &Self) -> bool {
        self.url == other.url
    }
}

impl Eq for OnlyServer {}
