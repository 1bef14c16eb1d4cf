//! Accepts connections and speaks HTTP on them.

use std::io;
use std::net::SocketAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};

use super::routes;
use crate::live::Hub;

/// Binds an address, with a backlog that lets every client reconnect at once. Call it inside a runtime.
pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    const BACKLOG: u32 = 4096;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // A restarted server gets its port back at once. On Windows the option would let it steal a port in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

/// Serves each connection in a task of its own, for ever.
pub(crate) async fn accept(listener: TcpListener, hub: &Arc<Hub>) {
    const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(100);
    let router = routes::router(Arc::clone(hub));
    loop {
        match listener.accept().await {
            Ok((stream, _)) => _ = hub.tasks().spawn(converse(stream, router.clone(), hub.stopping())),
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            }
        }
    }
}

/// Answers one connection's requests, until it closes or becomes a WebSocket.
async fn converse(stream: TcpStream, router: Router, stopping: impl Future<Output = ()>) {
    const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
    _ = stream.set_nodelay(true);
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT);
    let mut connection =
        pin!(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router)).with_upgrades());
    tokio::select! {
        _ = &mut connection => return,
        () = stopping => connection.as_mut().graceful_shutdown(),
    }
    _ = connection.await;
}
