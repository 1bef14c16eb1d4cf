//! The client's settings, as the command line, the environment and the config file give them.

use std::net::SocketAddr;
use std::time::Duration;

use crate::storage::Preferences;

/// What holds for every command.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The preferences in force: flags beat the environment, which beats the file.
    pub preferences: Preferences,
    /// Whether the server was typed for this command. A mere default yields to the server that a room remembers.
    pub is_server_typed: bool,
    /// Whether to talk line by line, and not take over the screen.
    pub is_plain: bool,
    /// How often to ping. A connection with no sign of life for three of these counts as lost.
    pub heartbeat: Duration,
    /// How the player starts this program, for the commands that it prints.
    pub program: String,
    /// The options that such a command needs in order to find the same data.
    pub options: String,
    /// What a session that is started here is called in the player's list.
    pub device: String,
    /// Whether such a session is to end soon after its last use, as on a computer that others use too.
    pub is_shared_device: bool,
    /// How others can come over ssh to the player's rooms, if that is known.
    pub ssh: Option<SshAccess>,
    /// A sentence to show on the full screen when it opens.
    pub greeting: Option<String>,
}

impl Settings {
    /// For a visitor whom the server's links lead nowhere, the command by which others come too.
    pub(crate) fn command_in_place_of_links(&self) -> Option<&str> {
        match &self.ssh {
            Some(SshAccess::Visited { command, has_links: false }) => Some(command),
            _ => None,
        }
    }
}

/// A server's ssh, as an invitation needs to know it.
#[derive(Clone, Debug)]
pub enum SshAccess {
    /// The rooms that this process hosts take visitors.
    Hosted {
        /// Where it listens for them.
        listen: SocketAddr,
        /// The fingerprint of its host key.
        host_key: String,
    },
    /// The player is a visitor.
    Visited {
        /// What others type to come too, up to their playing command.
        command: String,
        /// Whether the server's links lead anywhere for them.
        has_links: bool,
    },
}
