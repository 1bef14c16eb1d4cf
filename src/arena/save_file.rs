//! `--save`: the file that a match's games go to, which never takes the place of anything else.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use tempfile::NamedTempFile;

use crate::files::SavedFile;

/// A path that may be written.
pub(super) struct SaveFile(PathBuf);

impl SaveFile {
    /// Tries the path before any game is played. Through a link, the file will be replaced and the link will stay.
    pub(super) fn claim(path: PathBuf) -> anyhow::Result<Self> {
        let file = Self(fs::canonicalize(&path).unwrap_or(path));
        file.draft()?;
        Ok(file)
    }

    /// Puts the games in place atomically.
    pub(super) fn write(&self, games: &str) -> anyhow::Result<()> {
        let mut draft = self.draft()?;
        let written = draft.write_all(games.as_bytes()).and_then(|()| draft.as_file().sync_all());
        written.and_then(|()| Ok(draft.persist(&self.0).map(drop)?)).map_err(|error| self.unwritable(error.kind()))
    }

    /// An empty file beside the path, if the path is free or holds saved games alone.
    fn draft(&self) -> anyhow::Result<NamedTempFile> {
        let old = fs::symlink_metadata(&self.0).ok();
        match &old {
            Some(old) if !old.is_file() => return Err(self.refusal("is not a file")),
            Some(old) if old.permissions().readonly() => return Err(self.refusal("is read-only")),
            Some(old) if old.len() > 0 && !self.holds_only_games() => {
                return Err(self.refusal("exists, and holds something other than games that this program saved"));
            }
            _ => {}
        }
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(
            old.map_or_else(|| std::os::unix::fs::PermissionsExt::from_mode(0o666), |old| old.permissions()),
        );
        let folder = self.0.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        builder.tempfile_in(folder).map_err(|error| self.unwritable(error.kind()))
    }

    /// Whether the file says no more than its games do when they are written again. One with notes in it says more.
    fn holds_only_games(&self) -> bool {
        let (Ok(file), mut rewritten) = (SavedFile::read(&self.0, None), String::new()) else { return false };
        rewritten.extend(file.games().flatten().map(|record| record.to_string()));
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
