//! The files that a player names: saving a game, reading games, and completing a name. The disk is read and written on
//! a thread of its own, so that a large or slow file never holds up the screen.

use std::fs;
use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};
use std::sync::Arc;

use tokio::sync::oneshot;

use super::Client;
use crate::backend::{SavedGame, SavedGames};
use crate::error::Error;
use crate::session::HistoryFetcher;
use crate::storage::{Format, Source, check_unused, write_game, write_games};
use crate::text::{typed_path, wording};

/// One of a file's games, with its line in a list.
pub(crate) struct ListedGame {
    pub(crate) label: String,
    /// `None` if it cannot be read. The label then says why.
    pub(crate) game: Option<Box<dyn SavedGame>>,
}

impl ListedGame {
    /// Labels each game. That replays them all, so it can be slow.
    pub(crate) fn all(games: SavedGames) -> Vec<Self> {
        let listed = |game: Result<Box<dyn SavedGame>, String>| match game {
            Ok(game) => Self { label: wording::one_line_summary(&*game), game: Some(game) },
            Err(label) => Self { label, game: None },
        };
        games.into_iter().map(listed).collect()
    }
}

/// What the start of a path can be completed to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Completion {
    /// The text that was completed.
    pub(crate) typed: String,
    /// That text with whatever all of the matching names have in common.
    pub(crate) completed: String,
    /// The matching names in order. A folder's ends with a separator.
    pub(crate) names: Vec<String>,
}

impl Client {
    /// Fetches a room's game from its server, and writes it to a file. The error says why it was not saved.
    pub(crate) async fn save_game(&self, history: &HistoryFetcher, path: PathBuf, format: Format) -> Result<(), Error> {
        let refuse = |why: &str| Error::Other(format!("Not saved: {why}"));
        let record = history.record().await.map_err(|error| match error {
            Error::Refused(_) => error,
            _ => refuse("the server, which holds the moves, does not answer. Try again later."),
        })?;
        let text = match format {
            Format::Record => record,
            Format::Transcript => match self.backend.parse(&record).and_then(|game| game.transcript()) {
                None => return Err(refuse("this game has no transcript form. Type save FILE instead.")),
                Some(moves) if moves.trim().is_empty() => return Err(refuse("no move has been made yet.")),
                Some(moves) => format!("{}\n", moves.trim_end()),
            },
        };
        let backend = Arc::clone(&self.backend);
        on_own_thread(move || write_game(&*backend, &path, &text, format)).await
    }

    /// Downloads every game of the player's account into a new file.
    pub(crate) async fn export_games(&self, path: PathBuf) -> Result<(), Error> {
        check_unused(&path)?;
        let games = self.signed_in()?.endpoint().download("/api/v1/me/export").await?;
        if games.trim().is_empty() {
            return Err(Error::Other("Not saved: your account has no games yet.".into()));
        }
        on_own_thread(move || write_games(&path, &games)).await
    }

    /// Reads the saved game that a server gave, as a list of one.
    pub(crate) fn replay(&self, record: &str) -> Result<Vec<ListedGame>, Error> {
        let unknown = "This version cannot replay that game. Save it, and open it with a newer one.";
        let game = self.backend.parse(record).ok_or_else(|| Error::Other(unknown.into()))?;
        Ok(ListedGame::all(vec![Ok(game)]))
    }

    /// Reads and labels a file's games.
    pub(crate) async fn read_games(&self, source: Source) -> Result<Vec<ListedGame>, Error> {
        let backend = Arc::clone(&self.backend);
        on_own_thread(move || source.games(&*backend).map(ListedGame::all)).await
    }
}

/// Completes the last name in a typed path, from its folder. Hidden names match only a typed dot.
pub(crate) async fn complete_path(typed: String) -> Result<Completion, Error> {
    on_own_thread(move || {
        let (folder, start) = typed.split_at(typed.rfind(is_separator).map_or(0, |at| at + 1));
        let entries = fs::read_dir(typed_path(if folder.is_empty() { "." } else { folder })).into_iter().flatten();
        let name_of = |entry: fs::DirEntry| {
            let name = entry.file_name().into_string().ok()?;
            let is_match = name.starts_with(start) && (!name.starts_with('.') || !start.is_empty());
            is_match.then(|| if entry.path().is_dir() { format!("{name}{MAIN_SEPARATOR}") } else { name })
        };
        let mut names: Vec<_> = entries.flatten().filter_map(name_of).collect();
        names.sort();
        let shared: String = match (names.first(), names.last()) {
            (Some(first), Some(last)) => {
                first.chars().zip(last.chars()).take_while(|(one, other)| one == other).map(|(one, _)| one).collect()
            }
            _ => start.to_owned(),
        };
        let completed = format!("{folder}{shared}");
        Ok(Completion { typed, completed, names })
    })
    .await
}

/// Runs blocking work. Unlike a task of the runtime's, work that is still stuck does not keep the process from exiting.
async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let (sender, outcome) = oneshot::channel();
    _ = std::thread::Builder::new().spawn(move || _ = sender.send(work()));
    outcome.await.unwrap_or_else(|_| Err(Error::Other("The file could not be worked on. Try again.".into())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_path_is_completed_as_far_as_the_matching_names_agree() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("old games")).unwrap();
        for name in ["final-é1.pgn", "final-è2.pgn", ".hidden"] {
            fs::write(folder.path().join(name), "").unwrap();
        }
        let path = |tail: &str| format!("{}{MAIN_SEPARATOR}{tail}", folder.path().display());
        let subfolder = format!("old games{MAIN_SEPARATOR}");
        for (start, end, count) in
            [("f", "final-", 2), ("o", &subfolder, 1), ("", "", 3), (".", ".hidden", 1), ("x", "x", 0)]
        {
            let completion = complete_path(path(start)).await.unwrap();
            assert_eq!((completion.completed, completion.names.len()), (path(end), count));
        }
    }
}
