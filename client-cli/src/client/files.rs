//! The files that a player names: saving a game, reading games, and completing a name. The disk is read and written on
//! a thread of its own, so that a large or slow file never holds up the screen.

use std::path::PathBuf;
use std::sync::Arc;

use oddclusters_protocol::Seat;
use tokio::sync::oneshot;

use super::Client;
use crate::backend::{SavedGame, SavedGames};
use crate::error::Error;
use crate::session::HistoryFetcher;
use crate::storage::{Completion, Files, Format, Source};
use crate::text::study;

/// One of a file's games, with its row in a list.
pub(crate) struct ListedGame {
    /// The first seat's name, the counts, the second seat's name, the number of moves, and the occasion. A game that
    /// cannot be read has only the reason.
    pub(crate) cells: Vec<String>,
    /// The game, or the sentence that says why it cannot be read.
    pub(crate) game: Result<Box<dyn SavedGame>, String>,
}

impl ListedGame {
    /// Describes each game. That replays them all, so it can be slow.
    pub(crate) fn all(games: SavedGames) -> Vec<Self> {
        let cells = |game: &dyn SavedGame| {
            let last = game.update_at(u32::MAX).state;
            let [first, second] = Seat::BOTH.map(|seat| last.name(seat));
            let occasion = study::occasion(&game.tags()).unwrap_or_else(|| game.description().title);
            vec![first, format!("{}-{}", last.score[0], last.score[1]), second, last.moves.to_string(), occasion]
        };
        let listed = |game: Result<Box<dyn SavedGame>, String>| Self {
            cells: game.as_deref().map_or_else(|why| vec![why.clone()], cells),
            game,
        };
        games.into_iter().map(listed).collect()
    }
}

/// What has become of a game that was to be saved.
pub(crate) enum Saved {
    /// It is in the file with this path.
    InFile(PathBuf),
    /// The player has no files here. They can be shown its text, and any link that downloads it.
    AsText { text: String, link: Option<String> },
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
                None => return Err(refuse("this game has no transcript form. Use save instead.")),
                Some(moves) if moves.trim().is_empty() => return Err(refuse("no move has been made yet.")),
                Some(moves) => format!("{}\n", moves.trim_end()),
            },
        };
        let link = self.settings.command_in_place_of_links().is_none().then(|| history.record_link());
        let Ok(files) = self.files() else { return Ok(Saved::AsText { text, link }) };
        let backend = Arc::clone(&self.backend);
        on_own_thread(move || files.write_game(&*backend, &path, &text, format).map(|()| Saved::InFile(path))).await
    }

    /// Downloads every game of the player's account into a new file.
    pub(crate) async fn export_games(&self, path: PathBuf) -> Result<(), Error> {
        let advice = || Error::Other(format!("To have your games printed, run: {}", self.command("account")));
        let files = self.files().map_err(|_| advice())?;
        files.check_unused(&path)?;
        let games = self.all_games().await?;
        on_own_thread(move || files.write_games(&path, &games)).await
    }

    /// Every game of the player's account, as one file's text. It fails if there is none.
    pub(crate) async fn all_games(&self) -> Result<String, Error> {
        let games = self.signed_in()?.endpoint().download("/api/v1/me/export").await?;
        if games.trim().is_empty() {
            return Err(Error::Other("Not saved: your account has no games yet.".into()));
        }
        Ok(games)
    }

    /// Reads the saved game that a server gave, as a list of one.
    pub(crate) fn replay(&self, record: &str) -> Result<Vec<ListedGame>, Error> {
        let unknown = "This version cannot replay that game. Save it, and open it with a newer one.";
        let game = self.backend.parse(record).ok_or_else(|| Error::Other(unknown.into()))?;
        Ok(ListedGame::all(vec![Ok(game)]))
    }

    /// Reads and describes a file's games.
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
pub(super) async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let (sender, outcome) = oneshot::channel();
    _ = std::thread::Builder::new().spawn(move || _ = sender.send(work()));
    outcome.await.unwrap_or_else(|_| Err(Error::Other("The file could not be worked on. Try again.".into())))
}
