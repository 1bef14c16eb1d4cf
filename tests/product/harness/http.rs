//! One HTTP request, spelt out.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

use super::{PATIENCE, Text};

/// A server's answer.
pub(crate) struct Response {
    pub(crate) status: u16,
    pub(crate) body: Text,
}

impl Response {
    /// The body, which must be JSON.
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

/// Asks in HTTP/1.0, whose answer is never chunked and ends with the connection.
pub(super) fn get(server: SocketAddr, path: &str) -> Response {
    let (mut stream, mut answer) = (TcpStream::connect(server).unwrap(), String::new());
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: {server}\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    Response { status: head.split(' ').nth(1).unwrap().parse().unwrap(), body: Text::new(body.as_bytes()) }
}
