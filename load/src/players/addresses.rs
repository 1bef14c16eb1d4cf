//! The servers that load may go to. Every connection is opened here, so none can go anywhere but to loopback.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use oddclusters_protocol::Secret;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

/// One or more loopback addresses that serve the same rooms. A node's number wraps around the list.
#[derive(Clone, Debug)]
pub struct Addresses(Arc<[SocketAddr]>);

impl Addresses {
    /// How long one attempt to reach a node may take.
    pub(super) const ATTEMPT: Duration = Duration::from_secs(15);

    /// Refuses an empty list, and any address that is not loopback.
    pub fn new(addresses: impl IntoIterator<Item = SocketAddr>) -> anyhow::Result<Self> {
        let addresses: Arc<[SocketAddr]> = addresses.into_iter().collect();
        ensure!(!addresses.is_empty(), "There is no server to play on. Name at least one.");
        if let Some(other) = addresses.iter().find(|address| !address.ip().is_loopback()) {
            bail!("{other} is not a loopback address. Load goes only to this machine: use 127.0.0.1 or [::1].");
        }
        Ok(Self(addresses))
    }

    /// How many different nodes there are.
    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Connects to a node. The stream closes with a reset, so that many short connections leave no ports in TIME_WAIT.
    pub(super) async fn connect(&self, node: usize) -> anyhow::Result<(TcpStream, SocketAddr)> {
        let address = self.0[node % self.count()];
        let stream = TcpStream::connect(address).await.with_context(|| format!("{address} cannot be reached"))?;
        stream.set_nodelay(true)?;
        stream.set_zero_linger()?;
        Ok((stream, address))
    }

    /// Fetches a path as a guest, and fails unless that succeeds.
    pub(crate) async fn get(&self, node: usize, path: &str) -> anyhow::Result<String> {
        self.request(node, &format!("GET {path}"), None, "").await
    }

    /// The body of the answer to a method and a path, such as `GET /healthz`. It fails unless the status is 200 or 201.
    /// It uses HTTP/1.0, whose body ends with the connection.
    pub(crate) async fn request(
        &self,
        node: usize,
        route: &str,
        session: Option<&Secret>,
        body: &str,
    ) -> anyhow::Result<String> {
        self.request_within(Self::ATTEMPT, node, route, session, body).await
    }

    /// Like [`Self::request`], for an answer that may take as long as `patience`.
    pub(crate) async fn request_within(
        &self,
        patience: Duration,
        node: usize,
        route: &str,
        session: Option<&Secret>,
        body: &str,
    ) -> anyhow::Result<String> {
        let exchange = async {
            let (mut stream, address) = self.connect(node).await?;
            let mut answer = String::new();
            let mut headers = format!("Host: {address}\r\nContent-Length: {}\r\n", body.len());
            if let Some(session) = session {
                headers += &format!("Authorization: Bearer {}\r\n", session.reveal());
            }
            stream.write_all(format!("{route} HTTP/1.0\r\n{headers}\r\n{body}").as_bytes()).await?;
            stream.read_to_string(&mut answer).await?;
            match answer.split_once("\r\n\r\n") {
                Some((head, body)) if matches!(head.split(' ').nth(1), Some("200" | "201")) => Ok(body.to_owned()),
                _ => bail!("{route} was answered with {answer:?}"),
            }
        };
        timeout(patience, exchange).await.with_context(|| format!("{route} was not answered"))?
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_holds_loopback_addresses_and_nothing_else() {
        let list = |texts: &[&str]| Addresses::new(texts.iter().map(|text| text.parse().unwrap()));
        assert_eq!(list(&["127.0.0.1:1", "127.0.0.2:1", "[::1]:1"]).unwrap().count(), 3);
        assert!(list(&["127.0.0.1:1", "0.0.0.0:1"]).unwrap_err().to_string().contains("0.0.0.0:1 is not a loopback"));
        assert!(list(&[]).is_err());
    }
}
