//! A blocking WebSocket that speaks JSON, and shares no type with the product.

use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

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
        Self::connect_with(server, origin.map(|origin| ("Origin", origin)).as_slice())
    }

    /// The same, with any headers.
    pub(crate) fn connect_with(server: SocketAddr, headers: &[(&'static str, &str)]) -> Result<Self, u16> {
        let mut request = format!("ws://{server}/api/v1/ws").into_client_request().unwrap();
        for &(name, value) in headers {
            request.headers_mut().insert(name, value.parse().unwrap());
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
        self.try_send(&message.to_string());
    }

    /// Sends a move.
    pub(crate) fn play(&mut self, step: &Value, square: [usize; 2]) {
        self.send(json!({"type": "move", "step": step, "square": square}));
    }

    /// The next message other than `presence`. Once the connection has ended, the error is its close code, if it had one.
    #[track_caller]
    pub(crate) fn receive(&mut self) -> Result<Value, Option<u16>> {
        self.first(|message| message["type"] != "presence")
    }

    /// Skips messages until one has this value at this JSON pointer.
    #[track_caller]
    pub(crate) fn until(&mut self, pointer: &str, value: Value) -> Value {
        self.first(|message| message.pointer(pointer) == Some(&value)).expect("the connection is open")
    }

    /// Skips messages until the connection ends, and returns its close code.
    #[track_caller]
    pub(crate) fn end(&mut self) -> Option<u16> {
        self.first(|_| false).unwrap_err()
    }

    /// Sends, and says whether the connection took it.
    pub(crate) fn try_send(&mut self, message: &str) -> bool {
        self.0.send(Message::text(message)).is_ok()
    }

    /// The next message that is wanted. Pings do not make it wait for ever.
    #[track_caller]
    pub(crate) fn first(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Result<Value, Option<u16>> {
        use std::io::ErrorKind::{TimedOut, WouldBlock};
        let deadline = Instant::now() + PATIENCE;
        loop {
            assert!(Instant::now() < deadline, "the message never came");
            match self.0.read() {
                Ok(Message::Text(text)) => {
                    let message: Value = serde_json::from_str(&text).unwrap();
                    if is_wanted(&message) {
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
