//! Lends the client a server and the engine, neither of which it may know.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use oddclusters_client_cli::{Backend, SavedGame, SavedGames};
use oddclusters_engine::{Kind, Record};
use oddclusters_protocol::{Description, PastMove, Update, Verdict};
use oddclusters_server::{Server, Settings};
use tokio::sync::{mpsc, oneshot};
use tokio_util::task::TaskTracker;

use crate::files::SavedFile;
use crate::{listen, serve};

/// The server and the engine of this process.
pub(crate) struct InProcess {
    pub(crate) database: PathBuf,
    pub(crate) settings: Settings,
    /// The servers that were started, so that the process can let them finish.
    pub(crate) servers: TaskTracker,
}

impl Backend for InProcess {
    /// The engine's list.
    fn games(&self) -> Vec<Description> {
        Kind::ALL.iter().map(|kind| kind.guide()).collect()
    }

    /// Runs the same server as `serve` does, but one whose games pause when their players have left.
    fn serve(&self, address: SocketAddr, stop: oneshot::Receiver<()>) -> Result<SocketAddr, String> {
        let start = || -> anyhow::Result<SocketAddr> {
            let listener = listen::bind(address, "--listen")?;
            let bound = listener.local_addr()?;
            serve::make_folder_of(&self.database)?;
            let server = Server::open_file(&self.database, Settings { is_private: true, ..self.settings.clone() })?;
            self.servers.spawn(server.run(listener, async { _ = stop.await }));
            Ok(bound)
        };
        start().map_err(|error| error.to_string())
    }

    /// Read by the engine.
    fn parse(&self, record: &str) -> Option<Box<dyn SavedGame>> {
        Some(Box::new(Replayed(Record::read(record, None).next()?.ok()?)))
    }

    /// Replays every game, so that a fault shows before one is chosen.
    fn read(&self, file: &Path, game: Option<&str>) -> Result<SavedGames, String> {
        let file = SavedFile::read(file, game.and_then(|game| game.parse().ok())).map_err(|error| error.to_string())?;
        Ok(file.games().map(|game| game.map(|record| Box::new(Replayed(record)) as _)).collect())
    }
}

/// A record, as the client sees it.
#[derive(Debug)]
struct Replayed(Record);

impl SavedGame for Replayed {
    /// That of the record's game.
    fn description(&self) -> Description {
        self.0.game.kind().description()
    }

    /// Computed by the engine.
    fn update_at(&self, moves: u32) -> Update {
        self.0.update_at(moves as usize)
    }

    /// Replayed by the engine.
    fn moves(&self) -> Vec<PastMove> {
        self.0.game.past(0).collect()
    }

    /// Thinks on a thread of its own, a little ahead of whoever listens.
    fn analyse(&self) -> mpsc::Receiver<Verdict> {
        let (game, (found, verdicts)) = (self.0.game.clone(), mpsc::channel(16));
        std::thread::spawn(move || game.verdicts(0, &|| found.is_closed()).try_for_each(|it| found.blocking_send(it)));
        verdicts
    }

    /// Written by the engine.
    fn transcript(&self) -> Option<String> {
        self.0.transcript()
    }

    /// In our own format, whatever the file's was.
    fn record(&self) -> String {
        self.0.to_string()
    }
}
