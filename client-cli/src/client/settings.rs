//! The client's settings, as the command line, the environment and the config file give them.

use std::path::PathBuf;
use std::time::Duration;

use crate::storage::Preferences;

/// What holds for every command.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the seats and the private server's database are.
    pub data_dir: PathBuf,
    /// Where the preferences are kept. A user with no home folder may have no such file.
    pub config_file: Option<PathBuf>,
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
}
