//! This machine's own network addresses.

use std::net::IpAddr;

/// This machine's addresses, read from its interfaces. Those of containers and tunnels come last.
pub(crate) fn own_addresses(with_ipv6: bool) -> Vec<IpAddr> {
    const VIRTUAL: [&str; 7] = ["docker", "br-", "virbr", "cni", "podman", "vmnet", "vboxnet"];
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| !it.is_loopback() && (it.ip().is_ipv4() || with_ipv6 && !it.is_link_local()));
    interfaces.sort_by_key(|it| {
        let is_virtual = VIRTUAL.iter().any(|prefix| it.name.starts_with(prefix));
        (!it.is_oper_up(), is_virtual, it.is_p2p(), it.is_link_local(), it.ip().is_ipv6())
    });
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}
