//! A training run's folder: its checkpoint, its weights as the engine reads them, and the games of every round.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use oddclusters_engine::Kind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::model::Model;
use crate::self_play::PlayedGame;

/// All that a run needs in order to go on, besides its games.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    /// How many rounds are finished.
    pub(crate) rounds: u32,
    /// The CPU time that they took.
    pub(crate) cpu_seconds: f64,
    pub(crate) model: Model,
}

/// The folder of one game's run. Each file is replaced whole, so a run may be killed at any moment.
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// Opens the folder that is named for the game in `parent`, and makes it if need be.
    pub(crate) fn open(parent: &Path, kind: Kind) -> Result<Self> {
        let path = parent.join(kind.id());
        std::fs::create_dir_all(&path).with_context(|| format!("Cannot make {}", path.display()))?;
        Ok(Self(path))
    }

    /// The last checkpoint, if there is one.
    pub(crate) fn checkpoint(&self, kind: Kind) -> Result<Option<Checkpoint>> {
        let checkpoint: Option<Checkpoint> = self.read("checkpoint")?;
        ensure!(
            checkpoint.as_ref().is_none_or(|checkpoint| checkpoint.model.fits(&kind.shape())),
            "The checkpoint in {} is for other features. Delete it, and new weights will be fitted to the same games.",
            self.0.display()
        );
        Ok(checkpoint)
    }

    /// Stores a checkpoint, and its model's weights as `weights.bin`.
    pub(crate) fn save(&self, checkpoint: &Checkpoint, weights: &[u8]) -> Result<()> {
        self.write("weights.bin", weights)?;
        self.write("checkpoint", &postcard::to_stdvec(checkpoint)?)
    }

    /// The games of a round, if they have been played.
    pub(crate) fn games(&self, round: u32) -> Result<Option<Vec<PlayedGame>>> {
        self.read(&Self::games_name(round))
    }

    /// Stores the games of a round.
    pub(crate) fn save_games(&self, round: u32, games: &[PlayedGame]) -> Result<()> {
        self.write(&Self::games_name(round), &postcard::to_stdvec(games)?)
    }

    /// The name of the file that holds a round's games.
    fn games_name(round: u32) -> String {
        format!("games-{round:05}")
    }

    /// Decodes a file, or returns `None` if there is no such file.
    fn read<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let path = self.0.join(name);
        let bytes = match std::fs::read(&path) {
            Err(fault) if fault.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.with_context(|| format!("Cannot read {}", path.display()))?,
        };
        let decoded = postcard::from_bytes(&bytes);
        decoded.map(Some).with_context(|| format!("{} is damaged. Delete it, and run this again", path.display()))
    }

    /// Writes a file under another name, and then renames it.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        let write = || -> std::io::Result<()> {
            let mut file = NamedTempFile::new_in(&self.0)?;
            file.write_all(bytes)?;
            file.persist(&path)?;
            Ok(())
        };
        write().with_context(|| format!("Cannot write {}", path.display()))
    }
}
