//! Accepts connections and speaks HTTP on them.

use std::convert::Infallible;
use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{Request, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use oddclusters_protocol::{Code, Refusal};
use tokio::io::DuplexStream;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;
use tokio_util::either::Either;

use super::caller::Caller;
use super::http::{self, Refused};
use super::limits::{ConnectionSlot, Limiter};
use super::services::Services;
use crate::room::SecretHash;

/// Binds an address, with a backlog that lets every client reconnect at once. Call it inside a runtime.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    const BACKLOG: u32 = 4096;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restarted server gets its port back at once. On Windows the option would let it steal a port in use.
    socket.set_reuseaddr(cfg!(unix))?;
    // Each connection inherits this. Otherwise the kernel holds megabytes for a client that does not read.
    socket.set_send_buffer_size(64 << 10)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// A client's connection: from the network, or from an ssh visitor's client inside this process.
pub(super) type Stream = Either<TcpStream, DuplexStream>;

/// Takes connections within the limits, and serves each in a task of its own. Clones share the limits.
#[derive(Clone)]
pub(crate) struct Acceptor {
    pub(super) services: Arc<Services>,
    pub(super) limiter: Arc<Limiter>,
    router: TowerToHyperService<Router>,
}

impl Acceptor {
    /// Starts with no connection.
    pub(crate) fn new(services: Arc<Services>) -> Self {
        Self {
            router: TowerToHyperService::new(http::router(Arc::clone(&services))),
            limiter: Limiter::new(Arc::clone(&services.settings), services.metrics.connections.clone()),
            services,
        }
    }

    /// Accepts connections for ever. One that is over a limit gets a refusal, or is just closed if many are being
    /// refused.
    pub(crate) async fn accept(&self, listener: TcpListener) {
        const REFUSALS_AT_ONCE: usize = 64;
        let refusing = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
        loop {
            let (stream, peer) = next_connection(&listener).await;
            match self.admit(peer.ip()) {
                Ok(slot) => self.spawn(Either::Left(stream), slot),
                Err(refusal) => {
                    if let Ok(permit) = Arc::clone(&refusing).try_acquire_owned() {
                        tokio::spawn(async move { (refuse_connection(stream, refusal).await, permit) });
                    }
                }
            }
        }
    }

    /// Makes a connection inside this process for the client of an ssh visitor at `peer`, and returns the client's end.
    pub(super) fn connect_visitor(&self, peer: IpAddr, visitor: SecretHash) -> Result<DuplexStream, Refusal> {
        const BUFFER_BYTES: usize = 16 << 10;
        let mut slot = self.admit(peer)?;
        slot.ssh_visitor = Some(visitor);
        let (client, server) = tokio::io::duplex(BUFFER_BYTES);
        self.spawn(Either::Right(server), slot);
        Ok(client)
    }

    /// Counts a new connection, or its refusal.
    fn admit(&self, peer: IpAddr) -> Result<ConnectionSlot, Refusal> {
        self.limiter.admit(peer).inspect_err(|refusal| self.services.metrics.refused(refusal.code))
    }

    /// Starts the task that serves a connection.
    fn spawn(&self, stream: Stream, slot: ConnectionSlot) {
        self.services.shutdown.tasks.spawn(serve(stream, slot.into(), self.router.clone(), Arc::clone(&self.services)));
    }
}

/// Serves `/metrics` and nothing else, for ever.
pub(crate) async fn accept_scrapes(listener: TcpListener, services: &Arc<Services>) {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let metrics = services.metrics.clone();
    let router =
        Router::new().route("/metrics", get(async move || ([(header::CONTENT_TYPE, FORMAT)], metrics.encode())));
    loop {
        let (stream, _) = next_connection(&listener).await;
        let service = TowerToHyperService::new(router.clone());
        services.shutdown.tasks.spawn(serve_http(Either::Left(stream), service, Arc::clone(services)));
    }
}

/// Accepts a connection. After a failure, such as having no file descriptor to spare, it waits and tries again.
pub(super) async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
    const PAUSE: Duration = Duration::from_millis(100);
    let mut is_logged = false;
    loop {
        match listener.accept().await {
            Ok(connection) => return connection,
            Err(error) if !std::mem::replace(&mut is_logged, true) => {
                tracing::warn!(%error, "a connection could not be accepted");
            }
            Err(_) => tokio::time::sleep(PAUSE).await,
        }
    }
}

/// Routes one connection's requests, each with its [`Caller`], and counts their refusals.
async fn serve(
    stream: Stream,
    slot: Arc<ConnectionSlot>,
    router: TowerToHyperService<Router>,
    services: Arc<Services>,
) {
    let shared = Arc::clone(&services);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let services = Arc::clone(&shared);
        let slot = Arc::clone(&slot);
        let router = router.clone();
        // Boxed, so that the connection's task does not grow by the size of a request.
        Box::pin(async move {
            let response = match Caller::new(Arc::clone(&services), slot, request.headers()) {
                Ok(caller) => {
                    // The original stays here, so that a proxied request is counted until it has been answered.
                    request.extensions_mut().insert(caller.clone());
                    router.call(request).await?
                }
                Err(refusal) => Refused::from(refusal).into_response(),
            };
            if let Some(&code) = response.extensions().get::<Code>() {
                services.metrics.refused(code);
            }
            Ok(response)
        })
    });
    serve_http(stream, service, services).await;
}

/// Answers one connection's requests, until it closes or becomes a WebSocket.
async fn serve_http(
    stream: Stream,
    service: impl Service<Request<Incoming>, Response = Response, Error = Infallible>,
    services: Arc<Services>,
) {
    const MAX_HEADER_BYTES: usize = 64 << 10;
    if let Either::Left(tcp) = &stream {
        _ = tcp.set_nodelay(true);
        #[cfg(target_os = "linux")]
        drop_if_unread(tcp, services.settings.patience());
    }
    let header_timeout = Duration::from_secs(services.settings.limits.header_seconds.into());
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(header_timeout).max_buf_size(MAX_HEADER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = &mut connection => return,
        () = services.shutdown.begun() => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}

/// Has the kernel end a connection that takes nothing for so long, so that its answer is not held for ever.
#[cfg(target_os = "linux")]
fn drop_if_unread(stream: &TcpStream, patience: Duration) {
    _ = rustix::net::sockopt::set_tcp_user_timeout(stream, patience.as_millis() as u32);
}

/// Has the kernel probe a quiet connection once a heartbeat, and end one that does not answer. This process need not
/// wake for that.
#[cfg(target_os = "linux")]
pub(super) fn drop_if_silent(stream: &TcpStream, settings: &crate::config::Settings) {
    use rustix::net::sockopt;
    drop_if_unread(stream, settings.patience());
    _ = sockopt::set_tcp_keepidle(stream, settings.heartbeat);
    _ = sockopt::set_tcp_keepintvl(stream, settings.heartbeat);
    _ = sockopt::set_socket_keepalive(stream, true);
}

/// Answers one request with a refusal, if it comes at once.
async fn refuse_connection(stream: TcpStream, refusal: Refusal) {
    const TIMEOUT: Duration = Duration::from_secs(1);
    let refuse =
        service_fn(|_| std::future::ready(Ok::<_, Infallible>(Refused::from(refusal.clone()).into_response())));
    let answering = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), refuse);
    _ = tokio::time::timeout(TIMEOUT, answering).await;
}
