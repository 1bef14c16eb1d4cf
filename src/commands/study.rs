//! `study`: opens the study board.

use std::path::Path;

use oddclusters_client_cli::Command;

use crate::cli::StudyOptions;

/// Asks the client for the study board. A word with an extension is taken for a file even if there is none, so that the
/// error is about its name and not about its moves.
pub(super) fn client_command(options: StudyOptions) -> Command {
    Command::Study(options.into_opening(|text| {
        let has_extension = Path::new(text).extension().is_some() && !text.contains([':', '#', ' ']);
        has_extension || Path::new(text).exists()
    }))
}
