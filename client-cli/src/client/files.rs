//! The files that a player names: saving a game, reading games, and completing a name. The disk is read and written on
//! a thread of its own, so that a large or slow file never holds up the screen.

use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::oneshot;

use super::Client;
use crate::backend::{SavedGame, SavedGames};
use crate::error::Error;
use crate::session::HistoryFetcher;
use crate::storage::{Completion, Files, Format, Source};
use crate::text::wording;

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

/// What has become of a game that was to be saved.
pub(crate) enum Saved {
    /// It is in the file with this path.
    InFile(PathBuf),
    /// The player has no files here. They can be shown its text, and the link that downloads it.
    AsText { text: String, link: String },
}

impl Client {
    /// Fetches a room's game from its server, and writes it to a file if the player has files. The error says why it
    /// was not saved.
    pub(crate) async fn save_game(
        &self,
        history: &HistoryFetcher,
        path: PathBuf,
        format: Format,
    ) -> Result<Saved, Error> {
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
        let Ok(files) = self.files() else { return Ok(Saved::AsText { text, link: history.record_link() }) };
        let backend = Arc::clone(&self.backend);
        on_own_thread(move || files.write_game(&*backend, &path, &text, format).map(|()| Saved::InFile(path))).await
    }

    /// Downloads every game of the player's account into a new file.
    pub(crate) async fn export_games(&self, path: PathBuf) -> Result<(), Error> {
        let Ok(files) = self.files() else {
            let server = self.signed_in()?.server;
            return Err(Error::Other(format!("To download your games, sign in at {server} in a browser.")));
        };
        files.check_unused(&path)?;
        let games = self.signed_in()?.endpoint().download("/api/v1/me/export").await?;
        if games.trim().is_empty() {
            return Err(Error::Other("Not saved: your account has no games yet.".into()));
        }
        on_own_thread(move || files.write_games(&path, &games)).await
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

    /// Completes the last name in a typed path, from its folder.
    pub(crate) async fn complete_path(&self, typed: String) -> Result<Completion, Error> {
        let files = self.files()?;
        on_own_thread(move || Ok(files.complete(typed))).await
    }

    /// The right to this machine's files and programs. The error says that a visitor has none.
    pub(crate) fn files(&self) -> Result<Files, Error> {
        self.surroundings.files.ok_or(Error::NoFiles)
    }
}

/// Runs blocking work. Unlike a task of the runtime's, work that is still stuck does not keep the process from exiting.
async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let (sender, outcome) = oneshot::channel();
    _ = std::thread::Builder::new().spawn(move || _ = sender.send(work()));
    outcome.await.unwrap_or_else(|_| Err(Error::Other("The file could not be worked on. Try again.".into())))
}
