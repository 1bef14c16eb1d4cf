//! A baseline for an axum server: no rules, no JSON and no disk.
//!
//! Each text message is padded to the size of a real update, and sent to everyone in its room.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use axum::Router;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use axum::routing::get;
use axum::serve::ListenerExt;
use parking_lot::Mutex;
use tokio::net::TcpListener;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

/// The outgoing queue of each socket in a room.
type Room = Arc<Mutex<Vec<UnboundedSender<Message>>>>;
/// Every room, by the number in its address.
type Rooms = Arc<Mutex<HashMap<u32, Room>>>;

/// Serves on a free port of loopback, and prints it.
#[tokio::main]
async fn main() -> io::Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("listening on http://{}", listener.local_addr()?);
    let listener = listener.tap_io(|tcp| tcp.set_nodelay(true).expect("an accepted TCP socket takes TCP_NODELAY"));
    let app = Router::new().route("/{room}", get(upgrade));
    axum::serve(listener, app.with_state(Rooms::default())).await
}

/// Accepts a WebSocket into the room that its address names, which is created if it is new.
async fn upgrade(Path(id): Path<u32>, State(rooms): State<Rooms>, ws: WebSocketUpgrade) -> Response {
    let room = Arc::clone(rooms.lock().entry(id).or_default());
    ws.read_buffer_size(4096).on_upgrade(|socket| relay(socket, room))
}

/// Sends `seated`, and then passes messages between a socket and its room until the socket closes.
async fn relay(mut socket: WebSocket, room: Room) {
    const FRAME_BYTES: usize = 450;
    let (sender, mut outgoing) = unbounded_channel();
    _ = sender.send(Message::text("seated"));
    room.lock().push(sender);
    loop {
        tokio::select! {
            Some(frame) = outgoing.recv() => if socket.send(frame).await.is_err() { return },
            received = socket.recv() => match received {
                Some(Ok(Message::Text(text))) => {
                    let padding = " ".repeat(FRAME_BYTES.saturating_sub(text.len()));
                    let frame = Message::text([text.as_str(), &padding].concat());
                    room.lock().retain(|seat| seat.send(frame.clone()).is_ok());
                }
                Some(Ok(_)) => {}
                _ => return,
            },
        }
    }
}
