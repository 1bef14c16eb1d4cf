//! How the other player reaches a room.

use oddclusters_protocol::{HandoffCode, RoomId};

use super::settings::Settings;
use crate::storage::Place;

/// The commands and the link that bring another player into a room. With a handoff code, they move one's own seat to
/// another device instead.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// What to type there, the likeliest first. There is always one.
    pub(crate) commands: Vec<String>,
    /// What to type with nothing installed, if the room's server takes visitors over ssh.
    pub(crate) ssh: Option<String>,
    /// The link of the first command. None means that only this machine can join.
    pub(crate) link: Option<String>,
    /// What else the inviter should know.
    pub(crate) note: Option<&'static str>,
    /// Whether it carries a code, and so gives away one's own seat.
    pub(crate) is_handoff: bool,
}

impl Invitation {
    /// Builds the invitation to a room. For a hosted room, this reads the machine's network addresses.
    pub(crate) fn new(room: RoomId, code: Option<HandoffCode>, place: &Place, settings: &Settings) -> Self {
        // The command is typed on a system that is not known here, and only double quotes work on all of them.
        let (quote, fragment) = code.map_or(("", String::new()), |code| ("\"", format!("#{code}")));
        let servers = place.servers();
        let links: Vec<_> = servers.iter().map(|server| format!("{}{fragment}", server.link(room))).collect();
        let mut commands: Vec<_> = links.iter().map(|link| format!("oddclusters join {quote}{link}{quote}")).collect();
        if links.is_empty() {
            commands.push(format!("{} join {quote}{room}{fragment}{quote}{}", settings.program, settings.options));
        }
        let ssh = settings.ssh_port.zip(servers.first()).filter(|_| *place != Place::Private);
        let ssh =
            ssh.map(|(port, server)| format!("{} join {quote}{room}{fragment}{quote}", server.ssh_command(port, None)));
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
        Self { commands, ssh, link: links.into_iter().next(), note, is_handoff: code.is_some() }
    }
}
