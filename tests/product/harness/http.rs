//! One HTTP request, spelt out.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};

use serde_json::Value;

use super::{PATIENCE, Text};

/// A server's answer.
pub(crate) struct Response {
    pub(crate) status: u16,
    head: String,
    pub(crate) body: Text,
}

impl Response {
    /// A header's value, by its name in lower case.
    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
    }

    /// The `Set-Cookie` line of the cookie whose name holds this word.
    pub(crate) fn cookie(&self, word: &str) -> Option<&str> {
        let mut cookies = self.head.lines().filter_map(|line| line.strip_prefix("set-cookie: "));
        cookies.find(|cookie| cookie.contains(&format!("oddclusters-{word}")))
    }

    /// The body, which must be JSON.
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

/// Asks in HTTP/1.0, whose answer is never chunked and ends with the connection.
pub(crate) fn ask(server: SocketAddr, method: &str, path: &str, headers: &[(&str, &str)], body: &[u8]) -> Response {
    let (mut stream, mut answer) = (TcpStream::connect(server).unwrap(), String::new());
    let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("{method} {path} HTTP/1.0\r\nHost: {server}\r\n{headers}\r\n").as_bytes()).unwrap();
    stream.write_all(body).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    let status = head.split(' ').nth(1).unwrap().parse().unwrap();
    Response { status, head: head.to_owned(), body: Text::new(body.as_bytes()) }
}
