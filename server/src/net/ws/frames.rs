//! Reads and writes a WebSocket's frames, and frees the memory that a large message took.

use std::future::poll_fn;
use std::task::{Context, Poll, ready};

use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio_tungstenite::WebSocketStream;
use tungstenite::protocol::{Role, WebSocketConfig};
use tungstenite::{Error, Message};

use super::transport::Transport;

/// A server's end of a WebSocket.
///
/// tungstenite's read buffer grows to the largest message and never shrinks. So after a large one, at a moment when
/// nothing is buffered in either direction, the stream is handed to a fresh codec.
pub(super) struct Frames {
    /// It is `None` only within [`Self::renew`].
    codec: Option<WebSocketStream<Transport>>,
    /// Whether the codec had no message when it was last asked. It then need not be asked until more bytes come.
    is_drained: bool,
}

impl Frames {
    /// Speaks WebSocket on a stream whose handshake is over, and refuses any message over `max_bytes`.
    pub(super) fn new(transport: Transport, max_bytes: usize) -> Self {
        const READ_BUFFER: usize = 1024;
        let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER);
        Self::with_config(transport, config.max_message_size(Some(max_bytes)).max_frame_size(Some(max_bytes)))
    }

    /// The next frame, or `None` once the client has closed. Cancelling it loses nothing.
    pub(super) async fn receive(&mut self) -> Option<Result<Message, Error>> {
        poll_fn(|context| self.poll_receive(context)).await
    }

    /// Queues a frame. It leaves with the next [`Self::flush`], in one write with the others.
    pub(super) async fn feed(&mut self, message: Message) -> Result<(), Error> {
        self.codec().feed(message).await
    }

    /// Sends the frames that are queued.
    pub(super) async fn flush(&mut self) -> Result<(), Error> {
        self.codec().flush().await
    }

    /// Whether a large message is waiting for its turn or being read. That has a time limit of its own.
    pub(super) fn has_large_message(&mut self) -> bool {
        self.codec().get_ref().has_large_message()
    }

    /// Polls for a frame. If none has come, the codec holds no whole message, so this is the moment to renew it.
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<Message, Error>>> {
        if self.is_drained && self.codec().get_ref().is_idle(context) {
            return Poll::Pending;
        }
        let received = self.codec().poll_next_unpin(context);
        self.is_drained = received.is_pending();
        if received.is_pending() && self.codec().get_ref().has_finished_large_message() {
            ready!(self.codec().poll_flush_unpin(context))?;
            self.renew();
            return self.codec().poll_next_unpin(context);
        }
        received
    }

    /// Replaces the codec, and with it the buffers.
    fn renew(&mut self) {
        let config = *self.codec().get_config();
        let mut transport = self.codec.take().expect("a socket has a codec").into_inner();
        transport.release();
        *self = Self::with_config(transport, config);
    }

    /// Wraps a stream in a fresh codec.
    fn with_config(transport: Transport, config: WebSocketConfig) -> Self {
        let codec = WebSocketStream::from_raw_socket(transport, Role::Server, Some(config)).now_or_never();
        Self { codec: Some(codec.expect("with no handshake to make, a codec is ready at once")), is_drained: false }
    }

    /// The present codec.
    fn codec(&mut self) -> &mut WebSocketStream<Transport> {
        self.codec.as_mut().expect("a socket has a codec")
    }
}
