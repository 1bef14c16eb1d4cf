//! `--save`: the file that a match's games go to. It may replace an earlier match's games, but never any other file.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::anyhow;
use oddclusters_client_cli::Source;
use oddclusters_client_cli::disk::{self, Access};

use crate::saved_file::SavedFile;

/// A path that may be written.
pub(super) struct SaveFile(PathBuf);

impl SaveFile {
    /// Checks that the path can be written, before any game is played. If it is a link, its target will be replaced.
    pub(super) fn new(path: PathBuf) -> anyhow::Result<Self> {
        let file = Self(fs::canonicalize(&path).unwrap_or(path));
        file.check()?;
        tempfile::tempfile_in(disk::folder_of(&file.0)).map_err(|error| file.unwritable(error.kind()))?;
        Ok(file)
    }

    /// Puts the games in place atomically.
    pub(super) fn write(&self, games: &str) -> anyhow::Result<()> {
        self.check()?;
        disk::replace(&self.0, games.as_bytes(), Access::Usual).map_err(|error| self.unwritable(error.kind()))
    }

    /// Refuses the path unless it is free, or holds saved games alone.
    fn check(&self) -> anyhow::Result<()> {
        match fs::symlink_metadata(&self.0) {
            Ok(old) if !old.is_file() => Err(self.refusal("is not a file")),
            Ok(old) if old.permissions().readonly() => Err(self.refusal("is read-only")),
            Ok(old) if old.len() > 0 && !self.holds_only_games() => {
                Err(self.refusal("exists, and holds something other than games that this program saved"))
            }
            _ => Ok(()),
        }
    }

    /// Whether the file is just what writing its games again would give. If not, it has notes that would be lost.
    fn holds_only_games(&self) -> bool {
        let source = Source { file: self.0.clone(), ..Source::default() };
        let Ok(file) = SavedFile::read(&source) else { return false };
        let rewritten: String = file.games().flatten().map(|record| record.to_string()).collect();
        fs::read_to_string(&self.0).is_ok_and(|text| text.split_whitespace().eq(rewritten.split_whitespace()))
    }

    /// The error for a failure of the file system.
    fn unwritable(&self, kind: ErrorKind) -> anyhow::Error {
        match kind {
            ErrorKind::NotFound => self.refusal("is in a folder that does not exist"),
            kind => self.refusal(&format!("cannot be written ({kind})")),
        }
    }

    /// An error that says what is wrong with the path.
    fn refusal(&self, why: &str) -> anyhow::Error {
        anyhow!("{} {why}. Choose another name for --save.", self.0.display())
    }
}
