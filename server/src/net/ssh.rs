//! The server's side of ssh: it counts the visitors, and connects their clients from inside this process.
//!
//! The ssh protocol and the clients are the binary's. They may run on other threads than the server.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_protocol::{Code, Refusal};
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpStream};
use tokio::runtime::Handle;
use tokio_util::task::AbortOnDropHandle;

use super::limits::{SshLimiter, SshSlot};
use super::listener::{self, Acceptor};
use crate::config::Settings;
use crate::room::SecretHash;
use crate::ssh_tables::{SshTables, VisitorData};

/// What a server offers to the code that speaks ssh for it.
#[derive(Clone)]
pub struct SshGateway {
    acceptor: Acceptor,
    limiter: Arc<SshLimiter>,
    tables: SshTables,
    /// The server's threads, on which all of its work is done, whoever asks.
    runtime: Handle,
}

/// A connection that the limits have let in. It counts towards them until this is dropped.
pub struct SshAdmission {
    gateway: SshGateway,
    peer: IpAddr,
    _slot: SshSlot,
}

/// A visitor who has proved who they are, with all that their client may ask of the server.
pub struct SshVisitor {
    admission: SshAdmission,
    id: SecretHash,
}

impl SshGateway {
    /// Call it on the server's runtime.
    pub(crate) fn new(acceptor: Acceptor, tables: SshTables) -> Self {
        let services = &acceptor.services;
        let limiter = SshLimiter::new(
            Arc::clone(&acceptor.limiter),
            Arc::clone(&services.settings),
            services.metrics.ssh_sessions.clone(),
        );
        Self { acceptor, limiter, tables, runtime: Handle::current() }
    }

    /// How the server was set up.
    pub fn settings(&self) -> &Settings {
        &self.acceptor.services.settings
    }

    /// The seed of the Ed25519 host key, which is made once and is the same on every node.
    pub async fn host_key_seed(&self) -> Result<[u8; 32], Refusal> {
        self.tables.host_key_seed().await
    }

    /// Accepts a connection, and lets it in or says which limit it is over. On Linux the kernel then watches it, and
    /// ends it once it has been silent, or has taken nothing, for [`Self::patience`].
    pub async fn accept(&self, listener: &TcpListener) -> (TcpStream, Result<SshAdmission, Refusal>) {
        let (stream, peer) = listener::next_connection(listener).await;
        _ = stream.set_nodelay(true);
        #[cfg(target_os = "linux")]
        listener::drop_if_silent(&stream, self.settings());
        let admitted = self.limiter.admit(peer.ip());
        if let Err(refusal) = &admitted {
            self.acceptor.services.metrics.refused(refusal.code);
        }
        (stream, admitted.map(|slot| SshAdmission { gateway: self.clone(), peer: peer.ip(), _slot: slot }))
    }

    /// How long a visitor may take nothing of what is sent to them: as long as a WebSocket may be silent.
    pub fn patience(&self) -> Duration {
        self.settings().patience()
    }
}

impl SshAdmission {
    /// The visitor with this identity. The caller must have verified it, since it opens their seats and their session.
    pub fn identify(self, identity: &str) -> SshVisitor {
        SshVisitor { admission: self, id: SecretHash::of_phrase(identity) }
    }
}

impl SshVisitor {
    /// What tells this visitor from the others. It is no secret.
    pub fn id(&self) -> &str {
        self.id.as_str()
    }

    /// Opens an HTTP connection to the server, which treats it as one from the visitor's address.
    pub fn connect(&self) -> Result<DuplexStream, Refusal> {
        let SshAdmission { gateway, peer, .. } = &self.admission;
        let _server = gateway.runtime.enter();
        gateway.acceptor.connect_visitor(*peer, self.id.clone())
    }

    /// What the visitor's client has stored.
    pub async fn load(&self) -> Result<VisitorData, Refusal> {
        let tables = self.admission.gateway.tables.clone();
        let id = self.id.clone();
        self.on_server(async move { tables.load(&id).await }).await
    }

    /// Replaces that, unless it has been stored again since the revision that `data` names. Returns whether it did.
    pub async fn store(&self, data: VisitorData) -> Result<bool, Refusal> {
        let tables = self.admission.gateway.tables.clone();
        let id = self.id.clone();
        self.on_server(async move { tables.store(&id, data).await }).await
    }

    /// Does some work on the server's threads. It stops if the caller no longer waits.
    async fn on_server<T: Send + 'static>(
        &self,
        work: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        let outcome = AbortOnDropHandle::new(self.admission.gateway.runtime.spawn(work)).await;
        outcome
            .unwrap_or_else(|_| Err(Refusal::new(Code::Unavailable, "The server could not do that. Try again soon.")))
    }
}
