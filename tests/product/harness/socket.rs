//! A blocking WebSocket that speaks JSON, and shares no type with the product.

use std::net::{SocketAddr, TcpStream};

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Error, HandshakeError, Message, WebSocket};

use super::PATIENCE;

/// Either end of a connection.
#[derive(Debug)]
pub(crate) struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// Shakes hands as a client. The error is the HTTP status of a refusal.
    pub(crate) fn connect(server: SocketAddr, origin: Option<&str>) -> Result<Self, u16> {
        let mut request = format!("ws://{server}/api/v1/ws").into_client_request().unwrap();
        if let Some(origin) = origin {
            request.headers_mut().insert("Origin", origin.parse().unwrap());
        }
        match tungstenite::client(request, patient(TcpStream::connect(server).unwrap())) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(error) => panic!("no handshake: {error}"),
        }
    }

    /// Shakes hands as a server.
    pub(super) fn accept(stream: TcpStream) -> Self {
        Self(tungstenite::accept(patient(stream)).unwrap())
    }

    /// Sends JSON, or any other text. A broken connection shows at the next read.
    pub(crate) fn send(&mut self, message: impl ToString) {
        _ = self.0.send(Message::text(message.to_string()));
    }

    /// Sends a move.
    pub(crate) fn play(&mut self, step: &Value, square: [usize; 2]) {
        self.send(json!({"type": "move", "step": step, "square": square}));
    }

    /// The next message other than `presence`. Once the connection has ended, the error is its close code, if it had one.
    #[track_caller]
    pub(crate) fn receive(&mut self) -> Result<Value, Option<u16>> {
        use std::io::ErrorKind::{TimedOut, WouldBlock};
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    if message["type"] != "presence" {
                        return Ok(message);
                    }
                }
                Ok(Message::Close(frame)) => return Err(frame.map(|frame| frame.code.into())),
                Ok(_) => {}
                Err(Error::Io(error)) if matches!(error.kind(), TimedOut | WouldBlock) => panic!("no message came"),
                Err(_) => return Err(None),
            }
        }
    }

    /// The next message, which must be of this type.
    #[track_caller]
    pub(crate) fn expect(&mut self, kind: &str) -> Value {
        let message = self.receive().expect("the connection is open");
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    /// The `state` of the next message, which must be an `update`.
    #[track_caller]
    pub(crate) fn next_state(&mut self) -> Value {
        self.expect("update")["state"].take()
    }
}

/// A stream that sends at once, and never waits for ever.
fn patient(stream: TcpStream) -> TcpStream {
    stream.set_nodelay(true).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.set_write_timeout(Some(PATIENCE)).unwrap();
    stream
}
