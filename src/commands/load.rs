//! `load`: continues a saved game in a new room.

use oddclusters_client_cli::{Command, Source};

use crate::cli::LoadOptions;

/// Asks the client for a room that starts from the saved game, which also supplies any option that was left out.
pub(super) fn client_command(LoadOptions { saved, at, options }: LoadOptions) -> Command {
    let source = Source { at, ..saved.into_source(options.game) };
    Command::Play { create: options.to_create(), load: Some(source), host: None }
}
