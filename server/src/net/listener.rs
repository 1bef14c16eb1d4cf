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

use super::answer::Refused;
use super::caller::Caller;
use super::gate::{Gate, Pass};
use super::routes;
use crate::live::Hub;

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

/// Serves each connection in a task of its own, for ever. One too many is told why, unless many are being told.
pub(crate) async fn accept(listener: TcpListener, hub: &Arc<Hub>) {
    const REFUSALS_AT_ONCE: usize = 64;
    let (router, gate) = (TowerToHyperService::new(routes::router(Arc::clone(hub))), Gate::new(Arc::clone(hub)));
    let refusing = Arc::new(Semaphore::new(REFUSALS_AT_ONCE));
    loop {
        let (stream, peer) = next_connection(&listener).await;
        match gate.admit(peer.ip()) {
            Ok(pass) => _ = hub.tasks().spawn(serve(stream, pass.into(), router.clone())),
            Err(refusal) => {
                hub.metrics().refused(refusal.code);
                if let Ok(place) = Arc::clone(&refusing).try_acquire_owned() {
                    tokio::spawn(async move { (turn_away(stream, refusal).await, place) });
                }
            }
        }
    }
}

/// Serves `/metrics` and nothing else, for ever.
pub(crate) async fn accept_scrapes(listener: TcpListener, hub: &Arc<Hub>) {
    const FORMAT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let metrics = hub.metrics().clone();
    let router =
        Router::new().route("/metrics", get(async move || ([(header::CONTENT_TYPE, FORMAT)], metrics.encode())));
    loop {
        let (stream, service) = (next_connection(&listener).await.0, TowerToHyperService::new(router.clone()));
        hub.tasks().spawn(converse(stream, service, Arc::clone(hub)));
    }
}

/// Waits out failures, such as having no file to spare.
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
async fn serve(stream: TcpStream, pass: Arc<Pass>, router: TowerToHyperService<Router>) {
    let hub = Arc::clone(&pass.gate.hub);
    let service = service_fn(move |mut request: Request<Incoming>| {
        let (pass, router) = (Arc::clone(&pass), router.clone());
        // Boxed, so that the connection's task does not grow by the size of a request.
        Box::pin(async move {
            let response = match Caller::new(Arc::clone(&pass), request.headers()) {
                Ok(caller) => {
                    request.extensions_mut().insert(caller.clone());
                    router.call(request).await?
                }
                Err(refusal) => Refused::from(refusal).into_response(),
            };
            response.extensions().get::<Code>().into_iter().for_each(|&code| pass.gate.hub.metrics().refused(code));
            Ok(response)
        })
    });
    converse(stream, service, hub).await;
}

/// Answers one connection's requests, until it closes or becomes a WebSocket.
async fn converse(
    stream: TcpStream,
    service: impl Service<Request<Incoming>, Response = Response, Error = Infallible>,
    hub: Arc<Hub>,
) {
    const MAX_HEADER_BYTES: usize = 64 << 10;
    _ = stream.set_nodelay(true);
    #[cfg(target_os = "linux")]
    drop_if_unread(&stream, hub.settings().heartbeat);
    let (mut http, patience) =
        (http1::Builder::new(), Duration::from_secs(hub.settings().limits.header_seconds.into()));
    http.timer(TokioTimer::new()).header_read_timeout(patience).max_buf_size(MAX_HEADER_BYTES);
    let mut connection = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    tokio::select! {
        _ = &mut connection => return,
        () = hub.stopping() => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}

/// Has the kernel end a connection that takes nothing for three heartbeats, so that its answer is not held for ever.
#[cfg(target_os = "linux")]
fn drop_if_unread(stream: &TcpStream, heartbeat: Duration) {
    const SHORTEST: Duration = Duration::from_secs(1);
    _ = rustix::net::sockopt::set_tcp_user_timeout(stream, SHORTEST.max(heartbeat * 3).as_millis() as u32);
}

/// Answers one request with a refusal, if it comes at once.
async fn turn_away(stream: TcpStream, refusal: Refusal) {
    const PATIENCE: Duration = Duration::from_secs(1);
    let refuse =
        service_fn(|_| std::future::ready(Ok::<_, Infallible>(Refused::from(refusal.clone()).into_response())));
    let answering = http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), refuse);
    _ = tokio::time::timeout(PATIENCE, answering).await;
}
