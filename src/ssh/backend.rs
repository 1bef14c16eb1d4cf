//! The engine, for a visitor's client. It has no server to start and no file to read.

use std::net::SocketAddr;
use std::path::Path;

use oddclusters_client_cli::{Backend, Error, SavedGame, SavedGames, Source};
use oddclusters_engine::GameFile;
use oddclusters_protocol::Description;
use tokio::sync::oneshot;

use crate::saved_file::SavedFile;
use crate::saved_game;

/// A visitor's [`Backend`].
pub(super) struct VisitorBackend {
    /// What the visitor pasted or piped in before their command began.
    pub(super) input: Vec<u8>,
}

impl Backend for VisitorBackend {
    /// Describes each of the engine's games, with its diagrams.
    fn games(&self) -> Vec<Description> {
        saved_game::guides()
    }

    /// Refuses.
    fn serve(&self, _: Option<SocketAddr>, _: oneshot::Receiver<()>) -> Result<SocketAddr, String> {
        Err("Over ssh, every game is played on this server.".to_owned())
    }

    /// Reads a source's own text, or the visitor's input for `-`. Refuses any other file.
    fn read(&self, source: &Source) -> Result<SavedGames, String> {
        let (name, game_file) = match &source.text {
            Some(text) => ("That game", GameFile::from_text(text.clone())),
            None if source.file == Path::new("-") => ("The input", GameFile::new(self.input.clone())),
            None => return Err(Error::NoFiles.to_string()),
        };
        let file = SavedFile::of(name.to_owned(), game_file, source).map_err(|error| error.to_string())?;
        Ok(saved_game::all_in(&file))
    }

    /// Reads the first game of a record's text. `None` if it cannot be read.
    fn parse(&self, record: &str) -> Option<Box<dyn SavedGame>> {
        saved_game::parse(record)
    }
}
