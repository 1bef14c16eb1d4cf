//! `admin`'s commands for players, games and chat, on databases that are being served.

mod accounts;
mod records;
mod upkeep;

use super::games::beat;
use super::*;

/// Says a line, and returns the type of the answer: `done`, or `error`.
fn say(socket: &mut Socket, text: &str) -> Value {
    let id = format!("{:x}", rand::random::<u64>());
    socket.send(json!({"type": "chat", "text": text, "id": id}));
    socket.until("/id", json!(id))["type"].take()
}

/// A guest who has joined a room under this name.
fn guest(server: &Server, room: &str, name: &str) -> Socket {
    let mut socket = server.connect();
    socket.send(json!({"type": "join", "room": room, "name": name}));
    socket.expect("welcome");
    socket
}
