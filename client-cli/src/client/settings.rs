//! The client's settings, as the command line, the environment and the config file give them.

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
    /// The port on which the server of the player's rooms takes visitors over ssh, if it is known to.
    pub ssh_port: Option<u16>,
    /// A sentence to show on the full screen when it opens.
    pub greeting: Option<String>,
}
