//! The stream under a WebSocket. It stops reading a large message until the server has memory to spare for it.

use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::Sleep;
use tokio_util::either::Either;

use super::scanner::Scanner;
use crate::heavy::{HeavyWork, Permit, Requester};
use crate::net::listener::Stream;

/// A client's stream, whose large messages wait their turn among those of all clients.
pub(super) struct Transport {
    stream: Stream,
    /// What the client sent before the handshake was answered.
    early: Vec<u8>,
    scanner: Scanner,
    admission: Admission,
    heavy_work: Arc<HeavyWork>,
    requester: Requester,
}

/// Whether a large message may be read.
enum Admission {
    /// None has been announced since the last was cleared away.
    Unneeded,
    Waiting(BoxFuture<'static, Permit>),
    /// With the time by which the permit must have been given back.
    Granted {
        _permit: Permit,
        expiry: Pin<Box<Sleep>>,
    },
}

impl Transport {
    /// Wraps a stream, from which `early` has been read already.
    pub(super) fn new(stream: Stream, early: Vec<u8>, heavy_work: Arc<HeavyWork>, requester: Requester) -> Self {
        Self { stream, early, scanner: Scanner::default(), admission: Admission::Unneeded, heavy_work, requester }
    }

    /// Whether a large message has come, and no message is now part way through.
    pub(super) fn has_finished_large_message(&self) -> bool {
        matches!(self.admission, Admission::Granted { .. }) && self.scanner.is_between_messages()
    }

    /// Whether a large message is waiting for its turn, or is being read.
    pub(super) fn has_large_message(&self) -> bool {
        !matches!(self.admission, Admission::Unneeded)
    }

    /// Whether there is surely nothing to read or to do. If so, the task is woken when there is.
    pub(super) fn is_idle(&self, context: &mut Context<'_>) -> bool {
        let Either::Left(tcp) = &self.stream else { return false };
        !self.has_large_message() && self.early.is_empty() && tcp.poll_read_ready(context).is_pending()
    }

    /// Lets another client's large message in, now that the memory of this one's has been freed.
    pub(super) fn release(&mut self) {
        self.admission = Admission::Unneeded;
    }

    /// Is ready when more may be read. It fails if a large message takes too long to arrive.
    fn poll_admission(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        loop {
            let bytes = usize::try_from(self.scanner.incoming_bytes()).unwrap_or(usize::MAX);
            self.admission = match &mut self.admission {
                Admission::Unneeded if bytes <= HeavyWork::LIGHT_BYTES => return Poll::Ready(Ok(())),
                Admission::Unneeded => Admission::Waiting(self.heavy_work.receive(self.requester, bytes).boxed()),
                Admission::Waiting(permit) => Admission::Granted {
                    _permit: ready!(permit.poll_unpin(context)),
                    expiry: Box::pin(tokio::time::sleep(HeavyWork::RECEIVE_TIMEOUT)),
                },
                Admission::Granted { expiry, .. } => {
                    let is_late = !self.scanner.is_between_messages() && expiry.poll_unpin(context).is_ready();
                    return Poll::Ready(if is_late { Err(io::ErrorKind::TimedOut.into()) } else { Ok(()) });
                }
            };
        }
    }
}

impl AsyncRead for Transport {
    /// Reads from the stream, unless a large message is waiting for its turn.
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.poll_admission(context))?;
        let start = buffer.filled().len();
        if self.early.is_empty() {
            ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        } else {
            let count = self.early.len().min(buffer.remaining());
            buffer.put_slice(&self.early[..count]);
            self.early = self.early[count..].to_vec();
        }
        self.scanner.scan(&buffer.filled()[start..]);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Transport {
    /// Writes straight to the stream.
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    /// Flushes the stream.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    /// Closes the stream's sending half.
    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
