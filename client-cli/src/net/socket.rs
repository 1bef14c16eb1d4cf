//! One WebSocket to a server.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use oddclusters_protocol::{ClientMessage, Code, Refusal, ServerMessage, Welcome};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::transport::{self, Stream};
use crate::{Error, ServerUrl};

/// One WebSocket. Its errors are the cause of the break, in a few words.
pub(super) struct Socket(WebSocketStream<Stream>);

impl Socket {
    /// How long the server may take to shake hands, to take a message, or to answer the first one.
    const PATIENCE: Duration = Duration::from_secs(10);

    /// Enters a room. A player whose game has led to rematches is taken on to the latest.
    pub(super) async fn enter(
        server: &ServerUrl,
        entry: &ClientMessage,
        key: Option<&str>,
    ) -> Result<(Self, Welcome), Error> {
        const MAX_REMATCHES: usize = 100;
        let (mut socket, mut welcome) = Self::enter_once(server, entry, key).await?;
        for _ in 0..MAX_REMATCHES {
            let Some((room, token)) = welcome.state.next_room.zip(welcome.token) else { break };
            (socket, welcome) = match Self::enter_once(server, &ClientMessage::Resume { room, token }, None).await {
                Err(error) if !super::is_passing(&error) => break,
                entered => entered?,
            };
        }
        Ok((socket, welcome))
    }

    /// Connects, sends the first message, and waits for its answer. A club's key is shown only if it is demanded.
    async fn enter_once(
        server: &ServerUrl,
        entry: &ClientMessage,
        mut key: Option<&str>,
    ) -> Result<(Self, Welcome), Error> {
        let mut socket = Self::connect(server).await?;
        let answer = async {
            socket.send(entry).await?;
            loop {
                match socket.receive().await? {
                    Some(ServerMessage::Welcome(welcome)) => return Ok(Ok(*welcome)),
                    Some(ServerMessage::Error(refusal)) => {
                        let Some(key) = key.take().filter(|_| refusal.code == Code::BadKey) else {
                            return Ok(Err(refusal));
                        };
                        socket.send(&ClientMessage::Key { key: key.to_owned() }).await?;
                        socket.send(entry).await?;
                    }
                    _ => {}
                }
            }
        };
        let answer = timeout(Self::PATIENCE, answer).await.unwrap_or_else(|_| Err("no answer came".to_owned()));
        let welcome = answer.map_err(|cause| Error::Lost { server: server.clone(), cause })??;
        Ok((socket, welcome))
    }

    /// Opens the socket.
    async fn connect(server: &ServerUrl) -> Result<Self, Error> {
        let scheme = if server.is_secure() { "wss" } else { "ws" };
        let url = format!("{scheme}://{}{}", server.authority(), server.route("/api/v1/ws"));
        let config = WebSocketConfig::default().read_buffer_size(4096).max_message_size(Some(ClientMessage::MAX_BYTES));
        let handshake = client_async_with_config(url, transport::connect(server).await?, Some(config));
        let cause = match timeout(Self::PATIENCE, handshake).await {
            Ok(Ok((socket, _))) => return Ok(Self(socket)),
            Ok(Err(error)) => match turned_away(&error) {
                Some(refusal) => return Err(refusal.into()),
                None => error.to_string(),
            },
            Err(_) => "no answer came".to_owned(),
        };
        Err(Error::Stranger { server: server.clone(), cause })
    }

    /// Sends one message.
    pub(super) async fn send(&mut self, message: &ClientMessage) -> Result<(), String> {
        self.send_frame(Message::text(message.encode())).await
    }

    /// Asks for a sign of life.
    pub(super) async fn ping(&mut self) -> Result<(), String> {
        self.send_frame(Message::Ping(Default::default())).await
    }

    /// Gives up on a server that takes nothing.
    async fn send_frame(&mut self, frame: Message) -> Result<(), String> {
        let sent = timeout(Self::PATIENCE, self.0.send(frame)).await;
        sent.map_err(|_| "the server takes nothing".to_owned())?.map_err(cause)
    }

    /// The next frame's message, or `None` for a mere sign of life. It is safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Option<ServerMessage>, String> {
        match self.0.next().await.unwrap_or(Err(tungstenite::Error::ConnectionClosed)).map_err(cause)? {
            Message::Text(text) => {
                ServerMessage::decode(&text).map(Some).map_err(|error| format!("an unreadable message: {error}"))
            }
            Message::Close(Some(frame)) if u16::from(frame.code) == 1012 => Err("the server stopped".into()),
            Message::Close(_) => Err("the server closed it".into()),
            _ => Ok(None),
        }
    }
}

/// The refusal with which a full server answered a handshake.
fn turned_away(error: &tungstenite::Error) -> Option<Refusal> {
    let tungstenite::Error::Http(response) = error else { return None };
    match ServerMessage::decode(str::from_utf8(response.body().as_deref()?).ok()?) {
        Ok(ServerMessage::Error(refusal)) => Some(refusal),
        _ => None,
    }
}

/// A socket's error in a player's words.
fn cause(error: tungstenite::Error) -> String {
    match error {
        tungstenite::Error::Io(error) => error.kind().to_string(),
        _ => "the link was cut".to_owned(),
    }
}
