//! Works out which client a request is from, for the limits on each address.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::heavy::Requester;

/// One IPv4 address, or one IPv6 /64, which is the least that a household gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(IpAddr);

impl From<IpAddr> for Address {
    /// An IPv4 address is the same one when a dual-stack socket reports it as IPv6.
    fn from(ip: IpAddr) -> Self {
        match ip.to_canonical() {
            IpAddr::V6(ip) => Self(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into()),
            ip => Self(ip),
        }
    }
}

impl From<Address> for Requester {
    /// Everybody at an address has one share of the heavy work.
    fn from(address: Address) -> Self {
        Self(Some(address.0))
    }
}

/// Whether an address is one of the proxies'.
pub(crate) fn is_among(ip: IpAddr, proxies: &[IpNet]) -> bool {
    proxies.iter().any(|proxy| proxy.contains(&ip.to_canonical()))
}

/// The client's IP address: the nearest sender that is not a trusted proxy. Earlier entries of `X-Forwarded-For` are
/// ignored, since the client may have made them up.
pub(crate) fn client_ip(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").into_iter();
    let mut hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b',')).rev();
    let mut sender = peer;
    while is_among(sender, proxies)
        && let Some(earlier) = hops.next().and_then(parse)
    {
        sender = earlier;
    }
    sender
}

/// Parses one entry of `X-Forwarded-For`, to which some proxies add a port.
fn parse(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_trusted_proxy_is_believed_and_only_about_its_own_peer() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, lines, expected) in [
            ("192.0.2.1", &["192.0.2.9"][..], "192.0.2.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.1", &["192.0.2.9"], "192.0.2.9"),
            ("::ffff:10.0.0.1", &["192.0.2.9:4711"], "192.0.2.9"),
            ("10.0.0.1", &["198.51.100.1, 192.0.2.9, 10.0.0.2"], "192.0.2.9"),
            ("10.0.0.1", &["198.51.100.1", "[2001:db8::1]:4711"], "2001:db8::1"),
            ("10.0.0.1", &["é, 192.0.2.9"], "192.0.2.9"),
            ("10.0.0.1", &["192.0.2.9, unknown"], "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            lines.iter().for_each(|line| _ = headers.append("x-forwarded-for", line.as_bytes().try_into().unwrap()));
            assert_eq!(client_ip(peer.parse().unwrap(), &headers, &proxies).to_string(), expected, "{peer} {lines:?}");
        }
    }

    #[test]
    fn an_ipv6_network_is_one_address() {
        let address = |text: &str| Address::from(text.parse::<IpAddr>().unwrap());
        assert_eq!(address("2001:db8:0:1::1"), address("2001:db8:0:1:ffff::2"));
        assert_ne!(address("2001:db8:0:1::1"), address("2001:db8:0:2::1"));
        assert_eq!(address("::ffff:192.0.2.1"), address("192.0.2.1"));
        assert_ne!(address("::ffff:192.0.2.1"), address("::ffff:192.0.2.2"));
    }
}
