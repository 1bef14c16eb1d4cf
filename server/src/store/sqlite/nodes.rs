//! Which processes have the database open. Each locks a file beside it, and the lock ends when the process does.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// This process's lock file, in the folder `DATABASE-nodes`, by which other processes can tell that it is alive.
pub(super) struct Node {
    pub(super) id: i64,
    folder: PathBuf,
    _lock: File,
}

impl Node {
    /// Creates and locks this process's file, and deletes the files of processes that have died.
    pub(super) fn register(database: &Path) -> io::Result<Self> {
        let mut folder = fs::canonicalize(database)?.into_os_string();
        folder.push("-nodes");
        let folder = PathBuf::from(folder);
        let id = rand::random_range(1..i64::MAX);
        fs::create_dir_all(&folder)?;
        // The file gets its name only once it is locked, so that nobody takes it for a dead one.
        let draft = folder.join(format!("{id}.new"));
        let lock = File::create(&draft)?;
        lock.lock()?;
        fs::rename(draft, folder.join(id.to_string()))?;
        let node = Self { id, folder, _lock: lock };
        for (_, file) in node.other_lock_files().filter(|(_, file)| !is_locked(file)) {
            _ = fs::remove_file(file);
        }
        Ok(node)
    }

    /// The other processes that are alive, in order.
    pub(super) fn others(&self) -> Vec<i64> {
        let mut others: Vec<_> =
            self.other_lock_files().filter(|(_, file)| is_locked(file)).map(|(id, _)| id).collect();
        others.sort_unstable();
        others
    }

    /// Whether another process is alive.
    pub(super) fn is_alive(&self, other: i64) -> bool {
        is_locked(&self.folder.join(other.to_string()))
    }

    /// The file whose lock is that on quick pairing, if no other process holds it.
    pub(super) fn try_lock_pairing(&self) -> Option<File> {
        File::create(self.folder.join("pairing")).ok().filter(|file| file.try_lock().is_ok())
    }

    /// Every process that is alive.
    pub(super) fn all(&self) -> Vec<i64> {
        self.others().into_iter().chain([self.id]).collect()
    }

    /// The files of other processes, dead or alive.
    fn other_lock_files(&self) -> impl Iterator<Item = (i64, PathBuf)> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let lock_files = files.filter_map(|file| Some((file.file_name().to_str()?.parse().ok()?, file.path())));
        lock_files.filter(|(id, _)| *id != self.id)
    }
}

impl Drop for Node {
    /// Deletes this process's lock file.
    fn drop(&mut self) {
        _ = fs::remove_file(self.folder.join(self.id.to_string()));
    }
}

/// Whether the process that owns a lock file is alive. If the file cannot be tested now, it is taken to be.
fn is_locked(file: &Path) -> bool {
    match File::open(file) {
        Ok(file) => matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock | TryLockError::Error(_))),
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    }
}
