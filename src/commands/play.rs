//! `play`: starts a game.

use oddclusters_client_cli::Command;
use oddclusters_protocol::Seek;

use crate::cli::PlayOptions;

/// Asks the client for a new room, or with `--quick` for a stranger to play.
pub(super) fn client_command(PlayOptions { options, quick }: PlayOptions) -> Command {
    let create = options.to_create_with_defaults();
    if quick {
        let mut seek = Box::<Seek>::default();
        seek.game = create.game.unwrap_or_default();
        seek.clock = create.clock;
        seek.rated = create.rated;
        Command::Quick(seek)
    } else {
        Command::Play { create, load: None, host: None }
    }
}
