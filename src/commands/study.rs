//! `study`: opens the study board.

use std::path::Path;

use oddclusters_client_cli::Command;

use crate::cli::StudyOptions;

/// Asks the client for the study board. A word with an extension is taken for a file even if there is none, so that the
/// error is about its name and not about its moves.
pub(super) fn client_command(options: StudyOptions) -> Command {
    Command::Study(options.into_opening(|text| {
        let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
        let has_extension = (3..=4).contains(&extension.len()) && extension.chars().all(char::is_alphabetic);
        has_extension || Path::new(text).exists()
    }))
}
