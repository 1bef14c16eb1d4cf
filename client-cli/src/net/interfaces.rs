//! This machine's own network addresses.

use std::net::{IpAddr, SocketAddr};

use super::ServerUrl;

impl ServerUrl {
    /// The addresses by which others may reach a server of this machine's that listens here, the likeliest first.
    pub fn leading_to(listen: SocketAddr) -> Vec<Self> {
        let ips = if listen.ip().is_unspecified() { own_addresses(listen.is_ipv6()) } else { vec![listen.ip()] };
        ips.into_iter().map(|ip| SocketAddr::new(ip, listen.port()).into()).collect()
    }
}

/// This machine's addresses, read from its interfaces. Those of containers, virtual machines and tunnels come last.
fn own_addresses(with_ipv6: bool) -> Vec<IpAddr> {
    let mut interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.retain(|it| !it.is_loopback() && (it.ip().is_ipv4() || with_ipv6 && !it.is_link_local()));
    interfaces
        .sort_by_key(|it| (!it.is_oper_up(), is_virtual(&it.name), it.is_p2p(), it.is_link_local(), it.ip().is_ipv6()));
    interfaces.iter().map(if_addrs::Interface::ip).collect()
}

/// Whether an interface's name is that of a network which other machines nearby are unlikely to be on.
fn is_virtual(name: &str) -> bool {
    const LINUX: &[&str] = &["docker", "br-", "virbr", "lxcbr", "lxdbr", "cni", "podman", "veth", "vmnet", "vboxnet"];
    const MACOS: &[&str] = &["bridge", "vmenet", "vnic", "utun", "awdl", "llw", "anpi"];
    const WINDOWS: &[&str] = &["vethernet", "virtualbox", "vmware"];
    const TUNNELS: &[&str] = &["tun", "tap", "wg", "zt", "zerotier", "tailscale"];
    let name = name.to_lowercase();
    // WSL gives its loopback interface an address that is not a loopback one.
    name == "lo" || [LINUX, MACOS, WINDOWS, TUNNELS].concat().iter().any(|prefix| name.starts_with(prefix))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_virtual_interfaces_of_every_system_are_told_from_the_real_ones() {
        for name in ["docker0", "lo", "bridge100", "utun3", "awdl0", "vEthernet (WSL (Hyper-V firewall))", "Tailscale"]
        {
            assert!(is_virtual(name), "{name}");
        }
        for name in ["eth0", "wlp3s0", "br0", "en0", "Wi-Fi", "Ethernet 2", "Local Area Connection"] {
            assert!(!is_virtual(name), "{name}");
        }
    }
}
