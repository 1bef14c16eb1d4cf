//! `analyse`: shows what the computer makes of each move of a saved game.

use oddclusters_client_cli::Command;

use crate::cli::AnalyseOptions;

/// Asks the client to analyse the saved game, for a person or as JSON.
pub(super) fn client_command(AnalyseOptions { file, json }: AnalyseOptions) -> Command {
    Command::Analyse { source: file.saved.into_source(file.game), is_json: json }
}
