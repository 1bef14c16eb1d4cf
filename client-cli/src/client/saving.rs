//! Saving a room's game to a file.

use std::path::Path;

use crate::backend::Backend;
use crate::error::Error;
use crate::session::HistoryFetcher;
use crate::storage::{Format, write_game};

/// Fetches a room's game from its server, and writes it to a file. The error says why it was not saved.
pub(crate) async fn save_game(
    backend: &dyn Backend,
    history: &HistoryFetcher,
    path: &Path,
    format: Format,
) -> Result<(), Error> {
    let refuse = |why: &str| Error::Other(format!("Not saved: {why}"));
    let record = history.record().await.map_err(|error| match error {
        Error::Refused(_) => error,
        _ => refuse("the server, which holds the moves, does not answer. Try again later."),
    })?;
    let text = match format {
        Format::Record => record,
        Format::Transcript => match backend.parse(&record).and_then(|game| game.transcript()) {
            None => return Err(refuse("this game has no transcript form. Type save FILE instead.")),
            Some(moves) if moves.trim().is_empty() => return Err(refuse("no move has been made yet.")),
            Some(moves) => format!("{}\n", moves.trim_end()),
        },
    };
    write_game(backend, path, &text, format)
}
