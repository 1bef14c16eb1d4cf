//! Which processes have the database open. Each locks a file beside it, and the lock ends when the process does.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::files::beside;

/// The folder `DATABASE-nodes`, which holds a lock file for each process, named by the process's ID.
#[derive(Clone)]
pub(super) struct NodeFolder(PathBuf);

impl NodeFolder {
    /// The folder of a database. It need not exist.
    pub(super) fn of(database: &Path) -> Self {
        Self(beside(database, "-nodes"))
    }

    /// The processes that are alive.
    pub(super) fn living(&self) -> Vec<i64> {
        self.ids().filter(|&id| is_locked(&self.lock_file(id))).collect()
    }

    /// The processes that have a lock file, dead or alive.
    fn ids(&self) -> impl Iterator<Item = i64> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files.filter_map(|file| file.file_name().to_str()?.parse().ok())
    }

    /// The path of a process's lock file.
    fn lock_file(&self, id: i64) -> PathBuf {
        self.0.join(id.to_string())
    }
}

/// This process's lock file, by which other processes can tell that it is alive.
pub(super) struct Node {
    pub(super) id: i64,
    folder: NodeFolder,
    _lock: File,
}

impl Node {
    /// Creates and locks this process's file, and deletes the files of processes that have died.
    pub(super) fn register(database: &Path) -> io::Result<Self> {
        let folder = NodeFolder::of(database);
        let id = rand::random_range(1..i64::MAX);
        fs::create_dir_all(&folder.0)?;
        for file in folder.ids().map(|id| folder.lock_file(id)).filter(|file| !is_locked(file)) {
            _ = fs::remove_file(file);
        }
        // The file gets its name only once it is locked, so that nobody takes it for a dead one.
        let draft = folder.0.join(format!("{id}.new"));
        let lock = File::create(&draft)?;
        lock.lock()?;
        fs::rename(draft, folder.lock_file(id))?;
        Ok(Self { id, folder, _lock: lock })
    }

    /// The other processes that are alive, in order.
    pub(super) fn others(&self) -> Vec<i64> {
        let mut others: Vec<_> = self.folder.ids().filter(|&id| id != self.id && self.is_alive(id)).collect();
        others.sort_unstable();
        others
    }

    /// Whether another process is alive.
    pub(super) fn is_alive(&self, other: i64) -> bool {
        is_locked(&self.folder.lock_file(other))
    }

    /// The file whose lock is that on quick pairing, if no other process holds it.
    pub(super) fn try_lock_pairing(&self) -> Option<File> {
        File::create(self.folder.0.join("pairing")).ok().filter(|file| file.try_lock().is_ok())
    }

    /// Every process that is alive.
    pub(super) fn all(&self) -> Vec<i64> {
        self.others().into_iter().chain([self.id]).collect()
    }
}

impl Drop for Node {
    /// Deletes this process's lock file.
    fn drop(&mut self) {
        _ = fs::remove_file(self.folder.lock_file(self.id));
    }
}

/// Whether the process that owns a lock file is alive. If the file cannot be tested now, it is taken to be.
fn is_locked(file: &Path) -> bool {
    match File::open(file) {
        Ok(file) => matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock | TryLockError::Error(_))),
        Err(error) => error.kind() != io::ErrorKind::NotFound,
    }
}
