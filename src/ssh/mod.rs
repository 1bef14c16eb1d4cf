//! Play over ssh: each visitor gets the terminal client, run for them inside the server's process.
//!
//! `connection` speaks the protocol, with `handler` answering its requests. `session` carries the bytes of the one
//! channel, and `visit` runs the client with a visitor's surroundings: their own streams, this server, and no files.

mod backend;
mod connection;
mod data_dir;
mod handler;
mod host_key;
mod identity;
mod refusal;
mod session;
mod threads;
mod throttle;
mod tree;
mod visit;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use oddclusters_server::SshGateway;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use self::data_dir::SeatLocks;
pub(crate) use self::host_key::HostKey;
use self::threads::{Arrival, VisitorThreads};

/// A listener for ssh, and its visitors.
pub(crate) struct SshServer {
    accepting: AbortOnDropHandle<()>,
    shared: Arc<Shared>,
    /// The visitors' threads, which end when this is dropped.
    _threads: Arc<VisitorThreads>,
}

/// What the sessions of one listener have in common.
struct Shared {
    gateway: SshGateway,
    protocol: Arc<russh::server::Config>,
    /// Where the server speaks HTTP.
    http: SocketAddr,
    seat_locks: SeatLocks,
    /// Cancelled when the server is about to stop.
    stopping: CancellationToken,
    /// The connections that are open.
    connections: TaskTracker,
}

impl SshServer {
    /// Takes visitors from now on, for the server that speaks HTTP at `http`. It fails if their threads cannot start.
    pub(crate) fn start(
        listener: TcpListener,
        gateway: SshGateway,
        host_key: &HostKey,
        http: SocketAddr,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            protocol: connection::config(host_key, gateway.settings()).into(),
            gateway,
            http,
            seat_locks: SeatLocks::default(),
            stopping: CancellationToken::new(),
            connections: TaskTracker::new(),
        });
        let threads = Arc::new(VisitorThreads::start(&shared)?);
        let accepting =
            AbortOnDropHandle::new(tokio::spawn(accept(listener, Arc::clone(&shared), Arc::clone(&threads))));
        Ok(Self { accepting, shared, _threads: threads })
    }

    /// Waits for `signal`. If there is an ssh server, its visitors are then asked to leave, and get a moment to store
    /// their seats and have their terminals restored. The game server must run until this returns.
    pub(crate) async fn stop_after(ssh: Option<Self>, signal: impl Future<Output = ()>) {
        const TIMEOUT: Duration = Duration::from_secs(2);
        signal.await;
        let Some(ssh) = ssh else { return };
        ssh.accepting.abort();
        ssh.shared.stopping.cancel();
        ssh.shared.connections.close();
        _ = tokio::time::timeout(TIMEOUT, ssh.shared.connections.wait()).await;
    }
}

/// Hands each connection to a visitors' thread, for ever. One that is over a limit is told so, or is just closed if many
/// are being refused.
async fn accept(listener: TcpListener, shared: Arc<Shared>, threads: Arc<VisitorThreads>) {
    const REFUSALS_AT_ONCE: usize = 64;
    let refusing = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    loop {
        match shared.gateway.accept(&listener).await {
            (stream, Ok(admission)) => {
                let Ok(stream) = stream.into_std() else { continue };
                threads.serve(Arrival { stream, admission, token: shared.connections.token() });
            }
            (stream, Err(why)) => {
                if let Ok(permit) = Arc::clone(&refusing).try_acquire_owned() {
                    tokio::spawn(async move { (refusal::send(stream, &why.message).await, permit) });
                }
            }
        }
    }
}
