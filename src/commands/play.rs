//! `play`: starts a game.

use oddclusters_client_cli::Command;

use crate::cli::PlayOptions;

/// Asks the client for a new room, or with `--quick` for a stranger to play.
pub(super) fn client_command(PlayOptions { options, quick }: PlayOptions) -> Command {
    let create = options.to_create_with_defaults();
    if quick {
        Command::Quick(create.game.unwrap_or_default())
    } else {
        Command::Play { create, load: None, host: None }
    }
}
