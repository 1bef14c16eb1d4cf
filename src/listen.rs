//! `--listen`: where a server accepts connections.

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use anyhow::anyhow;
use oddclusters_client_cli::ServerUrl;
use tokio::net::TcpListener;

/// An address, a port, or both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listen {
    ip: Option<IpAddr>,
    port: Option<u16>,
}

impl Listen {
    /// Fills in what was left out.
    pub(crate) fn or(self, ip: Ipv4Addr) -> SocketAddr {
        SocketAddr::new(self.ip.unwrap_or(ip.into()), self.port.unwrap_or(ServerUrl::DEFAULT_PORT))
    }
}

impl FromStr for Listen {
    type Err = &'static str;

    /// Takes `0.0.0.0:7878`, `localhost:7878`, `0.0.0.0`, `:7878` or `7878`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
            return Ok(Self { ip: None, port: Some(port) });
        }
        let resolved = text.to_socket_addrs().or_else(|_| (text, ServerUrl::DEFAULT_PORT).to_socket_addrs());
        let address = resolved.ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
        let address = address.ok_or("Write an address and a port, as in 0.0.0.0:7878.")?;
        Ok(Self { ip: Some(address.ip()), port: Some(address.port()) })
    }
}

/// Binds the address, or says what to try instead with the option that gave it.
pub(crate) fn bind(address: SocketAddr, option: &str) -> anyhow::Result<TcpListener> {
    oddclusters_server::listen(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            let other = SocketAddr::new(address.ip(), address.port().wrapping_add(1));
            anyhow!(
                "Port {} is in use. Stop the program that has it, or choose another: {option} {other}",
                address.port()
            )
        }
        ErrorKind::AddrNotAvailable => {
            anyhow!("This machine has no address {}. Choose one of its own, or {option} 0.0.0.0", address.ip())
        }
        _ => anyhow!("Cannot listen on {address} ({error}). Choose another address with {option}."),
    })
}
