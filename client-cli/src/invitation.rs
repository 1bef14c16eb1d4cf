//! How the other player reaches a room.

use std::net::{IpAddr, SocketAddr};

use crate::ServerUrl;
use crate::book::Place;

/// The servers that an invitation may name, the likeliest first. None means that only this machine can join.
pub(crate) fn servers(place: &Place) -> Vec<ServerUrl> {
    match place {
        Place::Private => Vec::new(),
        Place::Remote(server) => vec![server.clone()],
        Place::Hosted(listen) if listen.ip().is_unspecified() => {
            own_addresses(listen.is_ipv6()).into_iter().map(|ip| SocketAddr::new(ip, listen.port()).into()).collect()
        }
        Place::Hosted(listen) => vec![(*listen).into()],
    }
}

/// Whether a server's address is that of this machine's own listener.
pub(crate) fn is_own(listen: SocketAddr, server: &ServerUrl) -> bool {
    servers(&Place::Hosted(listen)).iter().chain([&listen.into()]).any(|own| own.is_same(server))
}

/// This machine's addresses, read from its interfaces. Those of containers and tunnels come last.
fn own_addresses(with_ipv6: bool) -> Vec<IpAddr> {
    const VIRTUAL: [&str; 7] = ["docker", "br-", "virbr", "cni", "podman", "vmnet", "vboxnet"];
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| !it.is_loopback() && (it.ip().is_ipv4() || with_ipv6 && !it.is_link_local()));
    interfaces.sort_by_key(|it| {
        let is_virtual = VIRTUAL.iter().any(|prefix| it.name.starts_with(prefix));
        (!it.is_oper_up(), is_virtual, it.is_p2p(), it.is_link_local(), it.ip().is_ipv6())
    });
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}
