//! How the other player reaches a room.

use oddclusters_protocol::{HandoffCode, RoomId};

use super::settings::{Settings, SshAccess};
use crate::net::ServerUrl;
use crate::storage::Place;

/// The commands and the link that bring another player into a room. With a handoff code, they move one's own seat to
/// another device instead.
#[derive(Clone, Debug)]
pub(crate) struct Invitation {
    /// What to type there, the likeliest first. There is always one.
    pub(crate) commands: Vec<String>,
    /// What to type with nothing installed, if the room's server takes visitors over ssh.
    pub(crate) ssh: Option<SshInvitation>,
    /// The link of the first command. None means that no link leads to the room from another machine.
    pub(crate) link: Option<String>,
    /// What else the inviter should know.
    pub(crate) note: Option<&'static str>,
    /// Whether it carries a code, and so gives away one's own seat.
    pub(crate) is_handoff: bool,
}

/// How to enter a room over ssh.
#[derive(Clone, Debug)]
pub(crate) struct SshInvitation {
    pub(crate) command: String,
    /// The fingerprint that ssh will ask about, if this machine is the one that it comes to.
    pub(crate) host_key: Option<String>,
}

impl Invitation {
    /// Builds the invitation to a room. For a hosted room, this reads the machine's network addresses.
    pub(crate) fn new(room: RoomId, code: Option<HandoffCode>, place: &Place, settings: &Settings) -> Self {
        // The command is typed on a system that is not known here, and only double quotes work on all of them.
        let (quote, fragment) = code.map_or(("", String::new()), |code| ("\"", format!("#{code}")));
        let links: Vec<_> = place.servers().iter().map(|server| format!("{}{fragment}", server.link(room))).collect();
        let mut commands: Vec<_> = links.iter().map(|link| format!("oddclusters join {quote}{link}{quote}")).collect();
        if links.is_empty() {
            commands.push(format!("{} join {quote}{room}{fragment}{quote}{}", settings.program, settings.options));
        }
        let join = format!("join {quote}{room}{fragment}{quote}");
        let ssh = match (&settings.ssh, place) {
            (Some(SshAccess::Visited { command, has_links: false }), _) => {
                let commands = vec![format!("{command} {join}")];
                return Self { commands, ssh: None, link: None, note: None, is_handoff: code.is_some() };
            }
            (Some(SshAccess::Visited { command, .. }), _) => {
                Some(SshInvitation { command: format!("{command} {join}"), host_key: None })
            }
            (Some(SshAccess::Hosted { listen, host_key }), Place::Hosted(_)) => {
                let machine = ServerUrl::leading_to(*listen).into_iter().next().unwrap_or_else(|| (*listen).into());
                let command = format!("{} {join}", machine.ssh_command(listen.port(), None));
                Some(SshInvitation { command, host_key: Some(host_key.clone()) })
            }
            _ => None,
        };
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
