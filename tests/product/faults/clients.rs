//! Clients that misbehave in a room, while others play there and elsewhere.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::thread;
use std::time::Duration;

use serde_json::json;

use crate::harness::{Server, Socket, plan, workload};

/// A room in which Ada plays both seats, and a watcher in it.
fn watched(server: &Server) -> (Socket, Socket) {
    let (mut ada, mut watcher) = (server.connect(), server.connect());
    ada.send(json!({"type": "create", "game": "odd-clusters", "opponent": "local"}));
    watcher.send(json!({"type": "watch", "room": ada.expect("welcome")["room"]}));
    ada.until("/watchers", json!(1));
    (ada, watcher)
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_client_that_never_reads_is_dropped_and_holds_up_nobody() {
    let server = Server::start();
    let ((mut ada, mut watcher), mut workload) = (watched(&server), workload(plan(&[server.address()]), 2).await);
    // Each of these is refused, and the refusals fill every buffer on their way.
    let flood = thread::spawn(move || while watcher.try_send(r#"{"type":"resign"}"#) {});
    ada.until("/watchers", json!(0));
    ada.play(&json!(0), [0, 0]);
    assert_eq!(ada.next_state()["moves"], 1);
    workload.advance(2).await.unwrap();
    assert_eq!(workload.verify().await.unwrap().drops, 0);
    drop(server);
    flood.join().unwrap();
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_half_open_socket_is_dropped_once_its_pings_go_unanswered() {
    let server = Server::start_with("--heartbeat 0.5");
    let ((mut ada, _silent), mut workload) = (watched(&server), workload(plan(&[server.address()]), 2).await);
    ada.until("/watchers", json!(0));
    workload.advance(2).await.unwrap();
    workload.verify().await.unwrap();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux")]
fn an_http_client_that_never_reads_is_dropped() {
    let server = Server::start_with("--heartbeat 0.1");
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
    let request = format!("GET /api/v1/games HTTP/1.1\r\nHost: x\r\nPadding: {}\r\n\r\n", "x".repeat(8_000));
    let end = (0..100_000).find_map(|_| stream.write_all(request.as_bytes()).err()).unwrap();
    assert!(matches!(end.kind(), ErrorKind::ConnectionReset | ErrorKind::BrokenPipe), "{end}");
}
