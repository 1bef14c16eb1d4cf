//! A WebSocket that dials again whenever it is lost.

use std::future::pending;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::{SinkExt, StreamExt};
use oddclusters_protocol::ClientMessage;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::Addresses;

/// What happened on a link.
pub(super) enum Heard {
    /// There is a new socket, which is in no room.
    Opened,
    Text(Utf8Bytes),
    /// The socket ended, with this close code if it had one. The link is dialling already.
    Lost(Option<u16>),
}

/// How a link stands.
enum Wire {
    HungUp,
    Dialling(BoxFuture<'static, anyhow::Result<WebSocketStream<TcpStream>>>),
    Open(Box<WebSocketStream<TcpStream>>),
}

/// One player's way to the servers. When its node cannot be reached, it tries the next.
pub(super) struct Link {
    addresses: Addresses,
    node: usize,
    wire: Wire,
    /// Why the latest attempt to dial failed, if it did.
    pub(super) obstacle: Option<anyhow::Error>,
}

impl Link {
    /// A link that is hung up.
    pub(super) fn new(addresses: Addresses, node: usize) -> Self {
        Self { addresses, node, wire: Wire::HungUp, obstacle: None }
    }

    /// Drops any socket, and asks for a new one. [`hear`](Self::hear) does the work.
    pub(super) fn dial(&mut self, pause: Option<Duration>) {
        const READ_BUFFER: usize = 2048;
        let (addresses, node) = (self.addresses.clone(), self.node);
        self.wire = Wire::Dialling(Box::pin(async move {
            if let Some(pause) = pause {
                sleep(pause).await;
            }
            let handshake = async {
                let (stream, address) = addresses.connect(node).await?;
                let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
                Ok(client_async_with_config(format!("ws://{address}/api/v1/ws"), stream, Some(config)).await?.0)
            };
            timeout(Addresses::ATTEMPT, handshake).await?
        }));
    }

    /// Drops any socket.
    pub(super) fn hang_up(&mut self) {
        self.wire = Wire::HungUp;
    }

    /// Sends, if there is a socket. A broken one shows in [`hear`](Self::hear), after whatever it still holds.
    pub(super) async fn send(&mut self, message: &ClientMessage) {
        if let Wire::Open(socket) = &mut self.wire {
            _ = socket.send(Message::text(message.encode())).await;
        }
    }

    /// Waits for something to happen, and answers pings meanwhile. Cancelling it loses nothing.
    pub(super) async fn hear(&mut self) -> Heard {
        const PAUSE: Duration = Duration::from_millis(25);
        let code = loop {
            match &mut self.wire {
                Wire::HungUp => pending().await,
                Wire::Dialling(dialling) => match dialling.await {
                    Ok(socket) => {
                        (self.wire, self.obstacle) = (Wire::Open(socket.into()), None);
                        return Heard::Opened;
                    }
                    Err(error) => {
                        (self.node, self.obstacle) = (self.node + 1, Some(error));
                        self.dial(Some(PAUSE));
                    }
                },
                Wire::Open(socket) => match socket.next().await {
                    Some(Ok(Message::Text(text))) => return Heard::Text(text),
                    Some(Ok(Message::Close(frame))) => break frame.map(|frame| frame.code.into()),
                    Some(Ok(_)) => {}
                    Some(Err(_)) | None => break None,
                },
            }
        };
        self.dial(None);
        Heard::Lost(code)
    }
}
