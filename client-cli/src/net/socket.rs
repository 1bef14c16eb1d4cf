//! One WebSocket to a server.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use hyper::header;
use oddclusters_protocol::{ClientMessage, Code, Envelope, Refusal, ServerMessage, Welcome};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{WebSocketStream, client_async_with_config};

use super::endpoint::Endpoint;
use super::transport::{self, Stream};
use crate::error::Error;

/// What a server answers to the message that enters a room.
enum Answer {
    Welcomed(Box<Welcome>),
    Refused(Refusal),
}

/// Why a socket broke.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Loss {
    /// The server said that it is stopping.
    #[error("the server stopped")]
    ServerStopped,
    /// The server has ended the session that the socket showed.
    #[error("the session has ended")]
    SignedOut,
    /// Any other cause, in a few words.
    #[error("{0}")]
    Other(String),
}

/// One WebSocket.
pub(super) struct Socket(WebSocketStream<Stream>);

impl Socket {
    /// How long the server may take to shake hands, to take a message, or to answer the first one.
    const TIMEOUT: Duration = Duration::from_secs(10);

    /// Enters a room. A player whose game has led to rematches is taken on to the latest.
    pub(super) async fn enter(
        server: &Endpoint,
        entry: &ClientMessage,
        key: Option<&str>,
    ) -> Result<(Self, Welcome), Error> {
        const MAX_REMATCHES: usize = 100;
        let (mut socket, mut welcome) = Self::enter_once(server, entry, key).await?;
        for _ in 0..MAX_REMATCHES {
            let Some((room, token)) = welcome.state.next_room.zip(welcome.token) else { break };
            (socket, welcome) = match Self::enter_once(server, &ClientMessage::Resume { room, token }, None).await {
                Err(error) if !error.is_transient() => break,
                entered => entered?,
            };
        }
        Ok((socket, welcome))
    }

    /// Connects and enters one room, without following its rematches.
    async fn enter_once(server: &Endpoint, entry: &ClientMessage, key: Option<&str>) -> Result<(Self, Welcome), Error> {
        let mut socket = Self::connect(server).await?;
        let answer = match timeout(Self::TIMEOUT, socket.request_entry(entry, key)).await {
            Ok(answer) => answer,
            Err(_) => Err(Loss::Other("no answer came".into())),
        };
        match answer {
            Ok(Answer::Welcomed(welcome)) => Ok((socket, *welcome)),
            Ok(Answer::Refused(refusal)) => Err(server.error(refusal)),
            Err(Loss::SignedOut) => Err(server.signed_out()),
            Err(loss) => Err(Error::Lost { authority: server.url.authority(), cause: loss.to_string() }),
        }
    }

    /// Sends the message that enters a room, and reads up to its answer. A club's key is sent only if the server
    /// demands it, and then the message is repeated.
    async fn request_entry(&mut self, entry: &ClientMessage, mut key: Option<&str>) -> Result<Answer, Loss> {
        let entry = &Envelope::new(entry.clone(), None);
        self.send(entry).await?;
        loop {
            match self.receive().await? {
                Some(ServerMessage::Welcome(welcome)) => return Ok(Answer::Welcomed(welcome)),
                Some(ServerMessage::Error(refusal)) => {
                    let Some(key) = key.take().filter(|_| refusal.code == Code::BadKey) else {
                        return Ok(Answer::Refused(refusal));
                    };
                    self.send(&Envelope::new(ClientMessage::Key { key: key.to_owned() }, None)).await?;
                    self.send(entry).await?;
                }
                _ => {}
            }
        }
    }

    /// Opens the socket, and shows the session if there is one.
    pub(super) async fn connect(endpoint: &Endpoint) -> Result<Self, Error> {
        let server = &endpoint.url;
        let wrong_service = |cause| Error::WrongService { server: server.to_string(), cause };
        let scheme = if server.is_secure() { "wss" } else { "ws" };
        let url = format!("{scheme}://{}{}", server.authority(), server.route("/api/v1/ws"));
        let mut request = url.into_client_request().map_err(|error| wrong_service(error.to_string()))?;
        request.headers_mut().extend(endpoint.authorization().map(|value| (header::AUTHORIZATION, value)));
        let config = WebSocketConfig::default().read_buffer_size(4096).max_message_size(Some(ClientMessage::MAX_BYTES));
        let handshake = client_async_with_config(request, transport::connect(endpoint).await?, Some(config));
        let cause = match timeout(Self::TIMEOUT, handshake).await {
            Ok(Ok((socket, _))) => return Ok(Self(socket)),
            Ok(Err(error)) => match handshake_refusal(&error) {
                Some(refusal) => return Err(endpoint.error(refusal)),
                None => error.to_string(),
            },
            Err(_) => "no answer came".to_owned(),
        };
        Err(wrong_service(cause))
    }

    /// Sends one message.
    pub(super) async fn send(&mut self, message: &Envelope) -> Result<(), Loss> {
        self.send_frame(Message::text(message.encode())).await
    }

    /// Sends a ping, whose pong shows that the server is still there.
    pub(super) async fn ping(&mut self) -> Result<(), Loss> {
        self.send_frame(Message::Ping(Default::default())).await
    }

    /// Sends a frame, and fails if the server does not take it in time.
    async fn send_frame(&mut self, frame: Message) -> Result<(), Loss> {
        let sent = timeout(Self::TIMEOUT, self.0.send(frame)).await;
        sent.map_err(|_| Loss::Other("the server takes nothing".into()))?.map_err(cause)
    }

    /// Waits for a frame, and returns its message. `None` for a frame with none, such as a pong. It is safe to cancel.
    pub(super) async fn receive(&mut self) -> Result<Option<ServerMessage>, Loss> {
        match self.0.next().await.unwrap_or(Err(tungstenite::Error::ConnectionClosed)).map_err(cause)? {
            Message::Text(text) => ServerMessage::decode(&text)
                .map(Some)
                .map_err(|error| Loss::Other(format!("an unreadable message: {error}"))),
            Message::Close(Some(frame)) if u16::from(frame.code) == 1012 => Err(Loss::ServerStopped),
            Message::Close(Some(frame)) if u16::from(frame.code) == ServerMessage::SIGNED_OUT => Err(Loss::SignedOut),
            Message::Close(_) => Err(Loss::Other("the server closed it".into())),
            _ => Ok(None),
        }
    }
}

/// The refusal in the HTTP answer to a failed handshake, if it has one. A server that is full sends one.
fn handshake_refusal(error: &tungstenite::Error) -> Option<Refusal> {
    let tungstenite::Error::Http(response) = error else { return None };
    match ServerMessage::decode(str::from_utf8(response.body().as_deref()?).ok()?) {
        Ok(ServerMessage::Error(refusal)) => Some(refusal),
        _ => None,
    }
}

/// A socket's error in a player's words.
fn cause(error: tungstenite::Error) -> Loss {
    Loss::Other(match error {
        tungstenite::Error::Io(error) => error.kind().to_string(),
        _ => "the link was cut".to_owned(),
    })
}
