//! Accepts connections and speaks HTTP on them.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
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
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::sync::Semaphore;

use super::caller::Caller;
use super::http::{self, Refused};
use super::limits::{ConnectionSlot, Limiter};
use super::services::Services;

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

/// Serves each connection in a task of its own, for ever. One that is over a limit gets a refusal, or is just closed if
/// many are being refused.
pub(crate) async fn accept(listener: TcpListener, services: &Arc<Services>) {
    const REFUSALS_AT_ONCE: usize = 64;
    let router = TowerToHyperService::new(http::router(Arc::clone(services)));
    let limiter = Limiter::new(Arc::clone(&services.settings), services.metrics.connections.clone());
    let refusing = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    loop {
        let (stream, peer) = next_connection(&listener).await;
        match limiter.admit(peer.ip()) {
            Ok(slot) => {
                _ = services.shutdown.tasks.spawn(serve(stream, slot.into(), router.clone(), Arc::clone(services)));
            }
            Err(refusal) => {
                services.metrics.refused(refusal.code);
                if let Ok(permit) = Arc::clone(&refusing).try_acquire_owned() {
                    tokio::spawn(async move { (refuse_connection(stream, refusal).await, permit) });
                }
            }
        }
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
        services.shutdown.tasks.spawn(serve_http(stream, service, Arc::clone(services)));
    }
}

/// Accepts a connection. After a failure, such as having no file descriptor to spare, it waits and tries again.
async fn next_connection(listener: &TcpListener) -> (TcpStream, SocketAddr) {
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
    stream: TcpStream,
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
    stream: TcpStream,
    service: impl Service<Request<Incoming>, Response = Response, Error = Infallible>,
    services: Arc<Services>,
) {
    const MAX_HEADER_BYTES: usize = 64 << 10;
    _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    drop_if_unread(&stream, services.settings.heartbeat);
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

/// Has the kernel end a connection that takes nothing for three heartbeats, so that its answer is not held for ever.
#[cfg(target_os = "linux")]
fn drop_if_unread(stream: &TcpStream, heartbeat: Duration) {
    const SHORTEST: Duration = Duration::from_secs(1);
    _ = rustix::net::sockopt::set_tcp_user_timeout(
        stream,
        SHORTEST.max(heartbeat * crate::config::Settings::MISSED_PINGS).as_millis() as u32,
    );
}

/// Answers one request with a refusal, if it comes at once.
async fn refuse_connection(stream: TcpStream, refusal: Refusal) {
    const TIMEOUT: Duration = Duration::from_secs(1);
    let refuse =
        service_fn(|_| std::future::ready(Ok::<_, Infallible>(Refused::from(refusal.clone()).into_response())));
    let answering = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), refuse);
    _ = tokio::time::timeout(TIMEOUT, answering).await;
}
