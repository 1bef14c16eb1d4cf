//! The terminal client's settings, from the arguments, the environment and the config file.

use std::env;
use std::path::Path;

use oddclusters_client_cli::{Preferences, Settings, SshAccess, Surroundings};

use crate::cli::Args;
use crate::system::shell::Shell;

/// Gathers the client's settings. Flags and the environment beat the config file.
pub(super) fn client_settings(
    args: &Args,
    data_dir: &Path,
    surroundings: &Surroundings,
    ssh: Option<SshAccess>,
) -> anyhow::Result<Settings> {
    let stored = surroundings.preferences()?;
    // The stored key belongs to the stored server, and must not be sent to another.
    let is_other_server =
        args.server.as_ref().zip(stored.server.as_ref()).is_some_and(|(given, stored)| given != stored);
    let quoted_data_dir = Shell::NATIVE.quote(&data_dir.to_string_lossy());
    Ok(Settings {
        options: if args.is_data_dir_typed { format!(" --data-dir {quoted_data_dir}") } else { String::new() },
        program: program(),
        device: format!("Terminal on {}", env::consts::OS),
        is_shared_device: false,
        ssh,
        greeting: None,
        preferences: Preferences {
            name: args.name.clone().or(stored.name),
            server: args.server.clone().or(stored.server),
            key: args.key.clone().or(stored.key.filter(|_| !is_other_server)),
            theme: args.theme.unwrap_or(stored.theme),
            ..stored
        },
        is_server_typed: args.is_server_typed,
        is_plain: args.plain || !surroundings.has_screen(),
        heartbeat: args.heartbeat,
    })
}

/// This program as it was started, so that a printed command works even when it is not on the PATH.
fn program() -> String {
    let started_as = env::args_os().next().unwrap_or_else(|| "oddclusters".into());
    Shell::NATIVE.quote_program(&started_as.to_string_lossy())
}
