//! Turns a connection away with a reason that ssh shows, and without the cost of exchanging keys.

use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::connection;

/// Greets a client and disconnects it. What it sends is read for a moment, since closing with input unread would reset
/// the link, and could lose the reason.
pub(super) async fn send(mut stream: TcpStream, reason: &str) {
    const TIMEOUT: Duration = Duration::from_secs(1);
    const READ_BYTES: u64 = 16 << 10;
    let refusing = async {
        stream.write_all(&[connection::greeting().as_bytes(), b"\r\n", &disconnect_packet(reason)].concat()).await?;
        tokio::io::copy(&mut (&mut stream).take(READ_BYTES), &mut tokio::io::sink()).await
    };
    _ = tokio::time::timeout(TIMEOUT, refusing).await;
}

/// The unencrypted packet of RFC 4253 that disconnects a client for being one too many.
fn disconnect_packet(reason: &str) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    const BLOCK: usize = 8;
    const LEAST_PADDING: usize = 4;
    const HEADER_BYTES: usize = 5;
    let length = |bytes: usize| (bytes as u32).to_be_bytes();
    let no_language = length(0);
    let payload = [
        &[DISCONNECT][..],
        &TOO_MANY_CONNECTIONS.to_be_bytes(),
        &length(reason.len()),
        reason.as_bytes(),
        &no_language,
    ]
    .concat();
    let unpadded = HEADER_BYTES + payload.len();
    let padding = (unpadded + LEAST_PADDING).next_multiple_of(BLOCK) - unpadded;
    [&length(1 + payload.len() + padding)[..], &[padding as u8], &payload, &vec![0; padding]].concat()
}
