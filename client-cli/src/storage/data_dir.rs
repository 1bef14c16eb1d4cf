//! The place where the client keeps its own small files: seats, sessions and the last new game.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use futures_util::future::BoxFuture;
use tempfile::NamedTempFile;

use super::disk::{self, Access};

/// Keeps a lock until it is dropped.
pub type Lock = Box<dyn Send>;

/// A private tree of files, each named by its path from the top. The client chooses every name, and the player none.
pub trait DataDir: Debug + Send + Sync {
    /// A file's contents.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;

    /// Replaces a file, whole or not at all. Its folder must exist. It is durable once [`Self::sync`] has returned.
    fn write(&self, file: &Path, contents: &[u8]) -> io::Result<()>;

    /// Replaces a file quickly. It may be lost if the machine stops.
    fn write_unsynced(&self, file: &Path, contents: &[u8]) -> io::Result<()>;

    /// Deletes a file.
    fn remove(&self, file: &Path) -> io::Result<()>;

    /// Makes a folder, and any above it. One that exists is left as it is.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Deletes a folder with all that it holds.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    /// The paths of the files and folders that are directly in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Locks a name against the player's other terminals. `None` if it cannot be locked, as when another has it.
    fn lock(&self, file: &Path) -> Option<Lock>;

    /// Makes every write so far durable, and takes in those of the player's other terminals. The error is a sentence.
    fn sync(&self) -> BoxFuture<'_, Result<(), String>>;

    /// How many seats there is room for, if there is a limit.
    fn max_seats(&self) -> Option<usize>;

    /// What to call a file or a folder in a message.
    fn full_name(&self, path: &Path) -> PathBuf;
}

/// A folder of this machine.
#[derive(Debug)]
pub(crate) struct LocalDir(pub(crate) PathBuf);

impl DataDir for LocalDir {
    /// Reads the file from disk.
    fn read(&self, file: &Path) -> io::Result<Vec<u8>> {
        fs::read(self.full_name(file))
    }

    /// Writes the file for this user alone, and syncs it at once.
    fn write(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        disk::replace(&self.full_name(file), contents, Access::Private)
    }

    /// Replaces the file atomically with one that only this user can read.
    fn write_unsynced(&self, file: &Path, contents: &[u8]) -> io::Result<()> {
        let file = self.full_name(file);
        let mut draft = NamedTempFile::new_in(disk::folder_of(&file))?;
        draft.write_all(contents)?;
        draft.persist(file)?;
        Ok(())
    }

    /// Deletes the file from disk.
    fn remove(&self, file: &Path) -> io::Result<()> {
        fs::remove_file(self.full_name(file))
    }

    /// Makes a folder that only this user can open.
    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        disk::make_private_folder(&self.full_name(folder))
    }

    /// Deletes the folder from disk.
    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        fs::remove_dir_all(self.full_name(folder))
    }

    /// Lists the folder, without the entries that cannot be read.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(self.full_name(folder))?.flatten().map(|entry| folder.join(entry.file_name())).collect())
    }

    /// Makes the file, and takes the system's lock on it.
    fn lock(&self, file: &Path) -> Option<Lock> {
        Some(Box::new(File::create(self.full_name(file)).ok().filter(|lock| lock.try_lock().is_ok())?))
    }

    /// Does nothing, since every write and every read goes straight to the disk.
    fn sync(&self) -> BoxFuture<'_, Result<(), String>> {
        Box::pin(async { Ok(()) })
    }

    /// A disk holds any number.
    fn max_seats(&self) -> Option<usize> {
        None
    }

    /// The path on this machine.
    fn full_name(&self, path: &Path) -> PathBuf {
        if path == Path::new("") { self.0.clone() } else { self.0.join(path) }
    }
}
