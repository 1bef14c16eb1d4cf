//! `--listen`: where a server accepts connections.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs};
use std::str::FromStr;

use oddclusters_client_cli::ServerUrl;

/// An address, a port, or both.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Listen {
    ip: Option<IpAddr>,
    port: Option<u16>,
}

impl Listen {
    /// The full address: `ip` if none was given, and the usual port if none was given.
    pub(crate) fn with_default_ip(self, ip: Ipv4Addr) -> SocketAddr {
        SocketAddr::new(self.ip.unwrap_or(ip.into()), self.port.unwrap_or(ServerUrl::DEFAULT_PORT))
    }

    /// The full address for ssh. Its visitors are elsewhere, so by default that is every address, at port 2222.
    pub(crate) fn for_ssh(self) -> SocketAddr {
        const PORT: u16 = 2222;
        SocketAddr::new(self.ip.unwrap_or(Ipv4Addr::UNSPECIFIED.into()), self.port.unwrap_or(PORT))
    }
}

impl FromStr for Listen {
    type Err = &'static str;

    /// Takes `0.0.0.0:7878`, `localhost:7878`, `0.0.0.0`, `:7878` or `7878`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Ok(port) = text.strip_prefix(':').unwrap_or(text).parse() {
            return Ok(Self { ip: None, port: Some(port) });
        }
        let with_port = text.to_socket_addrs();
        let has_port = with_port.is_ok();
        let resolved = with_port.or_else(|_| (text, 0).to_socket_addrs());
        let address = resolved.ok().and_then(|addresses| addresses.min_by_key(SocketAddr::is_ipv6));
        let address = address.ok_or("Write an address and a port, as in 0.0.0.0:7878.")?;
        Ok(Self { ip: Some(address.ip()), port: has_port.then_some(address.port()) })
    }
}
