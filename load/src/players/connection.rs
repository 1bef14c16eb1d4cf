//! A WebSocket that reconnects whenever it closes.

use std::future::pending;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{SinkExt, StreamExt};
use oddclusters_protocol::{ClientMessage, Secret};
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::client::ClientRequestBuilder;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::Addresses;

/// What happened on a connection.
pub(super) enum ConnectionEvent {
    /// There is a new socket, which is in no room.
    Opened,
    Text(Utf8Bytes),
    /// The socket ended, with this close code if it had one. A new one is already being opened.
    Closed(Option<u16>),
}

/// The state of a connection's socket.
enum SocketState {
    Closed,
    Connecting(BoxFuture<'static, anyhow::Result<WebSocketStream<TcpStream>>>),
    Open(Box<WebSocketStream<TcpStream>>),
}

/// One player's connection to the servers. When its node cannot be reached, it tries the next.
pub(super) struct Connection {
    addresses: Addresses,
    node: usize,
    state: SocketState,
    /// What each handshake shows, unless this is a guest.
    pub(super) session: Option<Secret>,
    /// Why the latest attempt to connect failed, if it did.
    pub(super) last_error: Option<anyhow::Error>,
}

impl Connection {
    /// Starts closed, and as a guest's: call [`connect`](Self::connect) to open it.
    pub(super) fn new(addresses: Addresses, node: usize) -> Self {
        Self { addresses, node, state: SocketState::Closed, session: None, last_error: None }
    }

    /// Drops any socket, and starts to open a new one. That proceeds only while [`event`](Self::event) is awaited.
    pub(super) fn connect(&mut self, pause: Option<Duration>) {
        const READ_BUFFER: usize = 2048;
        let addresses = self.addresses.clone();
        let node = self.node;
        let session = self.session.clone();
        self.state = SocketState::Connecting(Box::pin(async move {
            if let Some(pause) = pause {
                sleep(pause).await;
            }
            let handshake = async {
                let (stream, address) = addresses.connect(node).await?;
                let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
                let mut request = ClientRequestBuilder::new(format!("ws://{address}/api/v1/ws").parse()?);
                if let Some(session) = session {
                    request = request.with_header("Authorization", format!("Bearer {}", session.reveal()));
                }
                Ok(client_async_with_config(request, stream, Some(config)).await?.0)
            };
            timeout(Addresses::ATTEMPT, handshake).await?
        }));
    }

    /// Drops any socket, and does not reconnect.
    pub(super) fn close(&mut self) {
        self.state = SocketState::Closed;
    }

    /// Sends a message if a socket is open. If it is broken, [`event`](Self::event) says so after its last messages.
    pub(super) async fn send(&mut self, message: &ClientMessage) {
        if let SocketState::Open(socket) = &mut self.state {
            _ = socket.send(Message::text(message.encode())).await;
        }
    }

    /// Waits for the next event, and answers pings meanwhile. Cancelling it loses nothing.
    pub(super) async fn event(&mut self) -> ConnectionEvent {
        const PAUSE: Duration = Duration::from_millis(25);
        let code = loop {
            match &mut self.state {
                SocketState::Closed => pending().await,
                SocketState::Connecting(connecting) => match connecting.await {
                    Ok(socket) => {
                        self.state = SocketState::Open(socket.into());
                        self.last_error = None;
                        return ConnectionEvent::Opened;
                    }
                    Err(error) => {
                        self.node += 1;
                        self.last_error = Some(error);
                        self.connect(Some(PAUSE));
                    }
                },
                SocketState::Open(socket) => match socket.next().await {
                    Some(Ok(Message::Text(text))) => return ConnectionEvent::Text(text),
                    Some(Ok(Message::Close(frame))) => break frame.map(|frame| frame.code.into()),
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => break None,
                },
            }
        };
        self.connect(None);
        ConnectionEvent::Closed(code)
    }
}
