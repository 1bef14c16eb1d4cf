//! Limits how fast a visitor's connection is read. That bounds their keys, and every request of the protocol too.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::tcp::OwnedReadHalf;
use tokio::time::{Instant, Sleep, sleep_until};

/// The receiving half of a connection, read no faster than a person can type and point, but for a paste now and then.
pub(super) struct Throttled {
    stream: OwnedReadHalf,
    /// When all that has been read would have arrived at the steady rate.
    paid_at: Instant,
    /// The wait before the next read, if the visitor is ahead of the rate.
    pause: Option<Pin<Box<Sleep>>>,
}

impl Throttled {
    const BYTES_A_SECOND: u32 = 16 << 10;
    /// How many seconds' worth may come at once.
    const SAVED_TIME: Duration = Duration::from_secs(5);

    /// Starts with all that may come at once to spare.
    pub(super) fn new(stream: OwnedReadHalf) -> Self {
        Self { stream, paid_at: Instant::now(), pause: None }
    }
}

impl AsyncRead for Throttled {
    /// Reads once any pause is over, and starts another if that was too much.
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Some(pause) = &mut self.pause {
            ready!(pause.as_mut().poll(context));
            self.pause = None;
        }
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        let now = Instant::now();
        let cost = Duration::from_secs((buffer.filled().len() - before) as u64) / Self::BYTES_A_SECOND;
        self.paid_at = self.paid_at.max(now) + cost;
        if self.paid_at > now + Self::SAVED_TIME {
            self.pause = Some(Box::pin(sleep_until(self.paid_at - Self::SAVED_TIME)));
        }
        Poll::Ready(Ok(()))
    }
}
