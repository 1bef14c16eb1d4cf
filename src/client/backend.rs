//! Gives the client a private server and the engine. The client's crate cannot depend on either, which keeps it thin.

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use oddclusters_client_cli::{Backend, SavedGame, SavedGames, Source};
use oddclusters_engine::{Kind, Record, Review};
use oddclusters_protocol::{Description, Level, Line, PastMove, Update, Verdict};
use oddclusters_server::{Server, Settings};
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use crate::saved_file::SavedFile;
use crate::server;

/// The client's [`Backend`]: a server and the engine, both inside this process.
pub(crate) struct InProcess {
    pub(crate) database: PathBuf,
    pub(crate) settings: Settings,
    /// The servers that were started, so that the process can let them finish.
    pub(crate) servers: TaskTracker,
}

impl Backend for InProcess {
    /// Describes each of the engine's games, with its diagrams.
    fn games(&self) -> Vec<Description> {
        Kind::ALL.iter().map(|kind| kind.guide()).collect()
    }

    /// Runs the same server as `serve` does, but one whose games pause when their players have left.
    fn serve(&self, address: SocketAddr, stop: oneshot::Receiver<()>) -> Result<SocketAddr, String> {
        let start = || -> anyhow::Result<SocketAddr> {
            let listener = server::bind(address, "--listen")?;
            let bound = listener.local_addr()?;
            server::make_folder_of(&self.database)?;
            let server = Server::open_file(&self.database, Settings { is_private: true, ..self.settings.clone() })?;
            self.servers.spawn(server.run(listener, async { _ = stop.await }));
            Ok(bound)
        };
        start().map_err(|error| error.to_string())
    }

    /// Reads the first game of a record's text. `None` if it cannot be read.
    fn parse(&self, record: &str) -> Option<Box<dyn SavedGame>> {
        Some(Box::new(EngineRecord(Record::read(record, None).next()?.ok()?)))
    }

    /// Reads a file of saved games. Every game is replayed, so that a fault shows before the player chooses one.
    fn read(
        &self,
        file: &Path,
        text: Option<&str>,
        game: Option<&str>,
        number: Option<usize>,
    ) -> Result<SavedGames, String> {
        let source =
            Source { file: file.into(), text: text.map(Into::into), game: game.map(Into::into), number, at: None };
        let file = SavedFile::read(&source).map_err(|error| error.to_string())?;
        Ok(file.games().map(|game| game.map(|record| Box::new(EngineRecord(record)) as _)).collect())
    }
}

/// The engine's [`Record`], behind the client's [`SavedGame`] trait.
#[derive(Debug)]
struct EngineRecord(Record);

impl SavedGame for EngineRecord {
    /// Describes the kind of game that was played.
    fn description(&self) -> Description {
        self.0.game.kind().description()
    }

    /// What a watcher would have seen after this many moves.
    fn update_at(&self, moves: u32) -> Update {
        self.0.update_at(moves as usize)
    }

    /// What a watcher would have seen, had no result been declared.
    fn position_at(&self, moves: u32) -> Update {
        Record::new(self.0.game.clone()).update_at(moves as usize)
    }

    /// The start, the turn limit and the moves.
    fn line(&self) -> Line {
        self.0.game.line()
    }

    /// The computer's level and the time control, where the game has them, and then the tags that were kept.
    fn tags(&self) -> Vec<(String, String)> {
        let level = self.0.level.map(|level| ("Level".to_owned(), level.to_string()));
        let clock = self.0.clock.map(|clock| ("Clock".to_owned(), clock.to_string()));
        level.into_iter().chain(clock).chain(self.0.tags.iter().cloned()).collect()
    }

    /// Every move, with the score after it.
    fn moves(&self) -> Vec<PastMove> {
        self.0.game.past(0).collect()
    }

    /// Reviews the game at the highest level, on a thread for each core.
    fn analyse(&self) -> mpsc::Receiver<Vec<Verdict>> {
        let review = Arc::new(Review::new(self.0.game.clone(), Level::Master));
        let (sender, receiver) = mpsc::channel(1);
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZeroUsize::get) {
            let (review, sender) = (Arc::clone(&review), sender.clone());
            std::thread::spawn(move || {
                if let Some(verdicts) = review.work(&|| sender.is_closed()) {
                    _ = sender.try_send(verdicts);
                }
            });
        }
        receiver
    }

    /// The moves as other Othello programs take them. `None` for any game but classic Othello.
    fn transcript(&self) -> Option<String> {
        self.0.transcript()
    }

    /// The game's text in our own format, whatever the file's was.
    fn record(&self) -> String {
        self.0.to_string()
    }
}
