//! How the other player reaches a room.

use std::net::{IpAddr, SocketAddr};

use oddclusters_protocol::{HandoffCode, RoomId};

use crate::book::Place;
use crate::{ServerUrl, Settings};

/// What to give to the other player, or with a code to one's own other device.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// What to type there, the likeliest first. There is always one.
    pub(crate) commands: Vec<String>,
    /// The link of the first command. None means that only this machine can join.
    pub(crate) link: Option<String>,
    /// What else the inviter should know.
    pub(crate) note: Option<&'static str>,
    /// Whether it carries a code, and so gives away one's own seat.
    pub(crate) is_handoff: bool,
}

impl Invitation {
    /// Reads this machine's addresses, if the room is hosted here.
    pub(crate) fn new(room: RoomId, code: Option<HandoffCode>, place: &Place, settings: &Settings) -> Self {
        let (quote, fragment) = code.map_or(("", String::new()), |code| ("'", format!("#{code}")));
        let links: Vec<_> = servers(place).iter().map(|server| format!("{}{fragment}", server.link(room))).collect();
        let mut commands: Vec<_> = links.iter().map(|link| format!("oddclusters join {quote}{link}{quote}")).collect();
        if links.is_empty() {
            commands.push(format!("{} join {quote}{room}{fragment}{quote}{}", settings.program, settings.options));
        }
        let note = match (place, links.is_empty(), code.is_some()) {
            (Place::Private, _, false) => {
                Some("Only this machine can join this room. To play across a network, use `oddclusters host`.")
            }
            (Place::Private, ..) => {
                Some("Only this machine reaches this room. For another, first resume it with --listen 0.0.0.0.")
            }
            (_, true, _) => Some("This machine has no network address, so only it can join this room."),
            (Place::Hosted(_), _, false) => Some("While you are away, the game is paused."),
            (Place::Hosted(_), ..) => Some("This terminal serves the game, so leave it open."),
            (Place::Remote(_), ..) => None,
        };
        Self { commands, link: links.into_iter().next(), note, is_handoff: code.is_some() }
    }
}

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
